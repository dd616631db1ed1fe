// A quantity for each coming round. Entry t is its value just after the seat's
// discard t rounds from now, if the hand is still going.

#ifndef ZIMO_AGENTS_PLANNER_CURVE_H_
#define ZIMO_AGENTS_PLANNER_CURVE_H_

#include <algorithm>
#include <array>

namespace zimo::planner {

// Few hands last longer, even with two players.
inline constexpr int kRounds = 20;

using Curve = std::array<float, kRounds>;

inline void RaiseTo(Curve& curve, const Curve& other) {
  for (int t = 0; t < kRounds; ++t) curve[t] = std::max(curve[t], other[t]);
}

// The chance that something comes at all, per time it is expected to come:
// close to (1 - exp(-x)) / x, and the same on every platform.
inline float Saturation(float expected) {
  return 1 / (1 + expected * (0.5F + 0.07F * expected));
}

}  // namespace zimo::planner

#endif  // ZIMO_AGENTS_PLANNER_CURVE_H_
