// What a hand is worth by expectimax. In each coming round the seat may draw or
// call any useful tile and make its best discard, or win, or wait for better.
// The hands that result are appraised.

#ifndef ZIMO_AGENTS_PLANNER_EXPECTIMAX_H_
#define ZIMO_AGENTS_PLANNER_EXPECTIMAX_H_

#include <optional>

#include "agents/planner/appraiser.h"
#include "agents/planner/curve.h"
#include "agents/planner/forecast.h"
#include "agents/planner/stakes.h"
#include "base/small_vector.h"
#include "env/view/seat_view.h"

namespace zimo::planner {

struct Prospect {
  float after_discard = 0;  // With a whole round before the next draw.
  float before_draw = 0;
};

class Expectimax {
 public:
  Expectimax(const SeatView& view, const Stakes& stakes,
             const Forecast& forecast, Appraiser& appraiser)
      : view_(view),
        stakes_(stakes),
        forecast_(forecast),
        appraiser_(appraiser) {}

  // For a hand that is due a draw, which after a kong is a replacement.
  // Gives up if the decision's work passes its limit.
  std::optional<Prospect> Explore(const Holding& holding, bool after_kong);

 private:
  // A tile that may come, and the worth of making the most of it.
  struct Branch {
    float chance = 0;  // In one draw, or one discard.
    Curve worth = {};
  };
  using Branches = SmallVector<Branch, kKinds>;
  struct Node {
    Holding holding;
    Sight sight;
    Estimate appraisal;
    KindSet waits = 0;
  };

  Branches Draws(const Node& node);
  Branches Claims(const Node& node);
  Branches Chows(const Node& node);
  Curve AfterCall(const Node& node, Action call, Tile claimed);
  Curve AfterBestDiscard(const Node& node, const Holding& holding, Tile taken);
  Curve WinWorth(const Node& node, Tile tile, WinWay way);
  float Chance(Tile tile) const;

  const SeatView& view_;
  const Stakes& stakes_;
  const Forecast& forecast_;
  Appraiser& appraiser_;
};

}  // namespace zimo::planner

#endif  // ZIMO_AGENTS_PLANNER_EXPECTIMAX_H_
