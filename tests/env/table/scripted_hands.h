// Hands that the referee's tests play from a planned wall and a script.

#ifndef ZIMO_TESTS_ENV_TABLE_SCRIPTED_HANDS_H_
#define ZIMO_TESTS_ENV_TABLE_SCRIPTED_HANDS_H_

#include <string_view>
#include <vector>

#include "env/table/table.h"
#include "tests/support/rooms.h"
#include "tests/support/script.h"

namespace zimo {

inline constexpr std::string_view kWaitsOnEast = "123456789m 123p E";
// It wins 15 zui with that tile.
inline constexpr std::string_view kWaitsOn8s = "123456m 99m 234p 67s";

inline Table After(std::string_view rules, const WallPlan& plan,
                   std::string_view script,
                   std::vector<Payment>* log = nullptr) {
  Table table(RoomOf(rules), BuildDeal(RoomOf(rules), plan), log);
  Play(table, script);
  return table;
}

}  // namespace zimo

#endif  // ZIMO_TESTS_ENV_TABLE_SCRIPTED_HANDS_H_
