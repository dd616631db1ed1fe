// The trained tensors, kept end to end in one list of floats so that summing
// gradients, the optimizer's step and a checkpoint each take one operation.

#ifndef ZIMO_TRAINING_WEIGHTS_H_
#define ZIMO_TRAINING_WEIGHTS_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "agents/bot/safetensors.h"
#include "base/status.h"
#include "proto/checkpoint.pb.h"
#include "proto/training.pb.h"

namespace zimo {

// In stored order: the policy of agents/bot/policy_network.h, then the critic.
enum Weight : std::uint8_t {
  kContextWeight,
  kContextBias,
  kChoiceWeight,
  kMixWeight,
  kMixBias,
  kHiddenWeight,
  kHiddenBias,
  kLogitWeight,
  kCriticWeight,
  kCriticBias,
  kCriticHiddenWeight,
  kCriticHiddenBias,
  kValueWeight,
  kValueBias,
};

struct WeightSpec {
  std::string_view name;
  std::vector<std::int64_t> shape;
  float gain;  // Of the first weights, relative to 1 / sqrt(inputs).
  std::int64_t offset = 0;

  std::int64_t size() const {
    return shape[0] * (shape.size() > 1 ? shape[1] : 1);
  }
};

// Indexed by Weight.
std::vector<WeightSpec> WeightSpecs(const proto::NetworkConfig& network);

// For a state that has been calibrated.
void RandomizeWeights(const proto::NetworkConfig& network, std::uint64_t seed,
                      proto::LearnerState& state);

// Refuses a stored state that does not fit the network.
Status CheckState(const proto::NetworkConfig& network,
                  const proto::LearnerState& state);

// The critic is left behind, so its hidden inputs cannot reach a bot.
FloatTensors ExportPolicy(const proto::NetworkConfig& network,
                          const proto::LearnerState& state);
// The policy's widths must be the network's.
void ImportPolicy(const proto::NetworkConfig& network,
                  const FloatTensors& policy, proto::LearnerState& state);

}  // namespace zimo

#endif  // ZIMO_TRAINING_WEIGHTS_H_
