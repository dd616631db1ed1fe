// Hands that the referee's tests play from a planned wall and a script.

#ifndef ZIMO_TESTS_ENV_TABLE_SCRIPTED_HANDS_H_
#define ZIMO_TESTS_ENV_TABLE_SCRIPTED_HANDS_H_

#include <string_view>
#include <vector>

#include "base/json.h"
#include "env/query/hand_query_json.h"
#include "env/table/table.h"
#include "tests/support/hands.h"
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

// The answer to a `score` request. `rules` is JSON, and `fields` the rest of
// it.
inline Json Scored(std::string_view rules, std::string_view fields) {
  return Must(AnswerScore(
      Must(ParseJson(Cat(R"({"rules": )", rules, ", ", fields, "}")))));
}

inline bool May(const Table& table, std::string_view action) {
  return table.legal().Has(ActionOf(action));
}

}  // namespace zimo

#endif  // ZIMO_TESTS_ENV_TABLE_SCRIPTED_HANDS_H_
