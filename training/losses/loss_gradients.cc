#include "training/losses/loss_gradients.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "training/losses/dual.h"
#include "training/losses/terms.h"

namespace zimo {
namespace {

// Each term is differentiated by its own choice's log-probability. The chain
// rule through the log-softmax then gives the derivative by each logit.
Losses DifferentiateDecision(const ChoiceTargets<float>* targets,
                             const Objective& objective,
                             std::span<float> logits) {
  std::array<float, kMaxChoices> probabilities;
  const float highest = std::ranges::max(logits);
  float odds = 0;
  for (std::size_t i = 0; i < logits.size(); ++i) {
    odds += probabilities[i] = std::exp(logits[i] - highest);
  }
  const float log_odds = highest + std::log(odds);

  Losses losses;
  float derivatives = 0;
  for (std::size_t i = 0; i < logits.size(); ++i) {
    const float probability = probabilities[i] /= odds;
    const PolicyTerms<Dual> terms =
        PolicyTermsOf(Dual{probability, probability},
                      Dual{logits[i] - log_odds, 1}, targets[i], objective);
    derivatives += logits[i] = terms.descended.derivative;
    losses.policy += terms.loss.value;
    losses.entropy += terms.entropy.value;
    losses.kl += terms.kl.value;
    losses.clipped += terms.clipped.value;
  }
  for (std::size_t i = 0; i < logits.size(); ++i) {
    logits[i] -= probabilities[i] * derivatives;
  }
  return losses;
}

}  // namespace

Losses DifferentiatePolicyLoss(const Minibatch& minibatch,
                               const Objective& objective,
                               std::span<float> outputs) {
  const Batch& batch = minibatch.policy;
  Losses losses = {.learnable = static_cast<double>(minibatch.learnable)};
  for (std::int64_t decision = 0; decision < batch.decisions(); ++decision) {
    const std::int64_t first = batch.FirstChoice(decision);
    losses += DifferentiateDecision(
        &minibatch.targets[first], objective,
        outputs.subspan(first, batch.FirstChoice(decision + 1) - first));
  }
  auto output = outputs.begin() + batch.choices();
  for (int head = 0; head < kHeads; ++head) {
    const auto& [truths, weights] = minibatch.heads[head];
    for (std::size_t i = 0; i < truths.size(); ++i, ++output) {
      const Dual term =
          HeadTermOf(head, Dual{*output, 1}, truths[i], weights[i]);
      losses.heads[head] += term.value;
      *output = objective.head_weights[head] * term.derivative;
    }
  }
  return losses;
}

Losses DifferentiateValueLoss(const Minibatch& minibatch,
                              std::span<float> values) {
  Losses losses = {.decisions = static_cast<double>(values.size())};
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Dual term = ValueTermOf(Dual{values[i], 1}, minibatch.returns[i]);
    losses.value += term.value;
    values[i] = term.derivative;
  }
  return losses;
}

}  // namespace zimo
