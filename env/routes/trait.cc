#include "env/routes/trait.h"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "base/bits.h"
#include "env/routes/official_traits.h"

namespace zimo {
namespace {

enum Family : std::uint8_t {
  kShapeFamily,
  kWildFamily,
  kSetsFamily,
  kSuitsFamily,
  kRanksFamily,
  kPairFamily,
  kFirstOwnFamily,
};

TileBag BagOf(std::initializer_list<int> tiles) {
  TileBag bag;
  for (const int tile : tiles) bag.Add(tile);
  return bag;
}

// The placement lists. Each leaves out what the tile set lacks.
class ListMaker {
 public:
  explicit ListMaker(const Rules& rules)
      : tiles_(rules.tiles), runs_(RunsIn(rules.tiles)) {}

  // Each suit, or all but each suit, with the kinds of `also`.
  PlacementList Suits(bool one, KindSet also) const {
    PlacementList list;
    for (int suit = 0; suit < kSuits; ++suit) {
      const KindSet own = GroupKinds(suit);
      const KindSet kinds = one ? own : kSuitKinds & ~own;
      if ((kinds & tiles_) != 0) list.Add({.kinds = kinds | also});
    }
    return list;
  }

  PlacementList Triplets(KindSet kinds, bool concealed = false) const {
    PlacementList list = {{}, {}, concealed};
    for (const Tile tile : SetBits(kinds & tiles_)) {
      list.Add({.triplets = Kind(tile)});
    }
    return list;
  }

  PlacementList Pairs(KindSet kinds) const {
    PlacementList list;
    for (const Tile tile : SetBits(kinds & tiles_)) {
      list.Add({.pairs = BagOf({tile})});
    }
    return list;
  }

  PlacementList Straights() const {
    PlacementList list;
    for (const Tile one : SetBits(runs_ & InEverySuit(1))) {
      list.Add({.runs = BagOf({one, one + 3, one + 6})});
    }
    return list;
  }

  PlacementList TwinRuns() const {
    PlacementList list = {{}, {}, /*concealed=*/true};
    for (const Tile run : SetBits(runs_)) list.Add({.runs = BagOf({run, run})});
    for (const Tile run : SetBits(runs_)) {
      list.AddRare({.runs = BagOf({run, run, run, run})});
    }
    return list;
  }

  // Two pairs of seven, a triplet and a run, the pair and two runs, or four
  // runs.
  PlacementList FourAlikes() const {
    PlacementList list;
    for (const Tile tile : SetBits(tiles_)) {
      list.Add({.pairs = BagOf({tile, tile})});
      const KindSet through = RunsThrough(tile, tiles_);
      for (const Tile run : SetBits(through)) {
        list.Add({.triplets = Kind(tile), .runs = BagOf({run})});
        for (const Tile other : SetBits(through & ~(Kind(run) - 1))) {
          list.Add({.runs = BagOf({run, other}), .pairs = BagOf({tile})});
        }
      }
    }
    for (const Tile tile : SetBits(tiles_)) {
      AddFourRuns(RunsThrough(tile, tiles_), {}, list);
    }
    return list;
  }

  PlacementList LinkedTriplets() const {
    PlacementList list = {{}, {}, /*concealed=*/true};
    for (const Tile run : SetBits(runs_)) {
      list.Add({.triplets = RunKinds(Kind(run))});
    }
    return list;
  }

  // A triplet in each suit, and a run through one of them.
  PlacementList TenOfARank() const {
    PlacementList list;
    for (int rank = 0; rank < kRanks; ++rank) {
      const KindSet kinds = InEverySuit(1U << rank);
      if ((kinds & ~tiles_) != 0) continue;
      for (const Tile tile : SetBits(kinds)) {
        for (const Tile run : SetBits(RunsThrough(tile, tiles_))) {
          list.Add({.triplets = kinds, .runs = BagOf({run})});
        }
      }
    }
    return list;
  }

 private:
  // Each mix of `runs` that brings those so far up to four.
  static void AddFourRuns(KindSet runs, const TileBag& so_far,
                          PlacementList& list) {
    if (so_far.size() == kSetsInHand) return list.AddRare({.runs = so_far});
    for (const Tile run : SetBits(runs)) {
      AddFourRuns(runs & ~(Kind(run) - 1), so_far.With(run), list);
    }
  }

  KindSet tiles_;
  KindSet runs_;
};

class TraitMaker {
 public:
  TraitMaker(const Rules& rules, const FactSet& reads)
      : rules_(rules), zui_(rules.zui), reads_(reads), lists_(rules) {
    by_zui_ = rules.scoring == Scoring::kZui;
    AddShapes();
    AddWildUses();
    AddAllowedGroups();
    AddSuits();
    AddRequiredGroups();
    if (by_zui_) AddZuiAlone();
  }

