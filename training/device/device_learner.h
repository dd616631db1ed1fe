// Training on a GPU, where a transfer or a wait costs more than a small batch.
//
// device_shard.h plays the rollout. Its inputs stay on the device, so that a
// minibatch is sent as row numbers, and the learning of a whole update waits
// for the device once. The threads gather each minibatch while the last is
// learnt from.

#ifndef ZIMO_TRAINING_DEVICE_DEVICE_LEARNER_H_
#define ZIMO_TRAINING_DEVICE_DEVICE_LEARNER_H_

#include <memory>
#include <string>

#include "base/status.h"
#include "training/learner.h"

namespace zimo {

// Fails for a device that this machine or its PyTorch does not have.
Status CheckDevice(const std::string& device);

// It uses the config's device, which for a check may be the CPU.
StatusOr<std::unique_ptr<Learner>> MakeDeviceLearner(const LearnerSetup& setup);

}  // namespace zimo

#endif  // ZIMO_TRAINING_DEVICE_DEVICE_LEARNER_H_
