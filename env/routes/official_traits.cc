#include "env/routes/official_traits.h"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <utility>

#include "base/bits.h"
#include "env/rules/official_fan.h"

namespace zimo {
namespace {

// Three sets whose ranks rise by one of `steps`, in one suit or in three.
// `starts` are the tiles that a set may go by.
template <typename Visit>
void ForEachLadder(KindSet starts, bool is_pure,
                   std::initializer_list<int> steps, Visit visit) {
  for (const int step : steps) {
    for (int rank = 0; rank + 2 * step < kRanks; ++rank) {
      for (int order = 0; order < kSuits * kSuits * kSuits; ++order) {
        const std::array suits = {order % kSuits, order / kSuits % kSuits,
                                  order / (kSuits * kSuits)};
        KindSet sets = 0;
        for (int i = 0; i < 3; ++i) {
          sets |= Kind(kRanks * suits[i] + rank + i * step);
        }
        const bool is_repeat = step == 0 && !std::ranges::is_sorted(suits);
        if (!is_repeat && CountKinds(sets & starts) == 3 &&
            CountSuits(sets) == (is_pure ? 1 : kSuits)) {
          visit(sets);
        }
      }
    }
  }
}

// What a win scores for the way that it is won, and for the seat's melds.
int OfficialPointsOfSeat(Fact shape, const Facts& facts) {
  using enum Fact;
  const bool self_draw = facts[kSelfDraw] != 0;
  int points = self_draw ? RowOf(Fan::kSelfDrawn).points : 0;
  // The other shapes are concealed by their nature, and score nothing for it.
  if (facts[kNoOpenMeld] != 0 &&
      (shape == kSets || shape == kKnittedStraight)) {
    points =
        RowOf(self_draw ? Fan::kFullyConcealed : Fan::kConcealedHand).points;
  }
  return points + facts[kKongs] + facts[kConcealedKongs];
}

class OfficialTraitMaker {
 public:
  explicit OfficialTraitMaker(const Rules& rules)
      : tiles_(rules.tiles), lists_(rules) {
    using enum Fan;
    traits_.usual_points = 1;
    traits_.points_of_seat = OfficialPointsOfSeat;
    traits_.facts_of_seat = {Fact::kNoOpenMeld, Fact::kKongs,
                             Fact::kConcealedKongs};
    traits_.has_small_items = true;
    traits_.more_detours = 4;
    traits_.trusts_wider_routes = true;
    for (const auto& [shape, fan] :
         {std::pair(Fact::kSevenPairs, kSevenPairs),
          std::pair(Fact::kThirteenOrphans, kThirteenOrphans),
          std::pair(Fact::kKnitted, kLesserHonoursAndKnitted),
          std::pair(Fact::kKnittedStraight, kKnittedStraight)}) {
      if (NeededFor(rules, shape).empty()) Add(fan, traits_.OfShape(shape));
    }
    AddChows();
    AddPungs();
    AddKindsOfTile();
  }

  Traits Take() && { return std::move(traits_); }

 private:
  // As a route of its own.
  int Add(Fan fan, const Trait& trait) {
    const int place = AddPart(fan, trait);
    Mix({place});
    return place;
  }

  int AddPart(Fan fan, Trait trait) {
    const FanRow& row = RowOf(fan);
    trait.family = static_cast<int>(traits_.all.size());
    trait.points += row.points;
    trait.name = row.name;
    trait.label = row.label;
    traits_.all.push_back(trait);
    return trait.family;
  }

  void Mix(std::initializer_list<int> parts) {
    TraitList& mix = traits_.mixes.emplace_back();
    for (const int part : parts) mix.push_back(part);
  }

  int Chows(bool is_pure, std::initializer_list<int> steps) {
    PlacementList list;
    ForEachLadder(RunsIn(tiles_), is_pure, steps, [&](KindSet runs) {
      list.Add({.runs = TileBag::OneOfEach(runs)});
    });
    return traits_.Keep(std::move(list));
  }

  int Pungs(KindSet kinds, bool concealed = false) {
    return traits_.Keep(lists_.Triplets(kinds, concealed));
  }

  int PungAndPair(KindSet pungs, KindSet pairs) {
    PlacementList list;
    for (const Tile pung : SetBits(pungs & tiles_)) {
      for (const Tile pair : SetBits(pairs & tiles_)) {
        list.Add(
            {.triplets = Kind(pung), .pairs = TileBag::OneOfEach(Kind(pair))});
      }
    }
    return traits_.Keep(std::move(list));
  }