  Traits Take() && { return std::move(traits_); }

 private:
  struct Item {
    std::string_view name;
    std::string_view label;
    std::vector<int> points;  // By level.
  };

  bool Reads(std::initializer_list<Fact> facts) const {
    return std::ranges::any_of(facts, [this](Fact fact) {
      return reads_.Has(fact) && NeededFor(rules_, fact).empty();
    });
  }

  int Keep(PlacementList list) {
    traits_.lists.push_back(std::move(list));
    return static_cast<int>(traits_.lists.size()) - 1;
  }

  void Add(Trait trait, const Item& item = {}) {
    if (by_zui_ && trait.times <= std::ssize(item.points)) {
      trait.points = item.points[trait.times - 1];
      trait.name = item.name;
      trait.label = item.label;
    }
    traits_.steered.Add(trait.fact);
    traits_.all.push_back(trait);
  }

  // One trait for each number of placements, from 1 to `most`.
  void AddCounted(Fact fact, PlacementList list, int most,
                  const Item& item = {}) {
    most = std::min(most, list.common);
    Trait trait = {.family = next_family_++, .fact = fact};
    trait.list = Keep(std::move(list));
    for (trait.times = 1; trait.times <= most; ++trait.times) {
      trait.level = trait.times;
      Add(trait, item);
      trait.weaker = static_cast<int>(traits_.all.size()) - 1;
    }
  }

  void AddShapes() {
    using enum Fact;
    for (const Fact shape : {kSevenPairs, kThirteenOrphans, kUnconnected,
                             kKnitted, kKnittedStraight, kAnyFourteen}) {
      if (!NeededFor(rules_, shape).empty()) continue;
      Add({.family = kShapeFamily,
           .fact = shape,
           .shape = shape,
           .list = shape == kKnittedStraight ? Keep(KnittedStraights())
                                             : Trait::kNone},
          shape == kSevenPairs ? Item{"seven_pairs", "七对", {zui_.seven_pairs}}
                               : Item{});
    }
  }

  void AddWildUses() {
    using enum Fact;
    const auto add = [this](Fact fact, int level, WildUse use) {
      Add({.family = kWildFamily, .fact = fact, .level = level, .wilds = use});
    };
    if (Reads({kWilds})) add(kWilds, 0, WildUse::kNone);
    if (Reads({kWildsUsed})) add(kWildsUsed, 0, WildUse::kAsThemselves);
    if (Reads({kAnyWait, kAnyWaitShape})) add(kAnyWait, 1, WildUse::kOneKept);
  }

  void AddAllowedGroups() {
    using enum Fact;
    const auto add = [this](Family family, Fact fact, AllowedGroups allowed) {
      if (!Reads({fact})) return;
      Add({.family = family, .fact = fact, .allowed = allowed});
    };
    add(kSetsFamily, kAllPungs, {.runs = 0});
    add(kSetsFamily, kAllRuns, {.triplets = 0});
    add(kRanksFamily, kNoTerminals, AllowedGroups::Within(~kOrphanKinds));
    add(kRanksFamily, kTerminalInEveryGroup,
        {kOrphanKinds, InEverySuit(0x041) | kHonourKinds, kOrphanKinds});
    add(kRanksFamily, kOnlyOrphans, AllowedGroups::Within(kOrphanKinds));
    add(kRanksFamily, kOnlyTerminals, AllowedGroups::Within(kTerminalKinds));
    add(kRanksFamily, kOnly258, AllowedGroups::Within(k258Kinds));
    add(kRanksFamily, kAllHonours, AllowedGroups::Within(kHonourKinds));
    add(kPairFamily, kPair258, {.pairs = k258Kinds});
    for (const auto& [fact, kinds] : {std::pair(kDragonPair, kDragonKinds),
                                      std::pair(kWindPair, kWindKinds)}) {
      if (!Reads({fact})) continue;
      Add({.family = kPairFamily,
           .fact = fact,
           .list = Keep(lists_.Pairs(kinds))});
    }
  }

  void AddSuits() {
    using enum Fact;
    const auto add = [this](Fact fact, int level, PlacementList list,
                            const Item& item = {}) {
      Add({.family = kSuitsFamily,
           .fact = fact,
           .level = level,
           .list = Keep(std::move(list))},
          item);
    };
    if (Reads({kSuitCount})) {
      add(kSuitCount, 2, lists_.Suits(/*one=*/false, kHonourKinds));
    }
    if (Reads({kSuitCount, kHalfSuit})) {
      add(kHalfSuit, 1, lists_.Suits(/*one=*/true, kHonourKinds));
    }
    if (by_zui_ || Reads({kPureSuit, kLongestSuit})) {
      // The fourteen tiles are also six past the eight of a long suit.
      add(kPureSuit, 1, lists_.Suits(/*one=*/true, 0),
          {"pure_suit", "清一色", {zui_.pure_suit + 5 * zui_.long_suit}});
    }
    if (!Reads({kLongestSuit})) return;
    Trait trait = {.family = next_family_++, .fact = kLongestSuit};
    for (trait.level = 6; trait.level <= 12; ++trait.level) {
      trait.min_suit_tiles = trait.level;
      Add(trait);
      trait.weaker = static_cast<int>(traits_.all.size()) - 1;
    }
  }

