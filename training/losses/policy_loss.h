// What the policy is trained to do. Each loss takes a logit for every choice of
// a minibatch, and is summed over its decisions.

#ifndef ZIMO_TRAINING_LOSSES_POLICY_LOSS_H_
#define ZIMO_TRAINING_LOSSES_POLICY_LOSS_H_

#include "proto/training.pb.h"
#include "torch/types.h"
#include "training/losses/losses.h"
#include "training/losses/minibatch.h"
#include "training/networks/tensors.h"

namespace zimo {

struct PolicyTerms {
  // What PPO descends.
  torch::Tensor Regularized(const Schedule& schedule) const {
    return loss.sub(entropy, schedule.entropy)
        .add(log_barrier, schedule.log_barrier);
  }

  torch::Tensor loss;
  torch::Tensor entropy;
  torch::Tensor kl;  // From the policy that played. It has no gradient.
  // It grows without limit as any choice's probability nears zero. Only PPO has
  // it.
  torch::Tensor log_barrier = {};
};

// A log-softmax over each decision's own choices.
inline torch::Tensor LogProbabilities(const torch::Tensor& logits,
                                      const Batch& batch) {
  // Finite, so that an empty slot's gradient is 0 and not NaN.
  constexpr float kEmptySlotLogit = -1e30F;
  const torch::Tensor places = ViewAsTensor(batch.places(), logits.device());
  return torch::full({batch.decisions() * kMaxChoices}, kEmptySlotLogit,
                     logits.options())
      .scatter(0, places, logits)
      .view({-1, kMaxChoices})
      .log_softmax(1)
      .view(-1)
      .gather(0, places);
}

// The gain has two parts. The critic's advantage of every choice is free of
// noise, but only as right as the critic. PPO's clipped term, on the TD error
// that the critic did not foresee, corrects it.
inline PolicyTerms PpoTerms(const torch::Tensor& logits,
                            const Minibatch& minibatch,
                            const proto::PpoConfig& config) {
  using torch::Tensor;
  const auto tensor = [&](const auto& array) {
    return ViewAsTensor(array, logits.device());
  };
  const Tensor log_probabilities = LogProbabilities(logits, minibatch.policy);
  const Tensor probabilities = log_probabilities.exp();
  const Tensor foreseen = probabilities.dot(tensor(minibatch.advantages));

  const Tensor chosen = tensor(minibatch.chosen);
  const Tensor log_ratio =
      log_probabilities.gather(0, chosen) -
      tensor(minibatch.probabilities).gather(0, chosen).log();
  const Tensor ratio = log_ratio.exp();
  const Tensor td_errors = tensor(minibatch.td_errors);
  const Tensor clipped = ratio.clamp(1 - config.clip(), 1 + config.clip());
  const Tensor unforeseen =
      torch::minimum(ratio * td_errors, clipped * td_errors).sum();
  return {-foreseen.add(unforeseen, config.surprise_weight()),
          -probabilities.dot(log_probabilities),
          (ratio.detach() - 1 - log_ratio.detach()).sum(),
          -log_probabilities.dot(tensor(minibatch.barrier_weights))};
}

// The cross-entropy against the probabilities that were played, which are a
// teacher's.
inline PolicyTerms ImitationTerms(const torch::Tensor& logits,
                                  const Minibatch& minibatch) {
  using torch::Tensor;
  const Tensor log_probabilities = LogProbabilities(logits, minibatch.policy);
  const Tensor taught = ViewAsTensor(minibatch.probabilities, logits.device());
  const Tensor loss = -taught.dot(log_probabilities);
  return {loss, -log_probabilities.exp().dot(log_probabilities),
          loss.detach() + torch::xlogy(taught, taught).sum()};
}

}  // namespace zimo

#endif  // ZIMO_TRAINING_LOSSES_POLICY_LOSS_H_
