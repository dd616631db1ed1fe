#include "agents/planner/expectimax.h"

#include <algorithm>

#include "base/bits.h"
#include "env/look_ahead/look_ahead.h"
#include "env/scoring/scorer.h"
#include "env/view/calls.h"

namespace zimo::planner {
namespace {

// An exchange must raise the appraisal by this factor to count. Otherwise any
// error in appraisals would pass for progress.
constexpr float kLeastGain = 1.02F;
// Only hands rich in wild tiles have more readings.
constexpr int kMostReadings = 16;
// Stops a search after a few milliseconds. Only such hands take that long.
constexpr int kWorkLimit = 7000;

}  // namespace

std::optional<Prospect> Expectimax::Explore(const Holding& holding,
                                            bool after_kong) {
  const Sight sight(appraiser_.Look(holding, 0), kWholeHandLane);
  const Node node = {holding, sight, appraiser_.Appraise(holding, sight),
                     sight.win.missing <= 1 ? sight.win.wanted : 0};
  const Branches draws = Draws(node);
  const Branches claims = Claims(node);
  const Branches chows = Chows(node);
  if (appraiser_.work() > kWorkLimit) return std::nullopt;
  const float income = appraiser_.KongIncome(holding);

  // The worth before `tiles` tiles come, if letting them go is worth `value`.
  const auto before = [](const Branches& branches, float tiles, int t,
                         float value) {
    float gain = 0;
    float share = 0;
    for (const Branch& branch : branches) {
      const float chance = branch.worth[t] > value ? branch.chance : 0;
      gain += chance * (branch.worth[t] - value);
      share += chance;
    }
    return value + tiles * gain * Saturation(std::max(tiles - 1, 0.0F) * share);
  };
  // Nothing, unless the room pays a hand for being ready when the wall ends.
  float value = node.appraisal.worth[forecast_.rounds];
  for (int t = forecast_.rounds - 1; t >= 0; --t) {
    value = before(draws, forecast_.draws[t], t + 1, value);
    value = before(chows, std::min(forecast_.discards[t], 1.0F), t + 1, value);
    value = before(claims, forecast_.discards[t], t + 1, value);
    value = forecast_.survival[t] * (value + income * forecast_.draws[t]);
  }

  Prospect prospect = {value, before(draws, 1, 0, value) + income / 2};
  if (after_kong) {
    for (const Tile tile : SetBits(node.waits & forecast_.unseen.kinds())) {
      const WinWay replacement = {.self_draw = true, .replacement = true};
      prospect.before_draw +=
          Chance(tile) * (WinWorth(node, tile, replacement)[0] -
                          WinWorth(node, tile, {.self_draw = true})[0]);
    }
  }
  return prospect;
}

Expectimax::Branches Expectimax::Draws(const Node& node) {
  const KindSet held = node.holding.tiles.kinds();
  KindSet useful = node.appraisal.wanted | held;
  // Near a win, a tile that only improves the shape matters too.
  if (node.sight.win.missing <= 2) useful |= Above(held) | Below(held);

  Branches branches;
  for (const Tile tile : SetBits(useful & forecast_.unseen.kinds())) {
    Curve worth = AfterBestDiscard(node, node.holding.With(tile), tile);
    if (Contains(node.waits, tile)) {
      RaiseTo(worth, WinWorth(node, tile, {.self_draw = true}));
    }
    branches.push_back({Chance(tile), worth});
  }
  return branches;
}

Expectimax::Branches Expectimax::Claims(const Node& node) {
  const Rules& rules = view_.rules();
  const TileBag& tiles = node.holding.tiles;
  const KindSet wins = rules.discard_wins ? node.waits : 0;
  const KindSet pungs =
      rules.pung ? tiles.AtLeast(2) & ~tiles.AtLeast(3) & node.appraisal.wanted
                 : 0;
  Branches branches;
  for (const Tile tile : SetBits((wins | pungs) & forecast_.unseen.kinds() &
                                 ~view_.table().wild_kinds)) {
    Curve worth = {};
    if (Contains(wins, tile)) worth = WinWorth(node, tile, {});
    if (Contains(pungs, tile)) {
      RaiseTo(worth, AfterCall(node, Action::Pung(tile), tile));
    }
    branches.push_back({Chance(tile) * forecast_.discard_rate[tile], worth});
  }
  return branches;
}

Expectimax::Branches Expectimax::Chows(const Node& node) {
  Branches branches;
  if (!view_.rules().chow || node.waits != 0) return branches;
  const KindSet naturals = ~view_.table().wild_kinds;
  const KindSet held = node.holding.tiles.kinds() & naturals;
  for (const Tile tile : SetBits(RunPartners(held) & node.appraisal.wanted &
                                 forecast_.unseen.kinds() & naturals)) {
    Curve worth = {};
    for (const Tile lowest : SetBits(RunsThrough(tile, held | Kind(tile)))) {
      RaiseTo(worth, AfterCall(node, Action::Chow(lowest), tile));
    }
    branches.push_back({Chance(tile) * forecast_.discard_rate[tile], worth});
  }
  return branches;
}

Curve Expectimax::AfterCall(const Node& node, Action call, Tile claimed) {
  Holding holding = node.holding;
  ApplyCall(call, claimed, 0, holding.tiles, holding.melds);
  return AfterBestDiscard(node, holding, claimed);
}

Curve Expectimax::AfterBestDiscard(const Node& node, const Holding& holding,
                                   Tile taken) {
  if (appraiser_.work() > kWorkLimit) return {};
  const KindSet discards = view_.Discardable(holding.tiles) &
                           ~view_.table().wild_kinds & ~Kind(taken);
  if (discards == 0) return {};
  const LookAhead ahead = appraiser_.Look(holding, discards);
  // A step back from the nearest win needs a step toward a costlier one.
  const Sight& was = node.sight;
  ByteVector of_use = ahead.win().missing <= Splat(was.win.missing);
  for (int tier = 0; tier < kTiers; ++tier) {
    of_use |= ahead.tier(tier).distance.missing <
              Splat(std::min(was.tiers[tier].distance.missing, kMostSteps));
  }
  Curve best = {};
  for (const Tile tile : SetBits(discards)) {
    const int lane = ahead.LaneOf(tile);
    if (of_use[lane] == 0) continue;
    const Curve worth =
        appraiser_.Appraise(holding.Without(tile), {ahead, lane}).worth;
    if (worth[0] > kLeastGain * node.appraisal.worth[0]) RaiseTo(best, worth);
  }
  return best;
}

Curve Expectimax::WinWorth(const Node& node, Tile tile, WinWay way) {
  if (appraiser_.work() > kWorkLimit) return {};
  appraiser_.CountScorings(node.holding, 2);
  Win win = view_.Holding(node.holding.tiles, node.holding.melds, way);
  win.tile = tile;
  const float value = EstimateWin(view_.room(), win, node.waits, kMostReadings);
  if (value == 0 && view_.room().has_limits()) return {};
  const float pay =
      way.self_draw ? stakes_.SelfDraw(value) : stakes_.DiscardWin(value);
  // Beside its pay, a win spares the seat its losses, or keeps its waits.
  Curve worth = forecast_.wins_again ? node.appraisal.worth : forecast_.loss;
  for (float& beside : worth) beside += pay;
  for (int t = 1; way.self_draw && t < kRounds; ++t) {
    worth[t] += forecast_.sea_pay[t - 1];
  }
  return worth;
}

float Expectimax::Chance(Tile tile) const {
  return forecast_.unseen.Count(tile) * forecast_.per_tile;
}

}  // namespace zimo::planner
