// What the policy is trained to do. Each loss takes a logit for every choice of
// a minibatch, and is summed over its decisions.

#ifndef ZIMO_TRAINING_TORCH_POLICY_LOSS_H_
#define ZIMO_TRAINING_TORCH_POLICY_LOSS_H_

#include "ATen/ATen.h"
#include "training/losses/losses.h"
#include "training/torch/interface.h"
#include "training/torch/tensors.h"

namespace zimo {

struct PolicyTerms {
  // What PPO descends.
  at::Tensor Regularized(const Schedule& schedule) const {
    return loss.sub(entropy, schedule.entropy)
        .add(log_barrier, schedule.log_barrier);
  }

  at::Tensor loss;
  at::Tensor entropy;
  at::Tensor kl;  // From the policy that played. It has no gradient.
  // It grows without limit as any choice's probability nears zero. Only PPO has
  // it.
  at::Tensor log_barrier = {};
};

// A log-softmax over each decision's own choices.
inline at::Tensor LogProbabilities(const at::Tensor& logits,
                                   const BatchView& batch) {
  // Finite, so that an empty slot's gradient is 0 and not NaN.
  constexpr float kEmptySlotLogit = -1e30F;
  const at::Tensor places = ViewAsTensor(batch.places, logits.device());
  return at::full({batch.decisions * batch.places_per_decision},
                  kEmptySlotLogit, logits.options())
      .scatter(0, places, logits)
      .view({-1, batch.places_per_decision})
      .log_softmax(1)
      .view(-1)
      .gather(0, places);
}

// The gain has two parts. The critic's advantage of every choice is free of
// noise, but only as right as the critic. PPO's clipped term, on the TD error
// that the critic did not foresee, corrects it.
inline PolicyTerms PpoTerms(const at::Tensor& logits,
                            const MinibatchView& minibatch,
                            const DeviceNetworks::Settings& settings) {
  using at::Tensor;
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
  const Tensor clipped = ratio.clamp(1 - settings.clip, 1 + settings.clip);
  const Tensor unforeseen =
      at::minimum(ratio * td_errors, clipped * td_errors).sum();
  return {-foreseen.add(unforeseen, settings.surprise_weight),
          -probabilities.dot(log_probabilities),
          (ratio.detach() - 1 - log_ratio.detach()).sum(),
          -log_probabilities.dot(tensor(minibatch.barrier_weights))};
}

// The cross-entropy against the probabilities that were played, which are a
// teacher's.
inline PolicyTerms ImitationTerms(const at::Tensor& logits,
                                  const MinibatchView& minibatch) {
  using at::Tensor;
  const Tensor log_probabilities = LogProbabilities(logits, minibatch.policy);
  const Tensor taught = ViewAsTensor(minibatch.probabilities, logits.device());
  const Tensor loss = -taught.dot(log_probabilities);
  return {loss, -log_probabilities.exp().dot(log_probabilities),
          loss.detach() + at::xlogy(taught, taught).sum()};
}

}  // namespace zimo

#endif  // ZIMO_TRAINING_TORCH_POLICY_LOSS_H_
