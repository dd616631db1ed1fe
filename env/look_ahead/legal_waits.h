// Asks the room's own scorer about a win that is only looked forward to. It
// comes in no lucky way, and a seat that can declare when it is ready does so
// if it must.

#ifndef ZIMO_ENV_LOOK_AHEAD_LEGAL_WAITS_H_
#define ZIMO_ENV_LOOK_AHEAD_LEGAL_WAITS_H_

#include "env/room.h"
#include "env/scoring/win.h"

namespace zimo {

// Whether a hand could wait on `win.tile` alone, and win on it.
bool MayWinAhead(const Room& room, Win win);

// The kinds, among `candidates`, that `holding.hand` may win on. Its tile and
// way are ignored.
KindSet LegalWaits(const Room& room, Win holding, KindSet candidates);

}  // namespace zimo

#endif  // ZIMO_ENV_LOOK_AHEAD_LEGAL_WAITS_H_
