#include "env/room.h"

#include <bit>
#include <utility>

#include "env/rules/rules_check.h"
#include "env/rules/rules_json.h"

namespace zimo {

StatusOr<Room> Room::Create(Rules rules) {
  ZIMO_RETURN_IF_ERROR(CheckRules(rules));
  return Room(std::move(rules));
}

StatusOr<Room> Room::Parse(std::string_view rules) {
  ZIMO_ASSIGN_OR_RETURN(Rules parsed, ParseRules(rules));
  return Room(std::move(parsed));
}

Room::Room(Rules rules) : rules_(std::move(rules)) {
  for (int group = 0; group < kGroups; ++group) {
    tables_[group] = &SuitTable::For({.ranks = RanksIn(rules_.tiles, group),
                                      .runs = group < kSuits,
                                      .fifth_copies = rules_.jing});
  }
}

Tile Room::NextKind(Tile tile) const {
  constexpr KindSet kWinds = Kind(kRedDragon) - Kind(kEast);
  KindSet cycle = GroupKinds(GroupOf(tile)) & rules_.tiles;
  if (IsHonour(tile)) cycle &= tile < kRedDragon ? kWinds : ~kWinds;
  const KindSet later = cycle & ~(2 * Kind(tile) - 1);
  return std::countr_zero(later != 0 ? later : cycle);
}

}  // namespace zimo
