// What one step of the optimizer learns from.

#ifndef ZIMO_TRAINING_LOSSES_MINIBATCH_H_
#define ZIMO_TRAINING_LOSSES_MINIBATCH_H_

#include <array>
#include <vector>

#include "training/losses/terms.h"
#include "training/networks/batch.h"

namespace zimo {

// For each number that a head gives. One with a weight of 0 is not learnt.
struct HeadTargets {
  void Add(float truth, float weight) {
    truths.push_back(truth);
    weights.push_back(weight);
  }

  std::vector<float> truths;
  std::vector<float> weights;
};

struct Minibatch {
  void Clear() {
    policy.Clear();
    targets.clear();
    learnable = 0;
    for (HeadTargets& head : heads) {
      head.truths.clear();
      head.weights.clear();
    }
    critic.Clear();
    returns.clear();
  }

  // The decisions that had more than one choice in their shortlist, and the
  // others too if the policy has heads.
  Batch policy = {};
  std::vector<ChoiceTargets<float>> targets = {};  // For each choice.
  int learnable = 0;  // How many had more than one.
  std::array<HeadTargets, kHeads> heads = {};

  // Every decision, with only the choice that was made.
  Batch critic = {};
  std::vector<float> returns = {};
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_LOSSES_MINIBATCH_H_
