#include "agents/planner/appraiser.h"

#include <algorithm>

#include "base/random.h"
#include "env/scoring/wait_values.h"

namespace zimo::planner {
namespace {

// A hand follows one route in the end, so the lesser ones count only in part.
constexpr float kLesserRoutes = 0.5F;
// Routes worth less than this share of the best do not steer the look-ahead.
constexpr float kMatters = 0.08F;
// A live pair's prospect of a kong, relative to a triplet's.
constexpr float kPairKongShare = 0.12F;

std::uint64_t KeyOf(const Holding& holding) {
  std::uint64_t key = 0;
  for (int copies = 1; copies <= kCopies; ++copies) {
    key = Mix(key + holding.tiles.AtLeast(copies));
  }
  for (const Meld& meld : holding.melds) {
    key = Mix(key + kKinds * static_cast<std::uint64_t>(meld.kind) + meld.tile);
  }
  return key | 1;
}

}  // namespace

Appraiser::Appraiser(const SeatView& view, const Stakes& stakes,
                     const Forecast& forecast)
    : view_(view),
      stakes_(stakes),
      forecast_(forecast),
      pace_(view, forecast),
      odds_(forecast) {}

Estimate Appraiser::Appraise(const Holding& holding, const Sight& sight) {
  ++work_;
  Estimate appraisal = {.wanted = sight.win.wanted};
  Curve best = {};
  if (sight.win.missing <= 1) {
    best = ReadyWorth(ScoreWaits(holding, sight.win.wanted));
  }
  Curve sum = best;
  for (const Chain& chain : pace_.ChainsOf(sight)) {
    const Curve worth = ChainWorth(chain);
    if (worth[0] > kMatters * best[0]) appraisal.wanted |= chain.wanted;
    if (chain.value_counted == 0) RaiseTo(best, worth);
    for (int t = 0; t < kRounds; ++t) sum[t] += worth[t];
  }

  const KindSet live_pairs =
      sight.hand.naturals.AtLeast(2) & forecast_.unseen.AtLeast(2);
  const KongPayments& kongs = view_.rules().kong_payments;
  const float income =
      KongIncome(holding) + kPairKongShare * CountKinds(live_pairs) *
                                forecast_.per_tile * forecast_.others *
                                (kongs.concealed + kongs.direct);
  // The seat's own win cuts the income short.
  const float kept = 0.8F * income;
  for (int t = 0; t < kRounds; ++t) {
    appraisal.worth[t] = best[t] + kLesserRoutes * (sum[t] - best[t]) +
                         kept * forecast_.draws_left[t];
  }
  return appraisal;
}

void Appraiser::CountScorings(const Holding& holding, int wins) {
  // Each wild tile multiplies the readings, up to the scorer's limit.
  const int wilds = holding.tiles.CountIn(view_.table().wild_kinds);
  work_ += wins * (2 + 2 * std::min(wilds, 3));
}

float Appraiser::KongIncome(const Holding& holding) const {
  const Rules& rules = view_.rules();
  const KongPayments& pay = rules.kong_payments;
  const KindSet live = forecast_.unseen.kinds() & ~view_.void_kinds();
  const KindSet triplets =
      holding.tiles.AtLeast(3) & ~holding.tiles.AtLeast(4) & live;
  const KindSet pungs = holding.melds.pungs() & ~view_.own().no_kong & live;
  if ((triplets | pungs) == 0) return 0;
  // The last tile is often in another hand, which may never let it go.
  const float fed = 0.7F * forecast_.Discardable(triplets);
  return forecast_.per_tile * forecast_.others *
         ((rules.concealed_kong ? pay.concealed * CountKinds(triplets) : 0) +
          (rules.added_kong ? pay.added * CountKinds(pungs) : 0) +
          (rules.direct_kong ? pay.direct * fed : 0));
}

const Appraiser::Waits& Appraiser::ScoreWaits(const Holding& holding,
                                              KindSet kinds) {
  const std::uint64_t key = KeyOf(holding);
  Waits& waits = scored_[(key >> 32) % scored_.size()];
  if (waits.key == key) return waits;
  waits = {.key = key};

  const Rules& rules = view_.rules();
  const TileBag& unseen = forecast_.unseen;
  Win win = view_.Holding(holding.tiles, holding.melds, {.self_draw = true});
  const auto score = [&] {
    CountScorings(holding, std::min(CountKinds(kinds), 5));
    return EstimateWaits(view_.room(), win, kinds, unseen);
  };
  WaitValues values = score();
  if (values.outs == 0) return waits;
  const auto mean = [&values] {
    return static_cast<float>(values.total) / std::max(values.outs, 1);
  };
  waits.drawn = values.outs;
  waits.self_draw_pay = stakes_.SelfDraw(mean());
  waits.most = values.most;
  if (!rules.discard_wins) return waits;

  // A low value holds nothing that needs a self-draw.
  if (values.most >= stakes_.guide().self_draw_matters_from) {
    win.way.self_draw = false;
    values = score();
  }
  waits.discarded = forecast_.Discardable(kinds);
  waits.discard_pay = stakes_.DiscardWin(mean());
  return waits;
}

Curve Appraiser::ReadyWorth(const Waits& waits) const {
  const float drawn = std::min(waits.drawn * forecast_.per_tile, 1.0F);
  Curve worth = {};
  worth[forecast_.rounds] = forecast_.ReadyAtEnd(waits.most);
  for (int t = forecast_.rounds - 1; t >= 0; --t) {
    const float spared = forecast_.loss[t + 1];
    const float expected =
        waits.discarded * forecast_.per_tile * forecast_.discards[t];
    float value = worth[t + 1];
    if (forecast_.wins_again) {
      worth[t] = value + forecast_.draws[t] * drawn * waits.self_draw_pay +
                 expected * waits.discard_pay;
      continue;
    }
    value += forecast_.draws[t] * drawn *
             (waits.self_draw_pay + forecast_.sea_pay[t] + spared - value);
    value += expected * Saturation(expected) *
             std::max(waits.discard_pay + spared - value, 0.0F);
    worth[t] = forecast_.survival[t] * value;
  }
  return worth;
}

Curve Appraiser::ChainWorth(const Chain& chain) {
  const bool on_discards = chain.discard_value > 0;
  const float fed =
      on_discards ? forecast_.others * ChainOdds::kWaitDiscardRate : 0;
  const auto pay_for = [&](float self_drawn, float discarded) {
    return (stakes_.SelfDraw(self_drawn) +
            fed * stakes_.DiscardWin(discarded)) /
           (1 + fed);
  };
  float pay = pay_for(chain.self_draw_value, chain.discard_value);
  const bool only_adds = chain.value_counted > 0;
  if (only_adds) pay -= pay_for(chain.value_counted, chain.value_counted);
  const Curve& chance = odds_.Chance(chain.steps, on_discards);
  Curve worth;
  for (int t = 0; t < kRounds; ++t) {
    worth[t] =
        chain.weight * chance[t] * (pay + (only_adds ? 0 : forecast_.loss[t]));
  }
  return worth;
}

}  // namespace zimo::planner
