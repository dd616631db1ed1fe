// How near each seat is to winning, and for how much. It is hidden from the
// other seats, so only the critic and the luck of the draw read it.

#ifndef ZIMO_ENV_CRITIC_PROSPECTS_H_
#define ZIMO_ENV_CRITIC_PROSPECTS_H_

#include <array>

#include "env/hand/outlook.h"
#include "env/table/table.h"

namespace zimo {

// Of a hand that is waiting for its next tile. A seat that is out has none.
struct Prospect {
  TileBag tiles;
  Outlook outlook;
  KindSet waits = 0;
  KindSet callable = 0;  // What its state and void suit let it meld.
  int wilds = 0;
  // Means over the waits.
  float self_draw_value = 0;
  float discard_value = 0;
  float robbing_value = 0;
};

// Remembers one table's last hands, since a step changes at most one.
class Prospects {
 public:
  // The seat's hand without a tile just drawn. The seat must not be one that
  // has called and is yet to discard.
  const Prospect& Of(const Table& table, Seat seat);

 private:
  struct Known {
    const Room* room = nullptr;
    KindSet wild_kinds = 0;
    KindSet void_kinds = 0;
    SeatState state = SeatState::kPlaying;
    Melds melds;
    Prospect prospect;
  };

  std::array<Known, kMaxPlayers> known_;
};

// The tiles that are in the wall, but for the upper indicator.
TileBag FaceDownTiles(const Table& table);

}  // namespace zimo

#endif  // ZIMO_ENV_CRITIC_PROSPECTS_H_
