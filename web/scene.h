// One moment at the table as the page draws it. A scene starts with only what
// every seat can see; a hand appears in it only once it is revealed.
//
//   Scene scene = PublicScene(table);
//   scene.Reveal(table.ViewOf(player));
//   const Json frame = SceneToJson(room, deal, scene);

#ifndef ZIMO_WEB_SCENE_H_
#define ZIMO_WEB_SCENE_H_

#include <array>
#include <optional>

#include "base/json_fwd.h"
#include "env/room.h"
#include "env/table/deal.h"
#include "env/table/table.h"
#include "env/view/public_state.h"
#include "env/view/seat_view.h"
#include "web/log_gaps.h"

namespace zimo {

struct Scene {
  struct Side {
    int concealed = 0;  // How many tiles, including one just drawn.
    bool drew = false;
    std::optional<PrivateState> revealed;
  };

  void Reveal(const SeatView& view) {
    sides[view.seat()].revealed = view.own();
  }

  // The moment after the seat in turn discards. A table never rests there
  // unless somebody could claim, which is a secret.
  Scene AfterDiscard(Tile tile) const;
  // The moment before the dealer's first draw, with which a table starts.
  Scene BeforeFirstDraw() const;

  PublicState table;
  LogGaps gaps;
  std::optional<Scores> scores;  // None if the gaps hide them.
  std::optional<Seat> turn;      // Nobody's once the hand is over.
  std::array<Side, kMaxPlayers> sides;
};

// While a tile is on offer, the turn stays with the seat that offered it.
Scene PublicScene(const Table& table);
Scene OpenScene(const Table& table, const LogGaps& gaps = {});

// Reads the dice of `deal`, and never its tiles.
Json SceneToJson(const Room& room, const Deal& deal, const Scene& scene);

}  // namespace zimo

#endif  // ZIMO_WEB_SCENE_H_
