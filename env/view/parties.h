// Where each seat stands to a win or to the end of a hand. All of it is public,
// so the referee and a seat that weighs a win share it.

#ifndef ZIMO_ENV_VIEW_PARTIES_H_
#define ZIMO_ENV_VIEW_PARTIES_H_

#include <array>
#include <span>

#include "env/room.h"
#include "env/rules/compiled_rows.h"
#include "env/scoring/win_payment.h"
#include "env/view/seat_view.h"

namespace zimo {

// `bonus_tiles` are those that the win turns over.
void DescribeSeats(const Room& room, const PublicState& table,
                   const WinParties& parties, std::span<const Tile> bonus_tiles,
                   FactsBySeat& seats);

// The seat that pays a row in every debtor's place, or nobody.
Seat LiableSeat(const Room& room, const CompiledSettlement& row,
                const FactsBySeat& seats);

// The moment at which tiles are counted, for jing points or a settlement row.
struct Reckoning {
  // The copies of a kind that are the seat's: held, melded, discarded, or just
  // won on.
  int CopiesOwned(const SeatView& owner, Tile kind) const;
  // How many of the things that the row counts are the owner's. `other` is the
  // payment's other seat.
  int Count(const CompiledSettlement& row, const SeatView& owner,
            Seat other) const;
  // What each feeder of the seat's jing pays in place of each other seat. The
  // seat's own jing are taken to have come first.
  std::array<Points, kMaxPlayers> JingLiabilities(const SeatView& owner,
                                                  int points_in_all,
                                                  bool sole) const;

  unsigned winners = 0;  // One bit for each seat that has just won.
  // Whose river holds the tile on offer. That of an added kong is in none.
  Seat river_of_offer = kNobody;
  Tile turned = kNoTile;  // The tile turned over after a win, for its role.
};

}  // namespace zimo

#endif  // ZIMO_ENV_VIEW_PARTIES_H_
