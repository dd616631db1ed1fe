// Refuses a room that nobody can win, or that has a row which can never apply.
//
// CheckRules sees only what follows from the fields. Whether any hand is both
// "pure_suit" and "suits = 2" is a question about tiles, so this looks for such
// a hand. It is kept apart from CheckRules because it takes longer, and because
// files that were stored with such rules must still open.

#ifndef ZIMO_ENV_SCORING_PLAYABLE_H_
#define ZIMO_ENV_SCORING_PLAYABLE_H_

#include "base/status.h"
#include "env/rules/rules.h"

namespace zimo {

// It takes milliseconds to pass, and a second or two to fail.
Status CheckPlayable(const Rules& rules);

}  // namespace zimo

#endif  // ZIMO_ENV_SCORING_PLAYABLE_H_
