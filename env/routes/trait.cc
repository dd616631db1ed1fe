#include "env/routes/trait.h"

#include <algorithm>
#include <initializer_list>
#include <utility>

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
    trait.list = traits_.Keep(std::move(list));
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
      Trait trait = traits_.OfShape(shape);
      trait.family = kShapeFamily;
      Add(trait, shape == kSevenPairs
                     ? Item{"seven_pairs", "七对", {zui_.seven_pairs}}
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
           .list = traits_.Keep(lists_.Pairs(kinds))});
    }
  }

  void AddSuits() {
    using enum Fact;
    const auto add = [this](Fact fact, int level, PlacementList list,
                            const Item& item = {}) {
      Add({.family = kSuitsFamily,
           .fact = fact,
           .level = level,
           .list = traits_.Keep(std::move(list))},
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
    AddCounted(Fact::kSevenPairs, lists_.DoubledPairs(), 2,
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

int Traits::Keep(PlacementList list) {
  lists.push_back(std::move(list));
  return static_cast<int>(lists.size()) - 1;
}

Trait Traits::OfShape(Fact shape) {
  return {.fact = shape,
          .shape = shape,
          .list = shape == Fact::kKnittedStraight ? Keep(ListMaker::Knits())
                                                  : Trait::kNone};
}

Traits TraitsOf(const Rules& rules, const FactSet& reads) {
  if (rules.scoring == Scoring::kOfficial) return OfficialTraits(rules);
  return TraitMaker(rules, reads).Take();
}

}  // namespace zimo
