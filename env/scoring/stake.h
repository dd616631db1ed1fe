// The scale of a room's payments, for networks that must serve several rooms.

#ifndef ZIMO_ENV_SCORING_STAKE_H_
#define ZIMO_ENV_SCORING_STAKE_H_

#include "env/room.h"
#include "env/rules/rules.h"

namespace zimo {

// How much the base points, the bonus tiles and the flat extras multiply a
// usual win. Training divides rewards by it, so that rich rooms do not drown
// out the others. Within a room it is a constant, so expected points are still
// what is maximized.
//
// With `in_plain_wins` it is each seat's part of what a plain win collects, and
// so follows the room's score values too.
float StakeOf(const Room& room, bool in_plain_wins = false);

// How many times a plain win under `rules` is worth one under `known`: 50 for
// the same game with every value times 50. No option of a preset changes it.
// It is 1 where the two cannot be compared.
float ValueScale(const Rules& rules, const Rules& known);

}  // namespace zimo

#endif  // ZIMO_ENV_SCORING_STAKE_H_
