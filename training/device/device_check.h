// Holds a device's learning to the CPU's, and measures how fast each is.

#ifndef ZIMO_TRAINING_DEVICE_DEVICE_CHECK_H_
#define ZIMO_TRAINING_DEVICE_DEVICE_CHECK_H_

#include <string>

#include "base/status.h"
#include "training/config.h"
#include "training/losses/losses.h"
#include "training/trainer.h"

namespace zimo {

// Rounding differs, and Muon magnifies it from one minibatch to the next.
inline constexpr double kMostGradientDifference = 0.02;

// One update by each learner, from the same start.
struct LearnerComparison {
  Losses on_cpu;
  Losses on_device;
  // As a share of the CPU's gradient, for the network where it is larger.
  double gradient_difference;
};

// With a `device` of "cpu", the device's learner runs there.
StatusOr<LearnerComparison> CompareLearners(
    const TrainConfig& config, const std::string& device,
    const std::string& precision = "float32");

// Decisions a second, over whole updates that take at least `seconds`. One
// update comes before those, as a GPU's first launches are slow.
StatusOr<double> TrainingRate(const TrainConfig& config,
                              Trainer::LearnerMaker make_learner,
                              double seconds);

}  // namespace zimo

#endif  // ZIMO_TRAINING_DEVICE_DEVICE_CHECK_H_