  int OneSuit(KindSet also) {
    return traits_.Keep(lists_.Suits(/*one=*/true, also));
  }

  // Mixed shifted chows are the commonest fan, and two short of the minimum.
  void AddChows() {
    using enum Fan;
    const int winds = Pungs(kWindKinds);
    const std::array two_more = {
        AddPart(kDragonPung,
                {.list = Pungs(kDragonKinds), .only_if_begun = true}),
        AddPart(kSeatWind, {.fact = Fact::kSeatWindTriplet,
                            .list = winds,
                            .only_if_begun = true}),
        AddPart(kPrevalentWind, {.fact = Fact::kRoundWindTriplet,
                                 .list = winds,
                                 .only_if_begun = true}),
        Add(kAllChows, {.allowed = {.triplets = 0, .pairs = kSuitKinds}})};
    const int shifted =
        Add(kMixedShiftedChows, {.list = Chows(/*is_pure=*/false, {1})});
    for (const int small : two_more) Mix({small, shifted});
    const int simples =
        AddPart(kAllSimples, {.allowed = AllowedGroups::Within(~kOrphanKinds)});
    Mix({two_more.back(), simples});
    Add(kMixedTripleChow, {.list = Chows(/*is_pure=*/false, {0})});
    Add(kMixedStraight, {.list = Chows(/*is_pure=*/false, {3})});
    Add(kPureStraight, {.list = Chows(/*is_pure=*/true, {3})});
    Add(kPureShiftedChows, {.list = Chows(/*is_pure=*/true, {1, 2})});
  }

  void AddPungs() {
    using enum Fan;
    Add(kAllPungs, {.allowed = {.runs = 0}, .usual_points = 1});
    Add(kTwoDragonPungs,
        {.list = Pungs(kDragonKinds), .times = 2, .only_if_begun = true});
    Add(kThreeConcealedPungs, {.fact = Fact::kConcealedTriplets,
                               .list = Pungs(kAllKinds, /*concealed=*/true),
                               .times = 3,
                               .only_if_begun = true});
    PlacementList shifted;
    ForEachLadder(tiles_, /*is_pure=*/false, {1},
                  [&](KindSet pungs) { shifted.Add({.triplets = pungs}); });
    Add(kMixedShiftedPungs,
        {.list = traits_.Keep(std::move(shifted)), .only_if_begun = true});
  }

  void AddKindsOfTile() {
    using enum Fan;
    Add(kHalfFlush, {.list = OneSuit(kHonourKinds), .usual_points = 1});
    Add(kFullFlush, {.list = OneSuit(0)});
    Add(kUpperFour, {.allowed = AllowedGroups::Within(kUpperFourKinds)});
    Add(kLowerFour, {.allowed = AllowedGroups::Within(kLowerFourKinds)});
    Add(kReversibleTiles, {.allowed = AllowedGroups::Within(kReversibleKinds)});
    Add(kOutsideHand,
        {.allowed = {kOrphanKinds, InEverySuit(0b1000001), kOrphanKinds},
         .usual_points = 2});
    if (CountSuits(tiles_) < kSuits) return;
    // All types has a pung of honours, and so that pung's fan too.
    const int dragon = RowOf(kDragonPung).points;
    const int wind = RowOf(kPungOfTerminals).points;
    Add(kAllTypes, {.every_suit = true,
                    .list = PungAndPair(kDragonKinds, kWindKinds),
                    .points = dragon});
    Add(kAllTypes, {.every_suit = true,
                    .list = PungAndPair(kWindKinds, kDragonKinds),
                    .points = wind});
    PlacementList both;
    for (const Tile first : SetBits(kWindKinds & tiles_)) {
      for (const Tile second : SetBits(kDragonKinds & tiles_)) {
        both.Add({.triplets = Kind(first) | Kind(second)});
      }
    }
    Add(kAllTypes, {.every_suit = true,
                    .list = traits_.Keep(std::move(both)),
                    .only_if_begun = true,
                    .points = dragon + wind});
  }

  const KindSet tiles_;
  const ListMaker lists_;
  Traits traits_;
};

}  // namespace

Traits OfficialTraits(const Rules& rules) {
  return OfficialTraitMaker(rules).Take();
}

}  // namespace zimo
