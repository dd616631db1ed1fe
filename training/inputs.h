// Turns what the environment writes into what the network reads.

#ifndef ZIMO_TRAINING_INPUTS_H_
#define ZIMO_TRAINING_INPUTS_H_

#include <algorithm>
#include <span>

#include "env/observation/features.h"
#include "env/rules/rules.h"
#include "env/vector/critic.h"
#include "training/batch.h"

namespace zimo {

inline std::span<const ChoiceFeatures> ChoicesOf(const Features& features) {
  const auto* end = std::ranges::find(features.actions, Features::kNoAction);
  return std::span(features.choices).first(end - features.actions.begin());
}

// `hidden` may be null.
inline StateInputs StateOf(const Features& features,
                           const CriticInputs* hidden) {
  StateInputs state = {};
  state.context = features.context;
  if (hidden != nullptr) {
    state.hidden_hands = hidden->outlooks;
    state.bonus_hits = hidden->bonus_hits;
  }
  return state;
}

// Rewards are divided by this, so that rich rooms do not drown out the others.
// Within a room it is a constant, so expected points are still what is
// maximized.
inline float StakeOf(const Rules& rules) {
  const float expected_hits = static_cast<float>(rules.bonus_tiles) / 4;
  return static_cast<float>(rules.base_points) * (1 + expected_hits);
}

}  // namespace zimo

#endif  // ZIMO_TRAINING_INPUTS_H_
