// A route is a sort of winning hand: a few traits at once, such as all pungs in
// one suit. With none it is the plain route, four sets and a pair.

#ifndef ZIMO_ENV_ROUTES_ROUTE_H_
#define ZIMO_ENV_ROUTES_ROUTE_H_

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "env/hand/allowed_groups.h"
#include "env/routes/trait.h"
#include "env/rules/facts.h"
#include "env/rules/rules.h"

namespace zimo {

// One bit for each placement of a list, sixteen to a word.
using PlacementBits =
    std::array<std::uint16_t, (Traits::kLongestList + 1) / 16>;

struct Route {
  // Nothing if the traits plainly rule each other out.
  static std::optional<Route> Join(const Rules& rules, const Traits& traits,
                                   const TraitList& list);

  // Fills in `tables` and `fitting`, for a route that is to be measured.
  void Prepare(const Rules& rules, const Traits& all);

  bool is_shape_alone() const {
    return traits.size() == (shape == Fact::kSets ? 0 : 1);
  }
  bool is_rare_shape() const {
    return shape != Fact::kSets && shape != Fact::kSevenPairs;
  }

  TraitList traits;
  Fact shape = Fact::kSets;
  int most_melds = kSetsInHand;
  int concealed_sets = 0;  // That a trait requires.
  int pairs = 1;           // Less one that a wild tile is kept for.
  AllowedGroups allowed;
  KindSet kinds = 0;  // Those of the allowed groups.
  bool has_placements = false;
  bool requires_groups = false;
  int min_suit_tiles = 0;
  bool every_suit = false;
  WildUse wilds = WildUse::kAny;
  // Whether the route is measured as a wider one, so that it may be further off
  // than it looks.
  bool measured_loosely = false;
  // Null where counting will do: for pairs, and for triplets alone.
  SuitTables tables = {};
  // For each of `traits`: the placements that the shape and groups allow.
  std::array<PlacementBits, kMostTraits> fitting = {};
  // The routes of the book that have all of this one's hands, and more.
  std::vector<std::uint8_t> wider = {};
};

// What the room's tests would read of a route's wins. The seat's own facts are
// not filled in.
struct RouteFacts {
  RouteFacts(const Rules& rules, const Traits& traits, const Route& route,
             bool self_draw);

  FactRanges any;  // Of every hand on the route.
  // Of those with no trait but the route's. The others lie on another route.
  FactRanges bare;
  Facts usual;
};

}  // namespace zimo

#endif  // ZIMO_ENV_ROUTES_ROUTE_H_
