// The losses of torch/policy_loss.h and the critic's, with their derivatives
// worked out on paper. On a CPU that is far cheaper than recording a dozen
// small operations for autograd.

#ifndef ZIMO_TRAINING_LOSSES_LOSS_GRADIENTS_H_
#define ZIMO_TRAINING_LOSSES_LOSS_GRADIENTS_H_

#include <span>

#include "proto/training.pb.h"
#include "training/losses/losses.h"
#include "training/losses/minibatch.h"

namespace zimo {

// Each replaces a network's outputs with the derivative of its loss by each.
// PPO's loss includes the schedule's entropy bonus and log barrier.
Losses DifferentiatePolicyLoss(const Minibatch& minibatch,
                               const proto::PpoConfig& config,
                               const Schedule& schedule,
                               std::span<float> logits);
Losses DifferentiateValueLoss(const Minibatch& minibatch,
                              std::span<float> values);

}  // namespace zimo

#endif  // ZIMO_TRAINING_LOSSES_LOSS_GRADIENTS_H_
