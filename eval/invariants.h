// What holds at every table, whatever the rules and however the seats play.
// Each check fails with a message that says what is wrong.

#ifndef ZIMO_EVAL_INVARIANTS_H_
#define ZIMO_EVAL_INVARIANTS_H_

#include <span>

#include "base/status.h"
#include "env/table/ledger.h"
#include "env/table/table.h"

namespace zimo {

// For a live table: the seat to act has the right number of tiles and can play
// its legal discards, and the scores sum to zero. Cheap enough for every step.
Status CheckTurn(const Table& table);

// Each tile of the set is in exactly one place.
Status CheckTiles(const Table& table);

// For a finished table and the log that it kept: the hand really ended, and the
// payments add up to the scores.
Status CheckEnd(const Table& table, std::span<const Payment> payments);

}  // namespace zimo

#endif  // ZIMO_EVAL_INVARIANTS_H_
