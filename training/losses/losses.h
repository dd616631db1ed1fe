// What an update is asked to minimize, and how it fared.

#ifndef ZIMO_TRAINING_LOSSES_LOSSES_H_
#define ZIMO_TRAINING_LOSSES_LOSSES_H_

#include <cstdint>

namespace zimo {

// What an update trains the policy on. The critic always learns, by squared
// error, so that it learns the mean however long the tail.
enum class PolicyLoss : std::uint8_t { kNone, kImitation, kPpo };

struct Schedule {
  double learning_rate = 0;
  double entropy = 0;
  double log_barrier = 0;
  PolicyLoss policy_loss = PolicyLoss::kPpo;
  float reward_shaping = 0;  // See Experience::Gather.
};

// Sums over decisions.
struct Losses {
  Losses& operator+=(const Losses& other) {
    decisions += other.decisions;
    learnable += other.learnable;
    policy += other.policy;
    value += other.value;
    entropy += other.entropy;
    kl += other.kl;
    return *this;
  }

  double decisions = 0;
  double learnable = 0;  // Those with more than one choice in the shortlist.
  double policy = 0;
  double value = 0;
  double entropy = 0;
  double kl = 0;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_LOSSES_LOSSES_H_
