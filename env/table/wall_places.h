// Where in a wall a table finds each tile, for those who arrange a wall.

#ifndef ZIMO_ENV_TABLE_WALL_PLACES_H_
#define ZIMO_ENV_TABLE_WALL_PLACES_H_

#include "env/room.h"

namespace zimo {

// The place of a seat's nth tile, from 0. The one after its dealt tiles is its
// first draw, unless a call comes before that.
constexpr int PlaceInWall(int players, int steps_from_dealer, int nth) {
  if (nth < 12) return 4 * (nth / 4 * players + steps_from_dealer) + nth % 4;
  return nth * players + steps_from_dealer;
}

// The top tile of the stack that the dice count to, from the wall's end.
inline int IndicatorPlace(const Room& room, int jing_roll) {
  return room.wall_size() - TilesSetAside(room.rules()) - (2 * jing_roll - 1);
}

// Whether more than half of the tiles that the deal left are still there.
inline bool IsEarly(const Room& room, int tiles_left) {
  return 2 * tiles_left > room.wall_size() - TilesSetAside(room.rules()) -
                              kDealtTiles * room.players();
}

}  // namespace zimo

#endif  // ZIMO_ENV_TABLE_WALL_PLACES_H_
