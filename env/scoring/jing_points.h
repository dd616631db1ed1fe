// Jing (精) points: what the seats collect for the jing they hold.

#ifndef ZIMO_ENV_SCORING_JING_POINTS_H_
#define ZIMO_ENV_SCORING_JING_POINTS_H_

#include <algorithm>
#include <array>

#include "env/rules/rules.h"
#include "env/tile.h"

namespace zimo {

// A seat's plain count, with the surge (冲关) applied.
inline int SurgedJingPoints(const JingPoints& values, int points) {
  return points >= values.surge_from ? points * (points - values.surge_offset)
                                     : points;
}

// From each seat's plain count to what it collects from each other seat.
inline std::array<int, kMaxPlayers> CollectedJingPoints(
    const JingPoints& values, std::array<int, kMaxPlayers> points) {
  const bool sole = std::ranges::count(points, 0) == kMaxPlayers - 1;
  for (int& total : points) {
    total =
        SurgedJingPoints(values, total) * (sole ? values.sole_multiplier : 1);
  }
  return points;
}

}  // namespace zimo

#endif  // ZIMO_ENV_SCORING_JING_POINTS_H_
