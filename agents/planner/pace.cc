#include "agents/planner/pace.h"

#include <algorithm>
#include <cmath>

#include "env/hand/rare_shapes.h"

namespace zimo::planner {
namespace {

// The tiles that advance a hand of sets whose blocks are all begun: for each
// natural tile that it lacks, and a little more the more it lacks.
constexpr float kTilesPerGap = 5.0F;
constexpr float kGapGrowth = 0.22F;
// Bounds on how much narrower or wider than that a hand is expected to stay.
constexpr float kNarrowest = 0.65F;
constexpr float kWidest = 1.4F;
// Tiles that only improve a block are worth about this many that advance.
constexpr float kImprovingTiles = 2.0F;
// Spare tiles with many unseen neighbours make such improvements likelier.
constexpr float kNeighbourWeight = 0.12F;
// Not every call that is open is worth making.
constexpr float kCallsMade = 0.7F;
// What calls add to the later steps of such a hand.
constexpr float kPungHelp = 0.07F;  // For each other seat.
constexpr float kChowHelp = 0.4F;
// A hand of one suit has fewer kinds to use, but they fit together better.
constexpr float kNarrowBreadth = 0.75F;
// A gap that only one kind fills, with a little for other ways to the route.
constexpr float kTilesPerParticularGap = 3.0F;

float UsualAccepts(int lacking) {
  return kTilesPerGap * lacking * (1 + kGapGrowth * (lacking - 1));
}

bool IsChain(Distance distance) {
  return distance.missing > 1 && distance.missing <= kMostSteps;
}

}  // namespace

Sight::Sight(const LookAhead& ahead, int lane)
    : hand(lane == kWholeHandLane
               ? ahead.hand()
               : ahead.hand().Without(ahead.discards().tiles().tiles()[lane])),
      win(ahead.win()[lane]) {
  for (int tier = 0; tier < kTiers; ++tier) {
    const int route = ahead.tier(tier).RouteIn(lane);
    const Appraisal& appraisal = ahead.appraisal(route);
    tiers[tier] = {ahead.tier(tier).distance[lane], route, appraisal.value,
                   appraisal.discard_value};
  }
}

Pace::Pace(const SeatView& view, const Forecast& forecast)
    : room_(view.room()),
      rules_(view.rules()),
      forecast_(forecast),
      wild_tiles_(forecast.unseen.CountIn(view.table().wild_kinds)),
      copies_(1 / (3.4F * forecast.per_tile * CountKinds(rules_.tiles))) {}

Chains Pace::ChainsOf(const Sight& sight) const {
  Chains chains;
  for (const auto& [distance, index, value, discard_value] : sight.tiers) {
    if (!IsChain(distance)) continue;
    const Route& route = room_.routes().routes()[index];
    const bool takes_wilds =
        route.wilds == WildUse::kAny || route.wilds == WildUse::kOneKept;
    const float wild_tiles = takes_wilds ? wild_tiles_ : 0;
    Chain chain;
    if (route.requires_groups || route.is_rare_shape()) {
      chain = ParticularTiles(sight.hand, distance, wild_tiles);
    } else if (route.shape == Fact::kSevenPairs) {
      chain = Pairs(sight.hand, distance, wild_tiles);
    } else if (route.allowed.runs == 0) {
      chain = Pungs(sight.hand, distance, wild_tiles);
    } else {
      const bool is_narrow =
          route.has_placements || route.kinds != rules_.tiles;
      chain = Sets(sight.hand, distance, wild_tiles,
                   is_narrow ? kNarrowBreadth : 1);
    }
    chain.self_draw_value = static_cast<float>(value);
    chain.discard_value = static_cast<float>(discard_value);
    const Sight::Tier& plain = sight.tiers[0];
    if ((route.requires_groups || route.wilds != WildUse::kAny) &&
        plain.value < value && plain.distance.missing <= distance.missing) {
      chain.value_counted = static_cast<float>(plain.value);
    }
    chains.push_back(chain);
  }
  return chains;
}

Chain Pace::Sets(const Hand& hand, Distance distance, float wild_tiles,
                 float breadth) const {
  const KindSet wanted = distance.wanted & ~hand.wild_kinds;
  const float accepts = forecast_.unseen.CountIn(wanted);
  float called = 0;
  float help = 1;
  if (rules_.pung) {
    called += forecast_.others *
              forecast_.Discardable(wanted & hand.naturals.AtLeast(2));
    help += kPungHelp * forecast_.others;
  }
  if (rules_.chow) {
    called += 0.8F * forecast_.unseen.CountIn(
                         wanted & RunPartners(hand.naturals.kinds()));
    help += kChowHelp;
  }
  Chain chain = {.wanted = distance.wanted};
  chain.AddStep(accepts + kCallsMade * called + kImprovingTiles + wild_tiles);

  const KindSet held = hand.naturals.kinds();
  const KindSet near = held | Above(held) | Below(held);
  const int neighbours =
      forecast_.unseen.CountIn(near) +
      forecast_.unseen.CountIn(near | Above(near) | Below(near));
  chain.weight +=
      kNeighbourWeight * (0.5F * neighbours * forecast_.per_tile - 0.6F);

  // Later steps depend on the blocks in hand. The many tiles that would only
  // begin a block say nothing about them.
  const int lacking = distance.missing + hand.wilds;
  const float completing = forecast_.unseen.CountIn(
      wanted & (RunPartners(held) | hand.naturals.AtLeast(2)));
  const float usual = breadth * copies_;
  const float width =
      usual * std::sqrt(std::clamp(completing / (usual * UsualAccepts(lacking)),
                                   kNarrowest, kWidest));
  for (int step = 1; step < distance.missing; ++step) {
    const bool last = step == distance.missing - 1;
    chain.AddStep(width * UsualAccepts(lacking - step) * (last ? 1 : help) +
                  wild_tiles);
  }
  return chain;
}

// Each new pair takes two single tiles away: itself, and the discard.
Chain Pace::Pairs(const Hand& hand, Distance distance, float wild_tiles) const {
  const int singles = 2 * (distance.missing + hand.wilds) - 1;
  const KindSet wanted =
      distance.wanted & hand.naturals.OddKinds() & ~hand.wild_kinds;
  const float accepts = forecast_.unseen.CountIn(wanted);
  // The singles that are kept are the liveliest, and dead ones get replaced.
  const float each = 0.5F * (accepts / std::max(CountKinds(wanted), 1) + 2.8F);
  Chain chain = {.wanted = distance.wanted};
  chain.AddStep(accepts + wild_tiles);
  for (int step = 1; step < distance.missing; ++step) {
    // A long suit leaves fewer of the singles useful.
    const int useful = std::min(singles - 2 * step, CountKinds(wanted));
    chain.AddStep(each * useful + wild_tiles);
  }
  return chain;
}

// Follows the likeliest order: a pair becomes a triplet whenever there is one.
Chain Pace::Pungs(const Hand& hand, Distance distance, float wild_tiles) const {
  const TileBag& unseen = forecast_.unseen;
  const KindSet pair_kinds =
      hand.naturals.AtLeast(2) & ~hand.naturals.AtLeast(3);
  int sets = hand.sets_needed - CountKinds(hand.naturals.AtLeast(3));
  int pairs = std::min(CountKinds(pair_kinds), sets + 1);
  int live = CountKinds(pair_kinds & unseen.kinds());
  float pair_tiles = unseen.CountIn(pair_kinds);
  const float call_rate =
      rules_.pung && pair_tiles > 0
          ? forecast_.others * forecast_.Discardable(pair_kinds) / pair_tiles
          : 0;
  const KindSet singles = hand.naturals.kinds() & ~hand.naturals.AtLeast(2);
  const float per_single =
      0.5F * (unseen.CountIn(singles) + 2.7F * CountKinds(singles)) /
      std::max(CountKinds(singles), 1);

  Chain chain = {.wanted = distance.wanted};
  for (int step = 0; step < distance.missing; ++step) {
    const bool last = step == distance.missing - 1;
    float tiles = wild_tiles;
    if (sets > 0) tiles += pair_tiles * (last ? 1 : 1 + call_rate);
    if (pairs <= sets) tiles += per_single * (3 * sets + 1 - 2 * pairs);
    chain.AddStep(tiles);
    if (sets > 0 && live > 0) {
      pair_tiles -= pair_tiles / live;
      --live;
      --pairs;
      --sets;
    } else {
      pair_tiles += 1.8F;
      ++live;
      ++pairs;
    }
  }
  return chain;
}

// Each step uses up one of the kinds that are wanted. The commonest tend to
// come first, and leave the scarce ones for the end.
Chain Pace::ParticularTiles(const Hand& hand, Distance distance,
                            float wild_tiles) const {
  const auto accepts = static_cast<float>(
      forecast_.unseen.CountIn(distance.wanted & ~hand.wild_kinds));
  const auto missing = static_cast<float>(distance.missing);
  const float each = std::min(accepts / missing, kTilesPerParticularGap);
  Chain chain = {.wanted = distance.wanted};
  chain.AddStep(accepts + wild_tiles);
  for (int lacking = distance.missing - 1; lacking > 0; --lacking) {
    chain.AddStep(each * static_cast<float>(lacking) + wild_tiles);
  }
  return chain;
}

}  // namespace zimo::planner
