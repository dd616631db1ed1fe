#include "training/losses/loss_gradients.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>

namespace zimo {
namespace {

// The policy at one decision.
struct Softmax {
  explicit Softmax(std::span<const float> logits) {
    const float highest = std::ranges::max(logits);
    float total = 0;
    for (std::size_t i = 0; i < logits.size(); ++i) {
      total += probability[i] = std::exp(logits[i] - highest);
    }
    const float log_total = std::log(total);
    for (std::size_t i = 0; i < logits.size(); ++i) {
      probability[i] /= total;
      log_probability[i] = logits[i] - highest - log_total;
      entropy -= probability[i] * log_probability[i];
    }
  }

  std::array<float, kMaxChoices> probability;
  std::array<float, kMaxChoices> log_probability;
  float entropy = 0;
};

void DifferentiateImitation(const Softmax& policy, const float* taught,
                            std::span<float> gradient, Losses& losses) {
  for (std::size_t i = 0; i < gradient.size(); ++i) {
    gradient[i] = policy.probability[i] - taught[i];
    if (taught[i] == 0) continue;
    losses.policy -= taught[i] * policy.log_probability[i];
    losses.kl += taught[i] * (std::log(taught[i]) - policy.log_probability[i]);
  }
}

void DifferentiatePpo(const Softmax& policy, const Minibatch& minibatch,
                      std::int64_t decision, const proto::PpoConfig& config,
                      const Schedule& schedule, std::span<float> gradient,
                      Losses& losses) {
  const std::int64_t first = minibatch.policy.FirstChoice(decision);
  const float* advantages = &minibatch.advantages[first];
  const float foreseen =
      std::inner_product(advantages, advantages + gradient.size(),
                         policy.probability.begin(), 0.F);

  const std::int64_t chosen = minibatch.chosen[decision] - first;
  const float ratio =
      policy.probability[chosen] / minibatch.probabilities[first + chosen];
  const auto clip = static_cast<float>(config.clip());
  const float td_error = static_cast<float>(config.surprise_weight()) *
                         minibatch.td_errors[decision];
  const float unclipped = ratio * td_error;
  const float clipped = std::clamp(ratio, 1 - clip, 1 + clip) * td_error;
  // Where the clipped term is the lesser, the policy does not affect it.
  const float pull = unclipped <= clipped ? unclipped : 0;

  const auto entropy_bonus = static_cast<float>(schedule.entropy);
  for (std::size_t i = 0; i < gradient.size(); ++i) {
    gradient[i] =
        policy.probability[i] *
        (foreseen - advantages[i] + pull +
         entropy_bonus * (policy.log_probability[i] + policy.entropy));
  }
  gradient[chosen] -= pull;
  if (const float even = minibatch.barrier_weights[first]; even > 0) {
    for (std::size_t i = 0; i < gradient.size(); ++i) {
      gradient[i] += static_cast<float>(schedule.log_barrier) *
                     (policy.probability[i] - even);
    }
  }
  losses.policy -= foreseen + std::min(unclipped, clipped);
  losses.kl += ratio - 1 - policy.log_probability[chosen] +
               std::log(minibatch.probabilities[first + chosen]);
}

}  // namespace

Losses DifferentiatePolicyLoss(const Minibatch& minibatch,
                               const proto::PpoConfig& config,
                               const Schedule& schedule,
                               std::span<float> logits) {
  const Batch& batch = minibatch.policy;
  Losses losses = {.learnable = static_cast<double>(batch.decisions())};
  for (std::int64_t decision = 0; decision < batch.decisions(); ++decision) {
    const std::int64_t first = batch.FirstChoice(decision);
    const std::span<float> own =
        logits.subspan(first, batch.FirstChoice(decision + 1) - first);
    const Softmax policy(own);
    losses.entropy += policy.entropy;
    if (schedule.policy_loss == PolicyLoss::kImitation) {
      DifferentiateImitation(policy, &minibatch.probabilities[first], own,
                             losses);
    } else {
      DifferentiatePpo(policy, minibatch, decision, config, schedule, own,
                       losses);
    }
  }
  return losses;
}

Losses DifferentiateValueLoss(const Minibatch& minibatch,
                              std::span<float> values) {
  Losses losses = {.decisions = static_cast<double>(values.size())};
  for (std::size_t i = 0; i < values.size(); ++i) {
    const float error = values[i] - minibatch.returns[i];
    losses.value += error * error;
    values[i] = 2 * error;
  }
  return losses;
}

}  // namespace zimo
