// Hands set up and played by script.
//
//   Table table(room, BuildDeal(room, {.hands = {"5m", "55m"}}));
//   Play(table, "0: discard 5m, 1: pung 5m");

#ifndef ZIMO_TESTS_SUPPORT_SCRIPT_H_
#define ZIMO_TESTS_SUPPORT_SCRIPT_H_

#include <array>
#include <string_view>

#include "env/room.h"
#include "env/table/deal.h"
#include "env/table/table.h"

namespace zimo {

// The tiles that matter. The rest are scattered over the other places, with
// any jing among them kept to the wall's end.
struct WallPlan {
  std::array<std::string_view, kMaxPlayers> hands = {};  // By seat; up to 13.
  std::string_view draws = {};     // From the dealer's 14th tile on.
  std::string_view from_end = {};  // From the last drawable tile backward.
  std::string_view bonus = {};
  std::string_view indicator = {};
  std::string_view lower_indicator = {};
  int jing_roll = 6;
  Dealership dealership = {};
};

Deal BuildDeal(const Room& room, const WallPlan& plan);

// Plays "seat: action, ...". Seats that are asked about a tile or a ready call
// in between pass, and so do those asked after the last action. Throws if an
// action is illegal.
void Play(Table& table, std::string_view script);

// Plays one action with no passing around it.
void PlayOne(Table& table, std::string_view action);

// Each seat discards what it draws and claims nothing, until a seat has drawn
// with `tiles_left` or fewer left, or the hand ends.
void Drift(Table& table, int tiles_left = -1);

}  // namespace zimo

#endif  // ZIMO_TESTS_SUPPORT_SCRIPT_H_
