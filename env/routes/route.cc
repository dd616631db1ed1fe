#include "env/routes/route.h"

#include <algorithm>
#include <initializer_list>

#include "env/hand/shapes.h"

namespace zimo {
namespace {

// Whether the route's shape and groups leave room for a placement.
bool Fits(const Placement& placement, const Route& route, KindSet kinds) {
  const AllowedGroups allowed = route.allowed & AllowedGroups::Within(kinds);
  const bool fits_shape = route.shape == Fact::kSets
                              ? placement.pairs.size() <= 1
                              : placement.sets() == 0 || placement.knit != 0;
  const bool has_suit = placement.kinds == kAllKinds ||
                        (placement.kinds & allowed.kinds() & kSuitKinds) != 0;
  return fits_shape && has_suit &&
         (placement.triplets & ~allowed.triplets) == 0 &&
         (placement.runs.kinds() & ~allowed.runs) == 0 &&
         (placement.pairs.kinds() & ~allowed.pairs) == 0;
}

// The suits of one of the route's placements. The others are alike.
KindSet TypicalSuits(const Traits& traits, const Route& route) {
  KindSet kinds = kAllKinds;
  for (const int index : route.traits) {
    const Trait& trait = traits.all[index];
    if (trait.list == Trait::kNone) continue;
    const auto& placements = traits.lists[trait.list].placements;
    if (!placements.empty()) kinds &= placements[0].kinds;
  }
  return kinds;
}

bool HasRoomForGroups(const Traits& traits, const Route& route) {
  const KindSet kinds = TypicalSuits(traits, route);
  int triplets = 0;
  int runs = 0;
  int honour_triplets = 0;
  for (const int index : route.traits) {
    const Trait& trait = traits.all[index];
    if (trait.list == Trait::kNone) continue;
    int fitting = 0;
    int own_triplets = kSetsInHand;
    int own_runs = kSetsInHand;
    for (const Placement& placement : traits.lists[trait.list].placements) {
      if (!Fits(placement, route, kinds)) continue;
      ++fitting;
      own_triplets = std::min(own_triplets, CountKinds(placement.triplets));
      own_runs = std::min(own_runs, placement.runs.size());
    }
    if (fitting < trait.times) return false;
    // Two traits may share a group, so only the larger need is certain.
    triplets = std::max(triplets, own_triplets * trait.times);
    runs = std::max(runs, own_runs * trait.times);
    if (trait.fact == Fact::kDragonTriplets ||
        trait.fact == Fact::kWindTriplets) {
      honour_triplets += trait.times;
    }
  }
  return std::max(triplets, honour_triplets) + runs <= kSetsInHand;
}

bool SuitsShape(const Trait& trait, const Route& route) {
  using enum Fact;
  if (route.shape == kSets) return trait.fact != kSevenPairs;
  if (route.is_rare_shape()) {
    return trait.shape == route.shape || trait.wilds == WildUse::kNone ||
           trait.wilds == WildUse::kAsThemselves;
  }
  return std::ranges::count(
             std::initializer_list<Fact>{kAllPungs, kAllRuns, kPair258,
                                         kDragonPair, kWindPair},
             trait.fact) == 0;
}

// Every value that the room's rules allow of a hand's facts. How the tile came
// is known, since look-ahead counts on no lucky way.
FactRanges WidestRanges(const Rules& rules, bool self_draw) {
  FactRanges facts;
  for (int index = 0; index < kFacts; ++index) {
    const auto fact = static_cast<Fact>(index);
    if (WordOf(fact).topic == Topic::kHand && NeededFor(rules, fact).empty()) {
      facts.most[fact] = WordOf(fact).most;
    }
  }
  facts.Set(self_draw ? Fact::kSelfDraw : Fact::kDiscard, 1, 1);
  facts.Set(Fact::kAboveLeastWait, 0, self_draw ? 0 : 1);
  facts.Set(Fact::kLive, 1, 1);
  facts.least[Fact::kTileRank] = 1;
  return facts;
}

// What follows from the shape, and from the groups and suits that are allowed.
void NarrowByGroups(const Rules& rules, const Route& route, KindSet suits,
                    FactRanges& facts) {
  using enum Fact;
  for (const Fact shape : {kSets, kSevenPairs, kThirteenOrphans, kUnconnected,
                           kKnitted, kKnittedStraight, kAnyFourteen}) {
    facts.Set(shape, shape == route.shape, shape == route.shape);
  }
  const auto rule_out = [&](std::initializer_list<Fact> list) {
    for (const Fact fact : list) facts.most[fact] = 0;
  };
  const bool sets = route.shape == kSets;
  if (!sets) rule_out({kAllPungs, kAllRuns, kPair258, kDragonPair, kWindPair});
  if (route.is_rare_shape()) {
    if (route.shape != kAnyFourteen) rule_out({kPureSuit, kHalfSuit});
    return;
  }
  const AllowedGroups allowed = route.allowed & AllowedGroups::Within(suits);
  if (allowed.runs == 0) {
    rule_out({kAllRuns, kStraight, kTwinRuns, kClosedWait, kEdgeWait});
  }
  if (!sets) rule_out({kConcealedTriplets, kDragonTriplets, kWindTriplets});

  const KindSet kinds = allowed.kinds();
  const auto only = [kinds](KindSet some) { return (kinds & ~some) == 0; };
  const int suit_count = std::min(CountSuits(kinds), rules.void_suit ? 2 : 3);
  Facts& least = facts.least;
  least[kAllPungs] = sets && allowed.runs == 0;
  least[kAllRuns] = sets && allowed.triplets == 0;
  least[kPair258] = sets && (allowed.pairs & ~k258Kinds) == 0;
  least[kNoTerminals] = only(~kOrphanKinds);
  least[kOnlyTerminals] = only(kTerminalKinds);
  least[kOnlyOrphans] = only(kOrphanKinds);
  least[kOnly258] = only(k258Kinds);
  least[kAllHonours] = only(kHonourKinds);
  least[kTerminalInEveryGroup] =
      (allowed.runs & InEverySuit(0x03E)) == 0 &&
      ((allowed.triplets | allowed.pairs) & ~kOrphanKinds) == 0;
  least[kPureSuit] = suit_count == 1 && only(kSuitKinds);
  facts.Set(kSuitCount, only(kSuitKinds), suit_count);
  least[kLongestSuit] = route.min_suit_tiles;
  if (only(kSuitKinds) && suit_count > 0) {
    rule_out({kHonours, kHonourFaces, kHalfSuit, kAllHonours, kDragonPair,
              kWindPair, kDragonTriplets, kWindTriplets});
    least[kLongestSuit] =
        std::max(route.min_suit_tiles, (kDealtTiles + suit_count) / suit_count);
  }
  if (only(kHonourKinds)) least[kHonours] = kDealtTiles + 1;
}

void NarrowByTrait(const Trait& trait, FactRanges& facts) {
  using enum Fact;
  const auto at_least = [&facts](Fact fact, int level) {
    facts.least[fact] = std::max<int>(facts.least[fact], level);
  };
  switch (trait.fact) {
    case kWilds:
      for (const Fact fact : {kWilds, kWinsOnWild, kAnyWait, kAnyWaitShape}) {
        facts.most[fact] = 0;
      }
      [[fallthrough]];
    case kWildsUsed:
      facts.most[kWildsUsed] = 0;
      break;
    case kAnyWait:
      for (const Fact fact : {kWilds, kAnyWait, kAnyWaitShape}) {
        at_least(fact, 1);
      }
      break;
    case kHonours:
    case kDragonTriplets:
    case kWindTriplets:
      at_least(trait.fact, trait.level);
      at_least(kHonours, 3 * trait.level);
      break;
    case kStraight:
      at_least(kStraight, 1);
      at_least(kLongestSuit, kRanks);
      break;
    // The allowed suits have told of these. A hand of one suit may or may not
    // have the honours that make it a half suit.
    case kSuitCount:
    case kHalfSuit:
    // A trait of a scorer in code, which no fact speaks of.
    case kSets:
    case kSevenPairs:
      break;
    default:
      at_least(trait.fact, trait.level);
  }
}

// Takes out the hands that have more of some trait than the route asks for.
FactRanges WithNoOtherTrait(const Traits& traits, const Route& route,
                            FactRanges facts) {
  using enum Fact;
  const FactRanges any = facts;
  for (int index = 0; index < kFacts; ++index) {
    const auto fact = static_cast<Fact>(index);
    if (!traits.steered.Has(fact)) continue;
    if (fact == kWilds || fact == kWildsUsed) {
      facts.least[fact] = std::min(any.most[fact], 1);
    } else if (fact == kAnyWait) {
      facts.most[kAnyWait] = facts.most[kAnyWaitShape] = any.least[fact];
    } else if (route.is_rare_shape()) {
      continue;
    } else if (fact == kSuitCount) {
      facts.least[fact] = any.most[fact];
    } else if (fact == kHalfSuit) {
      const int half = any.most[kSuitCount] == 1 ? any.most[fact] : 0;
      facts.Set(fact, half, half);
    } else if (fact == kLongestSuit) {
      facts.most[fact] = std::max(any.least[fact], 5);
    } else if (fact == kHonours) {
      facts.least[fact] = std::clamp<int>(
          2, any.least[fact], std::max(any.least[fact], any.most[fact]));
      if (route.shape == kSets && (route.allowed.runs & kHonourKinds) == 0) {
        facts.most[fact] = std::min(any.most[fact], any.least[fact] + 2);
      }
    } else {
      facts.most[fact] = any.least[fact];
    }
  }
  if (facts.most[kFourAlikes] == 0) {
    facts.most[kWinsOnFour] = facts.most[kNaturalFours] = 0;
  }
  return facts;
}

}  // namespace

std::optional<Route> Route::Join(const Rules& rules, const Traits& traits,
                                 const TraitList& list) {
  Route route = {.traits = list, .allowed = {}};
  route.min_suit_tiles = rules.min_suit_tiles;
  for (const int index : list) {
    const Trait& trait = traits.all[index];
    if (trait.shape != Fact::kSets) route.shape = trait.shape;
    if (trait.wilds != WildUse::kAny) route.wilds = trait.wilds;
    route.allowed = route.allowed & trait.allowed;
    route.every_suit |= trait.every_suit;
    if (trait.list != Trait::kNone) {
      const PlacementList& own = traits.lists[trait.list];
      route.has_placements = true;
      route.requires_groups |= own.most_tiles > 0;
      if (own.concealed && own.common > 0) {
        route.concealed_sets = std::max(route.concealed_sets,
                                        own.placements[0].sets() * trait.times);
      }
    }
    route.min_suit_tiles = std::max(route.min_suit_tiles, trait.min_suit_tiles);
  }
  route.allowed = route.allowed & (route.shape == Fact::kSevenPairs
                                       ? AllowedGroups{0, 0, rules.tiles}
                                       : AllowedGroups::InRoom(rules));
  const AllowedGroups& allowed = route.allowed;
  route.kinds = allowed.kinds();
  route.pairs = (route.shape == Fact::kSevenPairs ? kPairsInHand : 1) -
                (route.wilds == WildUse::kOneKept);
  if (route.shape != Fact::kSets && route.shape != Fact::kAnyFourteen) {
    route.most_melds = route.shape == Fact::kKnittedStraight ? 1 : 0;
  }
  // The tables know nothing of a kind that is barred because it is wild, or of
  // honours that make runs but no triplets.
  route.measured_loosely =
      route.wilds == WildUse::kNone ||
      ((allowed.runs & kHonourKinds) != 0 && allowed.triplets == 0);

  const bool has_groups =
      allowed.pairs != 0 &&
      (route.shape != Fact::kSets || (allowed.triplets | allowed.runs) != 0);
  const auto suits_shape = [&](int index) {
    return SuitsShape(traits.all[index], route);
  };
  if (!has_groups || !std::ranges::all_of(list, suits_shape) ||
      !HasRoomForGroups(traits, route)) {
    return std::nullopt;
  }
  return route;
}

void Route::Prepare(const Rules& rules, const Traits& all) {
  const bool counting_will_do = allowed.runs == 0 &&
                                allowed.pairs == allowed.triplets &&
                                min_suit_tiles == 0;
  if ((shape == Fact::kSets || shape == Fact::kKnittedStraight) &&
      !counting_will_do) {
    tables = SuitTablesFor(rules, allowed);
  }
  for (int i = 0; i < traits.size(); ++i) {
    const int list = all.all[traits[i]].list;
    if (list == Trait::kNone) continue;
    int place = 0;
    for (const Placement& placement : all.lists[list].placements) {
      fitting[i][place / 16] |= Fits(placement, *this, kAllKinds)
                                << (place % 16);
      ++place;
    }
  }
}

RouteFacts::RouteFacts(const Rules& rules, const Traits& traits,
                       const Route& route, bool self_draw)
    : any(WidestRanges(rules, self_draw)) {
  using enum Fact;
  NarrowByGroups(rules, route, TypicalSuits(traits, route), any);
  for (const int index : route.traits) NarrowByTrait(traits.all[index], any);
  bare = WithNoOtherTrait(traits, route, any);

  usual = bare.least;
  usual[kSuitCount] = bare.most[kSuitCount];
  usual[kLongestSuit] =
      std::clamp<int>(6, usual[kLongestSuit],
                      std::max(bare.most[kLongestSuit], usual[kLongestSuit]));
  usual[kTileRank] = usual[kAllHonours] != 0 ? kRanks + 1 : 7;
  if (usual[kHalfSuit] != 0) {
    usual[kHonours] = std::max<int>(usual[kHonours], 2);
  }
}

}  // namespace zimo
