// The losses of terms.h on a CPU.

#ifndef ZIMO_TRAINING_LOSSES_LOSS_GRADIENTS_H_
#define ZIMO_TRAINING_LOSSES_LOSS_GRADIENTS_H_

#include <span>

#include "training/losses/losses.h"
#include "training/losses/minibatch.h"

namespace zimo {

// Each replaces a network's outputs with the derivative of its loss by each.
Losses DifferentiatePolicyLoss(const Minibatch& minibatch,
                               const Objective& objective,
                               std::span<float> outputs);
Losses DifferentiateValueLoss(const Minibatch& minibatch,
                              std::span<float> values);

}  // namespace zimo

#endif  // ZIMO_TRAINING_LOSSES_LOSS_GRADIENTS_H_
