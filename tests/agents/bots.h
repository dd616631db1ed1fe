// Bots and positions for the agents' tests.

#ifndef ZIMO_TESTS_AGENTS_BOTS_H_
#define ZIMO_TESTS_AGENTS_BOTS_H_

#include <string>
#include <string_view>

#include "agents/roster.h"
#include "base/json.h"
#include "tests/support/must.h"
#include "tests/support/rooms.h"

namespace zimo {

inline BotFile ShippedFile(std::string_view preset) {
  return Must(FindBotFile("pretrained", RoomOf(preset).rules()));
}

// Seat 1 has drawn in a `ningdu` hand, but for the given fields.
inline Json RequestWith(std::string_view fields) {
  Json request = Must(ParseJson(R"({"rules": "ningdu", "seat": 1,
      "tiles_left": 40, "hand": "123m 456m 789p 55s 67s E",
      "seats": [{"discards": "N"}, {"discards": "W"}, {}, {}]})"));
  request.update(Must(ParseJson(Cat("{", fields, "}"))));
  return request;
}

// The fields for seat 0's discard on offer.
inline std::string Offering(std::string_view tile) {
  return Cat(R"("seats": [{"discards": ")", tile, R"("}, {}, {}, {}], )",
             R"("offer": {"seat": 0, "tile": ")", tile, R"("}, )");
}

}  // namespace zimo

#endif  // ZIMO_TESTS_AGENTS_BOTS_H_
