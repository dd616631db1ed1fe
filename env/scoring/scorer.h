// Values a win by the room's scoring family.

#ifndef ZIMO_ENV_SCORING_SCORER_H_
#define ZIMO_ENV_SCORING_SCORER_H_

#include "env/room.h"
#include "env/scoring/win.h"
#include "env/tile.h"

namespace zimo {

// The value of the best reading that passes the room's conditions: per payer,
// before the payment rows, bonus tiles and base points.
Score ScoreWin(const Room& room, const Win& win);

// The same among only the first readings, which bounds the work on a hand that
// is rich in wild tiles.
Score ScoreFirstReadings(const Room& room, const Win& win, int most_readings);

// Whether a score is of a win, and reaches the least that the room asks of one.
inline bool CountsEnough(const Rules& rules, const WinWay& way,
                         const Score& score) {
  return score.wins && score.count >= rules.min_value &&
         (way.self_draw || score.count >= rules.min_claim_value);
}

// For a win that is only looked forward to. Where a seat can declare at any
// turn, it will have done so by then.
inline Win AsIfDeclared(const Rules& rules, Win win) {
  if (rules.ready_call == ReadyCall::kAnyTurn &&
      win.setting.declared == Declared::kNo) {
    win.setting.declared = Declared::kInPlay;
  }
  return win;
}

// A quick lower bound for look-ahead, exact unless the hand has more than
// `most_readings` readings. `waits` are all the kinds that win the hand. It is
// 0 for a win that counts too little.
int EstimateWin(const Room& room, const Win& win, KindSet waits,
                int most_readings);

}  // namespace zimo

#endif  // ZIMO_ENV_SCORING_SCORER_H_
