// Values a win by the room's scoring family.

#ifndef ZIMO_ENV_SCORING_SCORER_H_
#define ZIMO_ENV_SCORING_SCORER_H_

#include "env/room.h"
#include "env/scoring/win.h"
#include "env/tile.h"

namespace zimo {

// The best reading's value: per payer, before bonus tiles, dealer effects and
// base points.
Score ScoreWin(const Room& room, const Win& win);

// A quick lower bound for look-ahead, exact unless the hand has more than
// `most_readings` readings. `waits` are all the kinds that win the hand.
int EstimateWin(const Room& room, const Win& win, KindSet waits,
                int most_readings);

}  // namespace zimo

#endif  // ZIMO_ENV_SCORING_SCORER_H_
