#ifndef ZIMO_ENV_TABLE_TABLE_IN_PLAY_H_
#define ZIMO_ENV_TABLE_TABLE_IN_PLAY_H_

#include <cstdint>
#include <memory>
#include <span>

#include "base/random.h"
#include "env/action.h"
#include "env/table/match.h"
#include "env/table/table.h"

namespace zimo {

// A table, with its place in the stream of deals.
struct TableInPlay {
  TableInPlay(const Table& dealt, HandAddress at)
      : address(at), random(StreamSeed(at.seed, at.table)), table(dealt) {}

  bool HasBeenAsked(Seat seat) const { return ((asked >> seat) & 1) != 0; }
  // Plays the answer of the seat to act.
  void Answer(Action action) {
    asked |= 1U << table.seat_to_act();
    table.Apply(action);
  }
  void StartHand(const Room& room, const Deal& deal) {
    std::construct_at(&table, room, deal);
    reported = {};
    asked = 0;
  }

  HandAddress address;
  Random random;
  // The scores at the last step. Zeros until the hand's first.
  Scores reported = {};
  unsigned asked = 0;  // A bit for each seat that has answered in this hand.
  Table table;
};

// Plays an answer at each of the first tables, with the usual turn compiled
// into one loop. Those after them are only for `prefetch`, which pays when
// tables outgrow the cache.
void AnswerEach(std::span<TableInPlay> tables,
                std::span<const std::int32_t> actions, bool prefetch);

}  // namespace zimo

#endif  // ZIMO_ENV_TABLE_TABLE_IN_PLAY_H_
