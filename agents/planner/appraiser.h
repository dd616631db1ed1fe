// What a hand is worth without looking ahead: the points that it expects beyond
// those of a hand that can never win.

#ifndef ZIMO_AGENTS_PLANNER_APPRAISER_H_
#define ZIMO_AGENTS_PLANNER_APPRAISER_H_

#include <array>
#include <cstdint>

#include "agents/planner/chain.h"
#include "agents/planner/curve.h"
#include "agents/planner/forecast.h"
#include "agents/planner/pace.h"
#include "agents/planner/stakes.h"
#include "env/hand/outlook.h"
#include "env/view/seat_view.h"

namespace zimo::planner {

// The seat's own tiles, now or in look-ahead.
struct Holding {
  Holding With(Tile tile) const { return {tiles.With(tile), melds}; }
  Holding Without(Tile tile) const { return {tiles.Without(tile), melds}; }

  TileBag tiles;
  Melds melds;
};

struct Estimate {
  Curve worth = {};
  KindSet wanted = 0;  // What advances any route that matters.
};

class Appraiser {
 public:
  Appraiser(const SeatView& view, const Stakes& stakes,
            const Forecast& forecast);

  // The look-ahead, for the kinds of `discards` or for the hand as it is.
  LookAhead Look(const Holding& holding, KindSet discards) const {
    return {view_.room(), view_.Holding(holding.tiles, holding.melds), discards,
            kEffortToPlan, &forecast_.unseen};
  }

  // For a hand that is due a draw, and what the look-ahead says of it.
  Estimate Appraise(const Holding& holding, const Sight& sight);

  // The kong payments that the hand expects in one round.
  float KongIncome(const Holding& holding) const;

  // The effort so far, in appraisals of hands that are not ready.
  int work() const { return work_; }
  void CountScorings(const Holding& holding, int wins);

 private:
  // What a ready hand's waits bring: each way's tiles, and their mean payment.
  struct Waits {
    std::uint64_t key = 0;
    float drawn = 0;
    float self_draw_pay = 0;
    float most = 0;  // The highest value.
    float discarded = 0;
    float discard_pay = 0;
  };

  const Waits& ScoreWaits(const Holding& holding, KindSet kinds);
  Curve ReadyWorth(const Waits& waits) const;
  Curve ChainWorth(const Chain& chain);

  const SeatView& view_;
  const Stakes& stakes_;
  const Forecast& forecast_;
  const Pace pace_;
  ChainOdds odds_;
  std::array<Waits, 256> scored_;
  int work_ = 0;
};

}  // namespace zimo::planner

#endif  // ZIMO_AGENTS_PLANNER_APPRAISER_H_
