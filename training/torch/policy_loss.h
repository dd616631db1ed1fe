// The policy's loss of losses/terms.h, on LibTorch's tensors.

#ifndef ZIMO_TRAINING_TORCH_POLICY_LOSS_H_
#define ZIMO_TRAINING_TORCH_POLICY_LOSS_H_

#include <cstdint>
#include <span>

#include "ATen/ATen.h"
#include "training/losses/terms.h"
#include "training/torch/interface.h"
#include "training/torch/parcel.h"

namespace zimo {

// A log-softmax over each decision's own choices.
inline at::Tensor LogProbabilities(const at::Tensor& logits,
                                   const BatchView& batch,
                                   const Delivery& delivery) {
  // Finite, so that an empty slot's gradient is 0 and not NaN.
  constexpr float kEmptySlotLogit = -1e30F;
  const at::Tensor places = delivery.Of(batch.places);
  return at::full({batch.decisions * batch.places_per_decision},
                  kEmptySlotLogit, logits.options())
      .scatter(0, places, logits)
      .view({-1, batch.places_per_decision})
      .log_softmax(1)
      .view(-1)
      .gather(0, places);
}

// A column for each field.
inline ChoiceTargets<at::Tensor> TargetTensors(
    std::span<const ChoiceTargets<float>> targets, const Delivery& delivery) {
  constexpr std::int64_t kFields = sizeof(targets[0]) / sizeof(float);
  const auto* first = reinterpret_cast<const float*>(targets.data());
  const at::Tensor rows =
      delivery.Of(std::span(first, targets.size() * kFields))
          .view({-1, kFields});
  return targets[0].Map(
      [&](const float& field) { return rows.select(1, &field - first); });
}

// Each has an element for every choice. The minibatch must have a decision.
inline PolicyTerms<at::Tensor> PolicyTermsOf(const at::Tensor& logits,
                                             const MinibatchView& minibatch,
                                             const Delivery& delivery,
                                             const Objective& objective) {
  const at::Tensor log_probabilities =
      LogProbabilities(logits, minibatch.policy, delivery);
  return PolicyTermsOf(log_probabilities.exp(), log_probabilities,
                       TargetTensors(minibatch.targets, delivery), objective);
}

}  // namespace zimo

#endif  // ZIMO_TRAINING_TORCH_POLICY_LOSS_H_
