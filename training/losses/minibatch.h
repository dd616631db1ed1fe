// What one step of the optimizer learns from.

#ifndef ZIMO_TRAINING_LOSSES_MINIBATCH_H_
#define ZIMO_TRAINING_LOSSES_MINIBATCH_H_

#include <cstdint>
#include <vector>

#include "training/networks/batch.h"

namespace zimo {

struct Minibatch {
  void Clear() {
    policy.Clear();
    probabilities.clear();
    advantages.clear();
    barrier_weights.clear();
    chosen.clear();
    td_errors.clear();
    critic.Clear();
    returns.clear();
  }

  // The decisions that had more than one choice in their shortlist.
  Batch policy = {};
  // For each choice: how likely it was when played, and its advantage by the
  // critic.
  std::vector<float> probabilities = {};
  std::vector<float> advantages = {};
  // For each choice: its share of the log barrier. They are even, and add up to
  // 1, except at a decision among discards alone, where they are 0.
  std::vector<float> barrier_weights = {};
  // For each decision: the choice made, counting through the whole batch, and
  // its result less the critic's estimate.
  std::vector<std::int64_t> chosen = {};
  std::vector<float> td_errors = {};

  // Every decision, with only the choice that was made.
  Batch critic = {};
  std::vector<float> returns = {};
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_LOSSES_MINIBATCH_H_
