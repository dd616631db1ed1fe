#include "agents/planner/route_finder.h"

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
constexpr float kPureBreadth = 0.75F;
// How often all pungs with no concealed triplet ends as a lone wait.
constexpr float kLoneWaitShare = 0.4F;

float UsualAccepts(int lacking) {
  return kTilesPerGap * lacking * (1 + kGapGrowth * (lacking - 1));
}

bool IsRoute(Distance distance) {
  return distance.missing > 1 && distance.missing <= kMostSteps;
}

// 1 with twin runs in hand, and less when one tile of them is lacking.
float TwinChance(const Hand& hand) {
  const KindSet ones = hand.naturals.AtLeast(1);
  const KindSet twos = hand.naturals.AtLeast(2);
  if (RunsIn(twos) != 0) return 0.9F;
  if ((RunPartners(twos) & ones) != 0) return hand.wilds > 0 ? 0.7F : 0.3F;
  return hand.sets_needed >= 3 ? 0.08F : 0;
}

}  // namespace

RouteFinder::RouteFinder(const SeatView& view, const Stakes& stakes,
                         const Forecast& forecast)
    : room_(view.room()),
      rules_(view.rules()),
      guide_(stakes.guide()),
      forecast_(forecast),
      patterns_(view, forecast.unseen),
      wild_tiles_(forecast.unseen.CountIn(view.table().wild_kinds)),
      copies_(1 / (3.4F * forecast.per_tile * CountKinds(rules_.tiles))) {}

Routes RouteFinder::Find(const Hand& hand, const Melds& melds,
                         const Outlook& outlook) const {
  Routes routes;
  const Values plain = PlainValues(hand, melds);
  if (IsRoute(outlook.sets) && outlook.sets.missing >= outlook.win.missing) {
    routes.push_back(Sets(hand, outlook.sets, plain, 1));
  }
  AddPairRoutes(hand, outlook.seven_pairs, plain, routes);
  if (guide_.all_pungs > 0) AddPungRoutes(hand, outlook, routes);
  AddCostlyRoutes(hand, melds, outlook, plain, routes);
  return routes;
}

RouteFinder::Values RouteFinder::PlainValues(const Hand& hand,
                                             const Melds& melds) const {
  const float twin = TwinChance(hand);
  const float value =
      guide_.plain +
      guide_.concealed_triplet * CountKinds(hand.naturals.AtLeast(3)) +
      guide_.four_alike * CountKinds(hand.naturals.AtLeast(4)) +
      guide_.concealed_kong * melds.Count(MeldKind::kConcealedKong) +
      guide_.open_kong * melds.Count(MeldKind::kKong) + guide_.twin_runs * twin;
  return {value + guide_.self_draw * (guide_.self_draw_needs_twin ? twin : 1),
          value};
}

Route RouteFinder::Start(KindSet wanted, Values values) const {
  return {.wanted = wanted,
          .self_draw_value = values.self_draw,
          .discard_value = rules_.discard_wins ? values.discard : 0};
}

Route RouteFinder::Sets(const Hand& hand, Distance distance, Values values,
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
  Route route = Start(distance.wanted, values);
  route.AddStep(accepts + kCallsMade * called + kImprovingTiles + wild_tiles_);

  const KindSet held = hand.naturals.kinds();
  const KindSet near = held | Above(held) | Below(held);
  const int neighbours =
      forecast_.unseen.CountIn(near) +
      forecast_.unseen.CountIn(near | Above(near) | Below(near));
  route.weight +=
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
    route.AddStep(width * UsualAccepts(lacking - step) * (last ? 1 : help) +
                  wild_tiles_);
  }
  return route;
}

// Each new pair takes two single tiles away: itself, and the discard.
Route RouteFinder::Pairs(const Hand& hand, Distance distance, int wilds,
                         Values values) const {
  const int singles = 2 * (distance.missing + wilds) - 1;
  const KindSet wanted =
      distance.wanted & hand.naturals.OddKinds() & ~hand.wild_kinds;
  const float accepts = forecast_.unseen.CountIn(wanted);
  // The singles that are kept are the liveliest, and dead ones get replaced.
  const float each = 0.5F * (accepts / std::max(CountKinds(wanted), 1) + 2.8F);
  Route route = Start(distance.wanted, values);
  route.AddStep(accepts + wild_tiles_);
  for (int step = 1; step < distance.missing; ++step) {
    // A long suit leaves fewer of the singles useful.
    const int useful = std::min(singles - 2 * step, CountKinds(wanted));
    route.AddStep(each * useful + wild_tiles_);
  }
  return route;
}

