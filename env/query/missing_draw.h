// Works out what a seat drew when its snapshot does not say, or asks.
//
// A seat that is to discard either drew one of the tiles in its hand, or has
// just made a chow or pung. Mostly it has the same choices whichever it was.
// But take 123m 456m 55s 678s beside a pung: after a draw that hand has won,
// and after the pung it must discard. A guess would throw the win away.

#ifndef ZIMO_ENV_QUERY_MISSING_DRAW_H_
#define ZIMO_ENV_QUERY_MISSING_DRAW_H_

#include "base/status.h"
#include "env/query/position.h"
#include "env/query/snapshot.h"
#include "env/view/seat_view.h"

namespace zimo {

// `view` is the snapshot's, on the seat's own turn and with no drawn tile.
// Gives kNoTile for a call, and an error if the answer to `question` depends on
// what happened. Allocates only then.
StatusOr<Tile> InferDrawn(const SeatView& view, const Snapshot& snapshot,
                          Question question);

}  // namespace zimo

#endif  // ZIMO_ENV_QUERY_MISSING_DRAW_H_
