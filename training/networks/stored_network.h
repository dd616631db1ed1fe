// The policy and the critic as a checkpoint keeps them.

#ifndef ZIMO_TRAINING_NETWORKS_STORED_NETWORK_H_
#define ZIMO_TRAINING_NETWORKS_STORED_NETWORK_H_

#include <cstdint>
#include <memory>
#include <span>

#include "agents/checkpoint/checkpoint_file.h"
#include "agents/network/graph.h"
#include "agents/network/graph_check.h"
#include "base/status.h"
#include "env/observation/encoder.h"
#include "proto/checkpoint.pb.h"
#include "training/networks/batch.h"
#include "training/rollout/observer.h"

namespace zimo {

// A network that is fit to train, with the state of its optimizer.
struct LoadedNetwork {
  Network network;
  CheckedGraph checked;
  std::span<const EncoderInput> inputs;
  std::shared_ptr<const Observer> observer = {};  // It writes those.
};

inline Batch EmptyBatch(const LoadedNetwork& network) {
  return {network.checked, network.inputs};
}

struct LoadedNetworks {
  LoadedNetwork policy;
  LoadedNetwork critic;
  LookAheadLayout look_ahead;
  bool counts_plain_wins = false;  // As the policy's encoder does.
};

// While the state has a value network, that learns in the critic's place.
inline const proto::NetworkState& CriticOf(const proto::LearnerState& state) {
  return state.has_values() ? state.values() : state.critic();
}
inline proto::NetworkState& MutableCriticOf(proto::LearnerState& state) {
  return state.has_values() ? *state.mutable_values() : *state.mutable_critic();
}

// Refuses a network that cannot be run, or whose optimizer does not fit it.
StatusOr<LoadedNetworks> LoadNetworks(const proto::Checkpoint& checkpoint);

void StoreOptimizer(std::int64_t steps, std::span<const float> mean,
                    std::span<const float> variance,
                    proto::NetworkState& state);
// The state before the first step.
proto::NetworkState FirstState(const Network& network);

std::int64_t CountTrainedWeights(const Network& network);

}  // namespace zimo

#endif  // ZIMO_TRAINING_NETWORKS_STORED_NETWORK_H_
