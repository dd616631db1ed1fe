// Positions like those that a game server sends, for benchmarks and tests.

#ifndef ZIMO_EVAL_SDK_POSITIONS_H_
#define ZIMO_EVAL_SDK_POSITIONS_H_

#include "agents/greedy.h"
#include "base/random.h"
#include "env/table/table.h"

namespace zimo {

// Calls `visit` with the view of each of `count` decisions. Seats play as
// `greedy` does, but one action in five is random, so some hands are poor.
template <typename Visit>
void VisitPositions(const Room& room, int count, const Visit& visit) {
  Random random(1);
  while (count > 0) {
    Deal deal = ShuffleDeal(room, random);
    deal.dealership = {static_cast<Seat>(random.Below(room.players())),
                       1 + random.Below(3)};
    for (Table table(room, deal); !table.done() && count > 0; --count) {
      visit(table.view());
      table.Apply(random.Below(5) == 0
                      ? table.legal().Sample(random)
                      : GreedyAgent().Decide(table.view(), random));
    }
  }
}

}  // namespace zimo

#endif  // ZIMO_EVAL_SDK_POSITIONS_H_
