// Every loss, stated once. docs/method.md gives each as an equation.
//
// Each is a sum of one term for each choice, so it is written for a single
// choice, and differentiated automatically. On a GPU, `Number` and `Data` are
// LibTorch tensors with an element for every choice. On a CPU they are a Dual
// and a float, and a built-in network then needs no LibTorch.

#ifndef ZIMO_TRAINING_LOSSES_TERMS_H_
#define ZIMO_TRAINING_LOSSES_TERMS_H_

#include "training/losses/losses.h"

namespace zimo {

// What a rollout says about a choice.
template <typename Data>
struct ChoiceTargets {
  template <typename Function>
  auto Map(const Function& function) const {
    return ChoiceTargets<decltype(function(probability))>{
        function(probability), function(log_probability), function(advantage),
        function(td_error), function(barrier_weight)};
  }

  // When it was played, whether by the policy, a teacher or a log. Above 0.
  Data probability = {};
  Data log_probability = {};
  // By the critic: its value, less the mean over the decision's choices.
  Data advantage = {};
  // Its lambda-return less the critic's value, or 0 if it was not chosen.
  Data td_error = {};
  // One over the number of choices, or 0 at a decision among discards alone.
  Data barrier_weight = {};
};

template <typename Number>
struct PolicyTerms {
  Number descended;
  // These are only reported.
  Number loss;  // Without the entropy bonus and the log barrier.
  Number entropy;
  Number kl;       // Of the policy that played, from today's.
  Number clipped;  // The chance of playing it, if its ratio is clipped.
};

template <typename Number, typename Data>
PolicyTerms<Number> PolicyTermsOf(const Number& probability,
                                  const Number& log_probability,
                                  const ChoiceTargets<Data>& played,
                                  const Objective& objective) {
  const Number entropy = -(probability * log_probability);
  const Number kl =
      -((log_probability - played.log_probability) * played.probability);
  if (objective.policy_loss == PolicyLoss::kImitation) {
    const Number cross_entropy = -(log_probability * played.probability);
    return {cross_entropy, cross_entropy, entropy, kl, probability * 0.0F};
  }

  // The gain has two parts. The critic's advantage of every choice is free of
  // sampling noise, but only as right as the critic. PPO's clipped term, on
  // the TD error of the choice that was made, corrects it.
  const Number ratio = probability / played.probability;
  const Number clamped = ratio.clamp(1 - objective.clip, 1 + objective.clip);
  const Number surrogate =
      (ratio * played.td_error).minimum(clamped * played.td_error);
  const Number loss =
      -(probability * played.advantage + surrogate * objective.td_error_weight);
  const Number log_barrier = -(log_probability * played.barrier_weight);
  return {loss - entropy * objective.entropy_weight +
              log_barrier * objective.log_barrier_weight,
          loss, entropy, kl, ratio.ne(clamped) * played.probability};
}

// By squared error a network learns the mean, however long the tail.
template <typename Number, typename Data>
Number ValueTermOf(const Number& value, const Data& lambda_return) {
  const Number error = value - lambda_return;
  return error * error;
}

// For one of the numbers that a head gives. A wait is a logit, whose loss is
// the binary cross-entropy. Points and counts of tiles are means.
template <typename Number, typename Data>
Number HeadTermOf(int head, const Number& output, const Data& truth,
                  const Data& weight) {
  if (head == kWaitsHead) return (softplus(output) - output * truth) * weight;
  return ValueTermOf(output, truth) * weight;
}

}  // namespace zimo

#endif  // ZIMO_TRAINING_LOSSES_TERMS_H_
