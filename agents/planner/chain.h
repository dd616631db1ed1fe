// One way to finish a hand, as a chain of steps, and the chance of getting to
// its end before the hand does.

#ifndef ZIMO_AGENTS_PLANNER_CHAIN_H_
#define ZIMO_AGENTS_PLANNER_CHAIN_H_

#include <algorithm>
#include <array>
#include <cstdint>

#include "agents/planner/curve.h"
#include "agents/planner/forecast.h"
#include "env/tile.h"

namespace zimo::planner {

// Longer routes are hardly ever finished.
inline constexpr int kMostSteps = 7;

struct Chain {
  // `tiles` is how many unseen tiles make the step. One that can also be
  // called counts for more than one.
  void AddStep(float tiles) {
    const int halves = (static_cast<int>(4 * tiles) + 1) / 2;
    steps = steps << 8 | std::clamp(halves, 1, 255);
  }

  std::uint64_t steps = 0;  // A byte each, in half tiles; the win is lowest.
  KindSet wanted = 0;       // What makes the first step.
  float self_draw_value = 0;
  float discard_value = 0;  // 0 if the route must end in a self-draw.
  // Above 0, its wins are among those of a chain of this value, and so it adds
  // only the difference.
  float value_counted = 0;
  float weight = 1;  // Corrects for what the steps leave out.
};

class ChainOdds {
 public:
  // A wait is discarded this often, relative to being drawn.
  static constexpr float kWaitDiscardRate = 0.8F;

  explicit ChainOdds(const Forecast& forecast) : forecast_(forecast) {}

  // Where a winner wins again, it is the number of wins to expect. Valid until
  // the next call.
  const Curve& Chance(std::uint64_t steps, bool wins_on_discards);

 private:
  static constexpr int kSlotBits = 8;

  const Forecast& forecast_;
  std::array<std::uint64_t, 1 << kSlotBits> keys_ = {};
  std::array<Curve, 1 << kSlotBits> chances_;
};

}  // namespace zimo::planner

#endif  // ZIMO_AGENTS_PLANNER_CHAIN_H_
