// Where the undrawn tiles stand on a real table. It follows from the dice and
// the public state alone.

#ifndef ZIMO_WEB_WALL_LAYOUT_H_
#define ZIMO_WEB_WALL_LAYOUT_H_

#include <array>
#include <optional>
#include <vector>

#include "env/room.h"
#include "env/table/deal.h"
#include "env/view/public_state.h"

namespace zimo {

struct WallLayout {
  struct Place {
    int side = 0;
    int stack = 0;
  };

  // Tiles in each stack, from each side's right end. There are four sides
  // however many play; with four players they are numbered as the seats are.
  std::array<std::vector<int>, kMaxPlayers> heights;
  std::optional<Place> indicator;  // Until it is drawn.
};

// Without dice, the wall is opened at the right end of the dealer's side.
WallLayout LayOutWall(const Room& room, const Deal& deal,
                      const PublicState& table);

}  // namespace zimo

#endif  // ZIMO_WEB_WALL_LAYOUT_H_
