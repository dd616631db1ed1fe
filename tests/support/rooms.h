// The rooms that tests play in. Those given by reference or pointer live as
// long as the program.

#ifndef ZIMO_TESTS_SUPPORT_ROOMS_H_
#define ZIMO_TESTS_SUPPORT_ROOMS_H_

#include <string_view>
#include <vector>

#include "base/random.h"
#include "env/room.h"

namespace zimo {

// From a preset string or a rules object's JSON.
const Room& RoomOf(std::string_view rules);

// Every mix of one preset's options that differs in play.
std::vector<const Room*> RoomsOfPreset(std::string_view preset);

// The flow of Chinese Official, with a few patterns in place of its 81.
inline constexpr std::string_view kPrivateWallsRoom = R"({
  "preset": "shaanxi", "chow": true, "private_walls": true, "round_winds": true,
  "last_discard_calls": false, "hidden_kongs": true, "knitted": true, "thirteen_orphans": true,
  "dealer_doubles": false, "self_draw_multiplier": 1, "combine": "sum", "all_pay": true,
  "kong_payments": {"direct": 0, "concealed": 0, "added": 0},
  "patterns": [{"name": "win", "value": 1}, {"name": "last_copy", "when": "last_copy", "value": 4},
               {"name": "last", "when": "last_tile", "value": 8},
               {"name": "round_wind", "when": "round_wind_triplet", "value": 2},
               {"name": "seat_wind", "when": "seat_wind_triplet", "value": 2},
               {"name": "knitted", "when": "knitted or knitted_straight", "value": 12}],
  "payments": [{"name": "bystander", "when": "not self_draw and not payer.fed", "times": 0},
               {"name": "everyone", "plus": 8}]})";

// Rules that combine features as no preset does.
std::vector<const Room*> CustomRooms();

// The rooms of every preset, and then the custom ones.
std::vector<const Room*> EveryRoom();

// A preset with as many random changes as leave it playable.
Room RandomRoom(Random& random);

}  // namespace zimo

#endif  // ZIMO_TESTS_SUPPORT_ROOMS_H_
