// Finds the usual size of each input and of a hand's score, from a few hundred
// hands of near-greedy play, so that no scale has to be tuned by hand.

#ifndef ZIMO_TRAINING_NETWORKS_CALIBRATION_H_
#define ZIMO_TRAINING_NETWORKS_CALIBRATION_H_

#include <span>

#include "agents/network/graph.h"
#include "base/status.h"
#include "env/observation/encoder.h"
#include "env/rules/rules.h"
#include "proto/training.pb.h"
#include "training/rollout/look_ahead_row.h"

namespace zimo {

// Fits the mean and scale of each `standardized_linear` layer that reads an
// input's bytes, in `policy` and the built-in `critic`, unless null. Returns
// the points that the critic should count as 1.
StatusOr<double> Calibrate(std::span<const Rules> rooms, const Encoder& encoder,
                           const LookAheadLayout& look_ahead, Network* policy,
                           const proto::TrainConfig& config, Network* critic);

}  // namespace zimo

#endif  // ZIMO_TRAINING_NETWORKS_CALIBRATION_H_
