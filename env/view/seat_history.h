// What the public state tells of a seat's past, in a room with rare rules.

#ifndef ZIMO_ENV_VIEW_SEAT_HISTORY_H_
#define ZIMO_ENV_VIEW_SEAT_HISTORY_H_

#include "env/room.h"
#include "env/scoring/win.h"
#include "env/tile.h"
#include "env/view/public_state.h"

namespace zimo {

// The tile that a seat claimed for its nth meld; kNoTile if none is known.
Tile ClaimedTile(const PublicState& table, Seat seat, int nth);

// Whether the seat has yet to discard, has claimed nothing, and nobody has won.
bool IsFirstTurn(const Room& room, const PublicState& table, Seat seat);

// Whether the seat after `seat` has no tile to draw.
inline bool IsLastTurn(const Room& room, const PublicState& table, Seat seat) {
  return room.rules().private_walls
             ? table.notes[room.SeatAfter(seat)].wall_left == 0
             : table.tiles_left == 0;
}

// Whose discard the kong on offer is being made from; nobody, unless it is a
// direct kong.
Seat KongFeeder(const Room& room, const PublicState& table);

// How many of the seat's discards have left its river for other seats' melds.
int CountMeldedDiscards(const Room& room, const PublicState& table, Seat seat);

SeatSetting SettingOf(const Room& room, const PublicState& table, Seat seat);

// Adds to the way of the win that `seat` could declare now on `tile`.
void AddRareWays(const Room& room, const PublicState& table, Seat seat,
                 Tile tile, WinWay& way);

}  // namespace zimo

#endif  // ZIMO_ENV_VIEW_SEAT_HISTORY_H_
