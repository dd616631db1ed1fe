#include "agents/planner/stakes.h"

#include <algorithm>

#include "base/bits.h"
#include "env/scoring/bonus_tiles.h"
#include "env/scoring/jing_points.h"
#include "env/scoring/win_payment.h"

namespace zimo::planner {

Stakes::Stakes(const SeatView& view) : view_(view) {
  const int others = view.room().players() - 1;
  for (int steps = 1; steps <= others; ++steps) {
    const Seat payer = view.room().SeatAfter(view.seat(), steps);
    const auto add = [&](Line& line, bool self_draw, float share) {
      const float fixed = Payment(view.seat(), payer, 0, self_draw);
      line.fixed += share * fixed;
      line.slope += share * (Payment(view.seat(), payer, 1, self_draw) - fixed);
    };
    add(self_draw_, true, 1);
    add(discard_win_, false, 1.0F / others);
  }
}

float Stakes::Payment(Seat winner, Seat payer, float value,
                      bool self_draw) const {
  const Rules& rules = view_.rules();
  const Seat dealer = view_.table().dealer;
  const KindSet lucky = LuckyKinds(view_.room(), dealer, winner) & rules.tiles;
  const float hits = static_cast<float>(rules.bonus_tiles * CountKinds(lucky)) /
                     CountKinds(rules.tiles);
  return (1 + hits) * WinPayment(rules, value, self_draw,
                                 winner == dealer || payer == dealer,
                                 view_.table().streak);
}

const LadderValues& Stakes::ladder() const {
  const Rules& rules = view_.rules();
  return rules.raised ? rules.raised_ladder : rules.ladder;
}

float Stakes::UsualValue() const {
  // Most wins are plain, some have small extras and a few are costly.
  if (view_.rules().scoring == Scoring::kLadder) {
    return 0.8F * ladder().plain +
           0.1F * (ladder().all_pungs + ladder().seven_pairs);
  }
  const ZuiValues& zui = view_.rules().zui;
  return zui.win + zui.long_suit + zui.missing_suit + zui.same_rank +
         0.3F * zui.concealed_twin + 0.05F * zui.pure_suit;
}

float Stakes::CallIncome(Action call) const {
  if (call.kind() != ActionKind::kKong) return OfferedJing();
  const KongPayments& pay = view_.rules().kong_payments;
  if (view_.offered()) return pay.direct + OfferedJing();
  const bool added = Contains(view_.melds().pungs(), call.tile());
  return (view_.room().players() - 1) * (added ? pay.added : pay.concealed);
}

float Stakes::OfferedJing() const {
  const PublicState& table = view_.table();
  if (!view_.offered() || !Contains(table.wild_kinds, table.offer.tile)) {
    return 0;
  }
  return JingGain(table.offer.tile);
}

float Stakes::JingIncome(const TileBag& unseen) const {
  // The surge about doubles what a jing is worth to a seat of unknown tiles.
  constexpr float kUsualSurge = 2;
  const int others = view_.room().players() - 1;
  float income = 0;
  for (const Tile tile : SetBits(view_.table().wild_kinds)) {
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
  for (const Tile kind : SetBits(table.wild_kinds)) {
    held += JingPointsOf(kind) *
            (own.Count(kind) + table.rivers.Counts(view_.seat())[kind]);
  }
  const JingPoints& jing = view_.rules().jing_points;
  return (view_.room().players() - 1) *
         (SurgedJingPoints(jing, held + JingPointsOf(tile)) -
          SurgedJingPoints(jing, held));
}

}  // namespace zimo::planner
