// Rooms made up at random, of the sorts that people play: a tile set, calls, a
// way to end the hand, a table of patterns, perhaps a minimum or conditions,
// and payments. The general bot learns from them, and the look-ahead is tested
// on them.

#ifndef ZIMO_EVAL_RANDOM_ROOMS_H_
#define ZIMO_EVAL_RANDOM_ROOMS_H_

#include <cstdint>

#include "env/rules/rules.h"

namespace zimo {

// One in eight mixes of the main mechanisms, such as chows with a wild tile and
// a minimum, is kept out of training, so that a general bot can be tested on
// it.
bool IsHeldOut(const Rules& rules);

// A room to train on. The same seed gives the same rules. Some route to a win
// is open in them, but a row may never apply.
Rules RandomRules(std::uint64_t seed);

// A room to test on, which every command accepts. It may take a few seconds.
Rules HeldOutRules(std::uint64_t seed);

}  // namespace zimo

#endif  // ZIMO_EVAL_RANDOM_ROOMS_H_