  void AddRequiredGroups() {
    using enum Fact;
    if (Reads({kStraight})) AddCounted(kStraight, lists_.Straights(), 1);
    for (const auto& [fact, kinds] :
         {std::pair(kDragonTriplets, kDragonKinds),
          std::pair(kWindTriplets, kWindKinds),
          std::pair(kSeatWindTriplet, kWindKinds),
          std::pair(kRoundWindTriplet, kWindKinds),
          std::pair(kMarkedTriplets, rules_.marked_tiles)}) {
      if (!Reads({fact})) continue;
      AddCounted(fact, lists_.Triplets(kinds), WordOf(fact).most);
    }
    if (Reads({kHonours})) {
      // It shares a family with those that follow, whose level counts triplets.
      Add({.family = next_family_,
           .fact = kHonours,
           .level = 0,
           .allowed = AllowedGroups::Within(kSuitKinds)});
      AddCounted(kHonours, lists_.Triplets(kHonourKinds), kSetsInHand);
    }
    if (by_zui_ || Reads({kConcealedTriplets})) {
      AddCounted(kConcealedTriplets,
                 lists_.Triplets(kAllKinds, /*concealed=*/true), kSetsInHand,
                 {"four_triplets", "四暗刻", {0, 0, 0, zui_.four_triplets}});
    }
    if (by_zui_ || Reads({kTwinRuns})) {
      const bool unlocks = rules_.self_draw_bonus == SelfDrawBonus::kTwin;
      AddCounted(kTwinRuns, lists_.TwinRuns(), 2,
                 {"twin_runs",
                  "双铺子",
                  {zui_.concealed_twin + (unlocks ? zui_.self_draw / 2 : 0),
                   zui_.double_twin + zui_.seven_pairs}});
      if (by_zui_) {
        traits_.all.back().name = "double_twin";
        traits_.all.back().label = "双暗双铺";
      }
    }
    if (Reads({kFourAlikes, kWinsOnFour, kNaturalFours})) {
      AddCounted(kFourAlikes, lists_.FourAlikes(), 3);
    }
  }

  // The zui that no fact speaks of. A usual win has a few of the small ones.
  void AddZuiAlone() {
    traits_.sure_points = zui_.win;
    traits_.usual_points =
        zui_.long_suit + zui_.missing_suit + zui_.same_rank / 2;
    AddCounted(Fact::kSets, lists_.LinkedTriplets(), 1,
               {"linked_triplets", "3连坎", {zui_.linked_triplets}});
    AddCounted(
        Fact::kSets, lists_.TenOfARank(), 1,
        {"ten_of_a_rank", "10同", {zui_.ten_of_a_rank + 6 * zui_.same_rank}});
    if (!rules_.seven_pairs) return;
    PlacementList fours;
    for (const Tile tile : SetBits(rules_.tiles)) {
      fours.Add({.pairs = BagOf({tile, tile})});
    }
    AddCounted(Fact::kSevenPairs, std::move(fours), 2,
               {"four_alike",
                "活",
                {zui_.luxury_seven_pairs - zui_.seven_pairs + zui_.four_alike,
                 zui_.double_luxury_seven_pairs - zui_.seven_pairs}});
  }

  const Rules& rules_;
  const ZuiValues& zui_;
  const FactSet& reads_;
  const ListMaker lists_;
  bool by_zui_;
  int next_family_ = kFirstOwnFamily;
  Traits traits_;
};

}  // namespace

TileBag Placement::Tiles() const {
  TileBag tiles = pairs + pairs;
  tiles.AddKinds(knit);
  for (int copies = 1; copies <= 3; ++copies) tiles.AddKinds(triplets);
  for (int copies = 1; copies <= kCopies; ++copies) {
    const KindSet starts = runs.AtLeast(copies);
    if (starts == 0) break;
    for (int steps = 0; steps < 3; ++steps) tiles.AddKinds(starts << steps);
  }
  return tiles;
}

PlacementList KnittedStraights() {
  PlacementList list = {{}, {}, /*concealed=*/true};
  for (const KindSet knit : kKnits) list.Add({.knit = knit});
  return list;
}

Traits TraitsOf(const Rules& rules, const FactSet& reads) {
  if (rules.scoring == Scoring::kOfficial) return OfficialTraits(rules);
  return TraitMaker(rules, reads).Take();
}

}  // namespace zimo
