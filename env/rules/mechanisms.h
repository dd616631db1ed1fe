// The mechanisms that a room uses, as words. A general bot lists those that it
// has learnt, and so can tell which part of a new room it has never met.

#ifndef ZIMO_ENV_RULES_MECHANISMS_H_
#define ZIMO_ENV_RULES_MECHANISMS_H_

#include <string>
#include <vector>

#include "env/rules/rules.h"

namespace zimo {

// Sorted. A rule that is not at its default gives its name, with its value
// unless that is an amount or a list of tiles: `chow=true`, `players=3`,
// `dead_tiles`. Rows give the words that they read or count, as in `test
// straight` and `settlement per best_wait`. What cannot change the best choice,
// such as the dice, gives nothing.
std::vector<std::string> MechanismsOf(const Rules& rules);

}  // namespace zimo

#endif  // ZIMO_ENV_RULES_MECHANISMS_H_