// Follows the likeliest order: a pair becomes a triplet whenever there is one.
Route RouteFinder::Pungs(const Hand& hand, Distance distance, bool calls,
                         Values values) const {
  const TileBag& unseen = forecast_.unseen;
  const KindSet pair_kinds =
      hand.naturals.AtLeast(2) & ~hand.naturals.AtLeast(3);
  int sets = hand.sets_needed - CountKinds(hand.naturals.AtLeast(3));
  int pairs = std::min(CountKinds(pair_kinds), sets + 1);
  int live = CountKinds(pair_kinds & unseen.kinds());
  float pair_tiles = unseen.CountIn(pair_kinds);
  const float call_rate =
      calls && pair_tiles > 0
          ? forecast_.others * forecast_.Discardable(pair_kinds) / pair_tiles
          : 0;
  const KindSet singles = hand.naturals.kinds() & ~hand.naturals.AtLeast(2);
  const float per_single =
      0.5F * (unseen.CountIn(singles) + 2.7F * CountKinds(singles)) /
      std::max(CountKinds(singles), 1);

  Route route = Start(distance.wanted, values);
  for (int step = 0; step < distance.missing; ++step) {
    const bool last = step == distance.missing - 1;
    float tiles = wild_tiles_;
    if (sets > 0) tiles += pair_tiles * (last ? 1 : 1 + call_rate);
    if (pairs <= sets) tiles += per_single * (3 * sets + 1 - 2 * pairs);
    route.AddStep(tiles);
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
  return route;
}

void RouteFinder::AddPairRoutes(const Hand& hand, Distance distance,
                                Values plain, Routes& routes) const {
  if (distance.missing >= kMostSteps) return;
  const float usual = guide_.seven_pairs;
  const float luxury = guide_.luxury_seven_pairs;
  const auto plus = [plain](float extra) {
    return Values{plain.self_draw + extra, plain.discard + extra};
  };

  // The chance that the seven pairs hold four alike.
  const KindSet threes = hand.naturals.AtLeast(3);
  float four = 0;
  if (hand.naturals.AtLeast(4) != 0 || (threes != 0 && hand.wilds > 0)) {
    four = 1;
  } else if (threes != 0) {
    const float tiles = forecast_.unseen.CountIn(threes) + wild_tiles_;
    four = tiles / (tiles + 4);
  }
  if (IsRoute(distance)) {
    routes.push_back(Pairs(hand, distance, hand.wilds,
                           plus(usual + four * (luxury - usual))));
  }
  if (four < 1 && hand.wilds >= 2) {
    // Two wild tiles can double a pair instead of filling two.
    ++distance.missing;
    if (IsRoute(distance)) {
      routes.push_back(Pairs(hand, distance, hand.wilds - 2, plus(luxury)));
    }
  }
}

void RouteFinder::AddPungRoutes(const Hand& hand, const Outlook& outlook,
                                Routes& routes) const {
  const bool may_be_lone = rules_.pung && hand.naturals.AtLeast(3) == 0;
  if (IsRoute(outlook.all_pungs)) {
    float value = guide_.all_pungs;
    if (may_be_lone) {
      value += kLoneWaitShare * std::max(guide_.lone_wait - value, 0.0F);
    }
    routes.push_back(
        Pungs(hand, outlook.all_pungs, rules_.pung, {value, value}));
  } else if (may_be_lone && hand.sets_needed == 1) {
    const KindSet pairs = hand.naturals.AtLeast(2);
    const float value = guide_.lone_wait;
    Route route = Start(pairs, {value, value});
    route.AddStep(forecast_.others * forecast_.Discardable(pairs));
    route.AddStep(2.5F + wild_tiles_);
    routes.push_back(route);
  }
}

void RouteFinder::AddCostlyRoutes(const Hand& hand, const Melds& melds,
                                  const Outlook& outlook, Values plain,
                                  Routes& routes) const {
  if (guide_.pure_suit > 0 && IsRoute(outlook.pure_suit)) {
    const float extra = guide_.pure_suit;
    routes.push_back(Sets(hand, outlook.pure_suit,
                          {plain.self_draw + extra, plain.discard + extra},
                          kPureBreadth));
  }
  if (guide_.four_triplets > 0 && melds.empty() && IsRoute(outlook.all_pungs) &&
      outlook.all_pungs.missing <= 4) {
    routes.push_back(Pungs(hand, outlook.all_pungs, false,
                           {plain.self_draw + guide_.four_triplets, 0}));
  }
  if (const Distance rare = RareShapeDistance(room_, hand); IsRoute(rare)) {
    Route route = Start(rare.wanted, {guide_.rare_shapes, guide_.rare_shapes});
    const float each =
        static_cast<float>(forecast_.unseen.CountIn(rare.wanted)) /
        std::max(CountKinds(rare.wanted), 1);
    for (int lacking = rare.missing; lacking > 0; --lacking) {
      route.AddStep(each * lacking + wild_tiles_);
    }
    routes.push_back(route);
  }
  for (const Pattern& pattern : patterns_) {
    Route route = patterns_.RouteTo(pattern, hand);
    if (route.steps == 0) continue;
    route.self_draw_value = plain.self_draw + pattern.extra;
    if (rules_.discard_wins && pattern.kind != Pattern::kDoubleTwin) {
      route.discard_value = plain.discard + pattern.extra;
    }
    routes.push_back(route);
  }
}

}  // namespace zimo::planner
