// Lists the complete hands that a goal can become, nearest a win where the
// room's own scorer has to be asked. It places one group after another, from
// the lowest tile up, and gives up as soon as the suit tables say that the rest
// would need too many new tiles.

#ifndef ZIMO_ENV_LOOK_AHEAD_COMPLETIONS_H_
#define ZIMO_ENV_LOOK_AHEAD_COMPLETIONS_H_

#include <functional>

#include "base/small_vector.h"
#include "env/look_ahead/goals.h"
#include "env/room.h"
#include "env/routes/route.h"

namespace zimo {

struct Completion {
  TileBag used;  // The natural tiles in hand that it keeps.
  // What it has besides, each to be drawn or stood for by a wild tile.
  SmallVector<Tile, kDealtTiles + 1> gaps;
};

// Visits those with at most `most_gaps`, some more than once. Each step takes
// one from `work`, which the visitor may lower too; it stops when none is left.
// For sets and for seven pairs. Pass a std::ref.
void ForEachCompletion(const Room& room, const Route& route,
                       const RouteGoal& goal, int most_gaps, int& work,
                       const std::function<void(const Completion&)>& visit);

}  // namespace zimo

#endif  // ZIMO_ENV_LOOK_AHEAD_COMPLETIONS_H_
