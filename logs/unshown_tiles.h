// A log may leave out its bonus tiles or its lower indicator, though they
// change the scores. Its scores are then right only if some such tiles, among
// those that the log does not show, would have given them.

#ifndef ZIMO_LOGS_UNSHOWN_TILES_H_
#define ZIMO_LOGS_UNSHOWN_TILES_H_

#include <algorithm>
#include <span>

#include "env/table/record.h"
#include "env/table/table.h"
#include "logs/rebuilt_wall.h"

namespace zimo {

inline bool HasScores(const Table& table, std::span<const Points> scores) {
  return std::ranges::equal(
      scores, std::span(table.scores()).first(table.room().players()));
}

// Rearranges the `unshown` places of the record's wall so that it gives
// `scores`, if that can be done. `end` is the table after the record.
bool ChooseUnshownTiles(const Table& end, const WallPlaces& unshown,
                        std::span<const Points> scores, Record& record);

}  // namespace zimo

#endif  // ZIMO_LOGS_UNSHOWN_TILES_H_
