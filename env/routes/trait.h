// A trait is one thing that a seat can steer its hand toward, such as a
// straight, one suit or two dragon triplets. Three sorts of constraint say
// nearly all that a room's tests can ask:
//
//   - the groups that are allowed: `all_pungs` allows no run;
//   - the suits that are allowed: `pure_suit` allows one, in three placements;
//   - the groups that are required: `straight` needs 123 456 789 in some suit.

#ifndef ZIMO_ENV_ROUTES_TRAIT_H_
#define ZIMO_ENV_ROUTES_TRAIT_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/small_vector.h"
#include "env/hand/allowed_groups.h"
#include "env/routes/placement.h"
#include "env/rules/facts.h"
#include "env/rules/rules.h"

namespace zimo {

enum class WildUse : std::uint8_t {
  kAny,
  kAsThemselves,
  kNone,
  kOneKept,  // It waits alone, to pair with any tile.
};

struct Trait {
  static constexpr int kNone = -1;

  // A route has at most one trait of each family.
  int family = 0;
  // A hand with the trait has at least this much of the fact. Of `suits`, and
  // at level 0, it has at most this much.
  Fact fact = Fact::kSets;
  int level = 1;
  int weaker = kNone;  // The same trait, a level less.

  Fact shape = Fact::kSets;
  AllowedGroups allowed = {};
  int min_suit_tiles = 0;
  bool every_suit = false;
  WildUse wilds = WildUse::kAny;
  // The hand has `times` different placements from this list.
  int list = kNone;
  int times = 1;
  // Whether play steers for it only once it has two thirds of the tiles.
  bool only_if_begun = false;

  // Where the scorer is code and not rows: what it adds, and the item's names.
  int points = 0;
  int usual_points = 0;  // What its hands have besides, as a rule.
  std::string_view name = {};
  std::string_view label = {};
};

inline constexpr int kMostTraits = 5;
// Places in Traits::all, in rising order.
using TraitList = SmallVector<std::uint8_t, kMostTraits>;

struct Traits {
  static constexpr int kMostLists = 20;
  static constexpr int kLongestList = 511;

  // Gives its place in `lists`.
  int Keep(PlacementList list);
  // The trait of having a winning shape. Any list that it needs is kept.
  Trait OfShape(Fact shape);

  std::vector<Trait> all;  // Family by family.
  std::vector<PlacementList> lists;
  FactSet steered;  // The facts that no hand has more of than its traits say.
  // Where the scorer is code: what every win has, and what a usual one adds.
  int sure_points = 0;
  int usual_points = 0;
  // It may also count something for the way of winning and the seat's melds.
  int (*points_of_seat)(Fact shape, const Facts& facts) = nullptr;
  std::vector<Fact> facts_of_seat;  // Those that it reads.
  // Whether a route short of the minimum can make it up from small items, which
  // no trait steers for. Such a route is in no tier of value.
  bool has_small_items = false;
  // If there are any, only these are tried besides the plain route.
  std::vector<TraitList> mixes;
  // Added to a search's detours, where many placements are often as near.
  int more_detours = 0;
  // Whether play takes a route to be as far off as the search found a wider one
  // to be, though that search passed over some placements.
  bool trusts_wider_routes = false;
};

// The room's shapes, what its tests read, and what a scorer in code pays for.
Traits TraitsOf(const Rules& rules, const FactSet& reads);

}  // namespace zimo

#endif  // ZIMO_ENV_ROUTES_TRAIT_H_
