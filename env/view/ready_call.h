// When a seat may declare that it is ready (报听), and what that leaves it.

#ifndef ZIMO_ENV_VIEW_READY_CALL_H_
#define ZIMO_ENV_VIEW_READY_CALL_H_

#include "env/action.h"
#include "env/tile.h"
#include "env/view/seat_view.h"

namespace zimo {

// For a seat that is due to draw: whether its hand is one that may be declared.
bool MayDeclareAsItIs(const SeatView& view);

// For one that is due to discard: the discards that leave such a hand.
KindSet DiscardsThatDeclare(const SeatView& view);

// Those of `kinds` that a seat which has declared may still make a kong of.
KindSet KongsAfterDeclaring(const SeatView& view, KindSet kinds);

}  // namespace zimo

#endif  // ZIMO_ENV_VIEW_READY_CALL_H_
