// How quickly a hand is likely to move along a route. The look-ahead tells the
// tiles that make the first step, and this guesses at the later ones.

#ifndef ZIMO_AGENTS_PLANNER_PACE_H_
#define ZIMO_AGENTS_PLANNER_PACE_H_

#include <array>

#include "agents/planner/chain.h"
#include "agents/planner/forecast.h"
#include "base/small_vector.h"
#include "env/look_ahead/look_ahead.h"
#include "env/view/seat_view.h"

namespace zimo::planner {

// What the look-ahead says of one hand that is due a draw.
struct Sight {
  Sight(const LookAhead& ahead, int lane);

  struct Tier {
    Distance distance;
    int route;
    int value;
    int discard_value;
  };

  Hand hand;
  Distance win;
  std::array<Tier, kTiers> tiers;
};

using Chains = SmallVector<Chain, kTiers>;

class Pace {
 public:
  Pace(const SeatView& view, const Forecast& forecast);

  // One for the nearest route of each tier. Those of one step are left out,
  // since a ready hand's waits can be scored.
  Chains ChainsOf(const Sight& sight) const;

 private:
  // `wild_tiles` are those unseen that would make any step.
  Chain Sets(const Hand& hand, Distance distance, float wild_tiles,
             float breadth) const;
  Chain Pairs(const Hand& hand, Distance distance, float wild_tiles) const;
  Chain Pungs(const Hand& hand, Distance distance, float wild_tiles) const;
  Chain ParticularTiles(const Hand& hand, Distance distance,
                        float wild_tiles) const;

  const Room& room_;
  const Rules& rules_;
  const Forecast& forecast_;
  float wild_tiles_;  // Unseen.
  float copies_;      // Unseen, of the mean kind, as a share of a fresh deal's.
};

}  // namespace zimo::planner

#endif  // ZIMO_AGENTS_PLANNER_PACE_H_
