// The groups that a hand may be made of, and the tables that measure the
// distance to such a hand. A room's own allow every group of its tiles. Those
// of a route allow fewer: no run for all pungs, or no 1, 9 or honour for
// `no_terminals`.

#ifndef ZIMO_ENV_HAND_ALLOWED_GROUPS_H_
#define ZIMO_ENV_HAND_ALLOWED_GROUPS_H_

#include <array>

#include "env/hand/suit_table.h"
#include "env/meld.h"
#include "env/rules/rules.h"
#include "env/tile.h"

namespace zimo {

struct AllowedGroups {
  // Every group that lies wholly in `kinds`.
  static constexpr AllowedGroups Within(KindSet kinds) {
    const bool all_honours = (kinds & kHonourKinds) == kHonourKinds;
    return {kinds, RunsIn(kinds) | (all_honours ? kHonourRunNames : 0), kinds};
  }
  // Beside four sets.
  static AllowedGroups InRoom(const Rules& rules) {
    return Within(rules.tiles) &
           AllowedGroups{.runs = rules.honour_runs ? kAllKinds : kSuitKinds,
                         .pairs = PairKinds(rules)};
  }

  constexpr AllowedGroups operator&(const AllowedGroups& other) const {
    return {triplets & other.triplets, runs & other.runs, pairs & other.pairs};
  }

  // Those that are in some group.
  KindSet kinds() const {
    return triplets | pairs | RunKinds(runs & kRunStarts) |
           ((runs & kHonourKinds) != 0 ? kHonourKinds : 0);
  }

  bool Has(const Meld& meld) const {
    return Contains(meld.kind == MeldKind::kChow ? runs : triplets, meld.tile);
  }

  KindSet triplets = kAllKinds;
  KindSet runs = kAllKinds;  // By name.
  KindSet pairs = kAllKinds;
};

using SuitTables = std::array<const SuitTable*, kGroups>;

inline SuitTables SuitTablesFor(const Rules& rules,
                                const AllowedGroups& allowed) {
  SuitTables tables;
  for (int group = 0; group < kGroups; ++group) {
    tables[group] = &SuitTable::For(
        {.ranks = RanksIn(allowed.kinds(), group),
         .groups = {RanksIn(allowed.runs & kRunStarts, group),
                    RanksIn(allowed.triplets, group),
                    RanksIn(allowed.pairs, group)},
         .honour_runs = group == kSuits && RanksIn(allowed.runs, group) != 0,
         .fifth_copies = rules.fifth_copies && CountWildKinds(rules) > 0});
  }
  return tables;
}

}  // namespace zimo

#endif  // ZIMO_ENV_HAND_ALLOWED_GROUPS_H_
