// Generalized advantage estimation (GAE) for a rollout of a VectorEnv.
//
// A table's steps belong to several seats, so the step after a decision is
// seldom that seat's next. Each seat's decisions in one hand form a chain of
// their own, and a decision earns all that its seat is paid until the next.

#ifndef ZIMO_ENV_VECTOR_ADVANTAGES_H_
#define ZIMO_ENV_VECTOR_ADVANTAGES_H_

#include <algorithm>
#include <cstdint>
#include <span>

#include "base/status.h"

namespace zimo {

struct RolloutSteps {
  int tables = 0;
  // [steps, tables]: who decided, and the value of that seat's position.
  std::span<const std::int32_t> seats;
  std::span<const float> values;
  // What the step that played the decision wrote.
  std::span<const float> rewards;       // [steps, tables, 4]
  std::span<const std::uint8_t> dones;  // [steps, tables]
  // [tables], or both empty: the decision that follows the last step.
  std::span<const std::int32_t> last_seats = {};
  std::span<const float> last_values = {};
};

// Near a rollout's end, a decision's result is known only if it came at once,
// as dealing in does. Learning from those would overweigh quick results. So the
// last steps only give values to the decisions before them. A seat nearly
// always has its next turn within six.
constexpr int StepsThatOnlyBootstrap(int steps) {
  return std::min(6, steps / 4);
}

// Each applies once for each of a seat's own decisions.
struct Discounts {
  float gamma = 1;
  float lambda = 0.95F;
};

// Each is [steps, tables].
struct AdvantageBuffers {
  std::span<float> advantages;
  std::span<float> returns;  // The advantage plus the value.
  // 0 in the steps that only bootstrap, and wherever else the rollout stops
  // before both the seat's next decision and the hand's end. Such a decision
  // has advantage 0, and only lends its value to the ones before it.
  std::span<std::uint8_t> valid;
};

Status EstimateAdvantages(const RolloutSteps& rollout, Discounts discounts,
                          const AdvantageBuffers& out);

}  // namespace zimo

#endif  // ZIMO_ENV_VECTOR_ADVANTAGES_H_
