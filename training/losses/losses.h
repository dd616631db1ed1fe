// What an update is asked to minimize, and how it fared.

#ifndef ZIMO_TRAINING_LOSSES_LOSSES_H_
#define ZIMO_TRAINING_LOSSES_LOSSES_H_

#include <array>
#include <cstdint>

#include "agents/network/graph.h"

namespace zimo {

enum class NetworkRole : std::uint8_t { kPolicy, kCritic };

// What an update trains the policy on. The critic always learns.
enum class PolicyLoss : std::uint8_t { kNone, kImitation, kPpo };

// The losses of terms.h with their weights, as they stand for one update.
struct Objective {
  PolicyLoss policy_loss = PolicyLoss::kPpo;
  double policy_learning_rate = 0;
  double critic_learning_rate = 0;
  float clip = 0;
  float td_error_weight = 0;
  float entropy_weight = 0;
  float log_barrier_weight = 0;
  // What advantages and TD errors are multiplied by, to be about 1 in size.
  float advantage_scale = 1;
  // Taken from a choice's advantage for each tile that it leaves the hand
  // further from a win than the best choice does.
  float reward_shaping = 0;
  std::array<float, kHeads> head_weights = {};
  // A points head gives points, and its errors are counted in this many.
  float points_per_unit = 1;
};

struct Losses {
  Losses& operator+=(const Losses& other) {
    decisions += other.decisions;
    learnable += other.learnable;
    policy += other.policy;
    value += other.value;
    entropy += other.entropy;
    kl += other.kl;
    clipped += other.clipped;
    for (int head = 0; head < kHeads; ++head) heads[head] += other.heads[head];
    minibatches += other.minibatches;
    policy_gradient_norm += other.policy_gradient_norm;
    critic_gradient_norm += other.critic_gradient_norm;
    return *this;
  }

  // Sums over decisions.
  double decisions = 0;
  double learnable = 0;  // Those with more than one choice in the shortlist.
  double policy = 0;
  double value = 0;
  double entropy = 0;
  double kl = 0;
  double clipped = 0;
  std::array<double, kHeads> heads = {};

  // Sums over minibatches. The norms are those before clipping.
  double minibatches = 0;
  double policy_gradient_norm = 0;
  double critic_gradient_norm = 0;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_LOSSES_LOSSES_H_
