// What a seat will be paid if it wins now, worked out by the rules from its own
// view.

#ifndef ZIMO_ENV_VIEW_WIN_POINTS_H_
#define ZIMO_ENV_VIEW_WIN_POINTS_H_

#include <optional>

#include "env/view/seat_view.h"

namespace zimo {

// All that the seat gains from here to the hand's end, if its win stands. Where
// that hangs on bonus tiles or on other seats' jing, it is the mean over the
// unseen tiles. Kong money that the win sends back or passes on is left out,
// since a snapshot does not say how much was paid.
//
// Nothing if the tiles are no win, or if the room goes on to pay the seat for
// what it cannot know: later play, or other seats' hands. It does not allocate.
std::optional<float> PointsForWin(const SeatView& view);

}  // namespace zimo

#endif  // ZIMO_ENV_VIEW_WIN_POINTS_H_
