// A table draws tiles by itself as it plays on. A log lists each draw, so
// writing one and checking one both have to see them.

#ifndef ZIMO_LOGS_DRAWS_H_
#define ZIMO_LOGS_DRAWS_H_

#include <cstddef>
#include <span>

#include "base/small_vector.h"
#include "env/table/table.h"
#include "logs/log.h"

namespace zimo {

// More than one only in the sea zone, where a seat may have nothing to decide.
using Draws = SmallVector<LogEvent, kMaxPlayers + 1>;

// Table::Apply, giving the draws that followed.
inline Draws ApplyAndSeeDraws(Table& table, Action action) {
  const Room& room = table.room();
  const std::span<const Tile> wall = table.undrawn();
  const std::size_t before = wall.size() + table.held_back().size();
  const Offer offer = table.public_state().offer;
  const Seat last = offer.tile == kNoTile ? table.seat_to_act() : offer.seat;
  table.Apply(action);

  Draws draws;
  const auto count = static_cast<int>(before - table.undrawn().size() -
                                      table.held_back().size());
  if (count == 1 && table.public_state().phase == Phase::kTurn) {
    draws.push_back({table.seat_to_act(), table.view().own().drawn});
    return draws;
  }
  for (int nth = 0; nth < count; ++nth) {
    draws.push_back({room.SeatAfter(last, nth + 1), wall[nth]});
  }
  return draws;
}

}  // namespace zimo

#endif  // ZIMO_LOGS_DRAWS_H_
