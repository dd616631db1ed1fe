// Decisions packed for the network, with no empty slots. No LibTorch here.

#ifndef ZIMO_TRAINING_BATCH_H_
#define ZIMO_TRAINING_BATCH_H_

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "env/observation/features.h"
#include "env/tile.h"

namespace zimo {

// By seat, counted from the seat to act unless said otherwise.
using SeatValues = std::array<float, kMaxPlayers>;

// The critic reads all of this. The policy reads only the context.
struct StateInputs {
  ContextFeatures context;
  std::array<HandFeatures, kOpponents> hidden_hands;
  std::array<std::uint8_t, kMaxPlayers> bonus_hits;
  std::array<std::uint8_t, kMaxPlayers> played_by_opponent;
  std::array<std::uint8_t, 8> padding;
};
static_assert(sizeof(StateInputs) % 16 == 0);

struct Batch {
  void Clear() {
    states.clear();
    choices.clear();
    places.clear();
  }

  // A decision with no choices is for the critic alone.
  void Add(const StateInputs& state, std::span<const ChoiceFeatures> options) {
    const std::int64_t first = std::ssize(states) * Features::kSlots;
    states.push_back(state);
    choices.insert(choices.end(), options.begin(), options.end());
    for (std::int64_t slot = 0; slot < std::ssize(options); ++slot) {
      places.push_back(first + slot);
    }
  }

  std::vector<StateInputs> states;
  std::vector<ChoiceFeatures> choices;
  // For each choice: its decision x Features::kSlots + its slot.
  std::vector<std::int64_t> places;
};

// What one decision should have led to.
struct Target {
  SeatValues returns;
  float advantage;
  float old_log_probability;
  float slot;       // The one chosen.
  float learnable;  // 1 if the policy had a choice to make, and otherwise 0.
};

struct Predictions {
  std::vector<float> logits;  // One for each choice.
  std::vector<SeatValues> values;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_BATCH_H_
