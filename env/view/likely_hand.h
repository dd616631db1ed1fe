// Deals a hand that another seat might well hold, given how it has played.
//
// Tiles dealt evenly make a hand as bad as a first deal, and real hands get
// better at every turn. So several hands are dealt, and each is played through
// the seat's turns by a plain model of a player, who keeps what brings a win
// nearer. After each turn the hands that explain it best are copied, and the
// others dropped: a particle filter. It reads only what every seat can see.

#ifndef ZIMO_ENV_VIEW_LIKELY_HAND_H_
#define ZIMO_ENV_VIEW_LIKELY_HAND_H_

#include "base/random.h"
#include "env/tile_bag.h"
#include "env/view/seat_view.h"

namespace zimo {

// `seat` has that seat's melds, and as its tiles only those that it is known to
// hold. `observer` is the seat to act. Gives a hand that is due a draw: those
// tiles, and others from `unseen`.
TileBag DealLikelyHand(const SeatView& seat, Seat observer,
                       const TileBag& unseen, Random& random);

}  // namespace zimo

#endif  // ZIMO_ENV_VIEW_LIKELY_HAND_H_
