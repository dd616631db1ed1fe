#include "agents/planner/stakes.h"

#include <algorithm>
#include <bit>

#include "base/bits.h"
#include "env/scoring/bonus_tiles.h"
#include "env/scoring/jing_points.h"
#include "env/scoring/win_payment.h"

namespace zimo::planner {

Stakes::Stakes(const SeatView& view)
    : view_(view),
      others_in_(std::max(
          std::popcount(view.table().SeatsIn(view.room().players())) - 1, 1)) {
  const int others = view.room().players() - 1;
  for (int steps = 1; steps <= others; ++steps) {
    const Seat payer = view.room().SeatAfter(view.seat(), steps);
    const auto add = [&](Line& line, bool self_draw, float share) {
      const float fixed = Payment(view.seat(), payer, 0, self_draw);
      line.fixed += share * fixed;
      line.slope += share * (Payment(view.seat(), payer, 1, self_draw) - fixed);
    };
    add(self_draw_, true, 1);
    add(discard_win_, false, 1.0F / others_in_);
  }
}

float Stakes::Payment(Seat winner, Seat payer, float value,
                      bool self_draw) const {
  const PublicState& table = view_.table();
  if (table.IsOut(winner) || table.IsOut(payer)) return 0;
  return UsualShare(view_.rules(), view_.room().rows(), value, self_draw,
                    winner == table.dealer || payer == table.dealer,
                    table.streak,
                    ExpectedBonus(view_.room(), table.dealer, winner));
}

float Stakes::CallIncome(Action call) const {
  if (call.kind() != ActionKind::kKong) return OfferedJing();
  const KongPayments& pay = view_.rules().kong_payments;
  if (view_.offered()) return pay.direct + OfferedJing();
  const bool added = Contains(view_.melds().pungs(), call.tile());
  if (added && !view_.rules().late_kong_pays &&
      call.tile() != view_.own().drawn) {
    return 0;
  }
  return others_in_ * (added ? pay.added : pay.concealed);
}

float Stakes::OfferedJing() const {
  const PublicState& table = view_.table();
  if (!view_.offered() ||
      !Contains(view_.room().JingKinds(table.indicator), table.offer.tile)) {
    return 0;
  }
  return JingGain(table.offer.tile);
}

float Stakes::JingIncome(const TileBag& unseen) const {
  // The surge about doubles what a jing is worth to a seat of unknown tiles.
  constexpr float kUsualSurge = 2;
  const int others = view_.room().players() - 1;
  float income = 0;
  for (const Tile tile :
       SetBits(view_.room().JingKinds(view_.table().indicator))) {
    income += unseen.Count(tile) *
              (JingGain(tile) - others * kUsualSurge * JingPointsOf(tile));
  }
  return income / std::max(unseen.size(), 1);
}

int Stakes::JingPointsOf(Tile tile) const {
  const JingPoints& jing = view_.rules().jing_points;
  return tile == view_.table().indicator ? jing.main : jing.second;
}

float Stakes::JingGain(Tile tile) const {
  const PublicState& table = view_.table();
  const TileBag own = view_.tiles() + view_.melds().Tiles();
  int held = 0;
  for (const Tile kind : SetBits(view_.room().JingKinds(table.indicator))) {
    held += JingPointsOf(kind) *
            (own.Count(kind) + table.rivers.Counts(view_.seat())[kind]);
  }
  const JingPoints& jing = view_.rules().jing_points;
  return (view_.room().players() - 1) *
         (SurgedJingPoints(jing, held + JingPointsOf(tile)) -
          SurgedJingPoints(jing, held));
}

}  // namespace zimo::planner
