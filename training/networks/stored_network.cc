#include "training/networks/stored_network.h"

#include <algorithm>
#include <vector>

#include "training/rollout/critic_inputs.h"

namespace zimo {
namespace {

StatusOr<LoadedNetwork> Load(const proto::NetworkState& state,
                             std::span<const EncoderInput> inputs) {
  LoadedNetwork loaded;
  loaded.inputs = inputs;
  ZIMO_ASSIGN_OR_RETURN(loaded.network, NetworkIn(state));
  ZIMO_ASSIGN_OR_RETURN(loaded.checked, CheckGraph(loaded.network, inputs));
  const std::int64_t weights = CountTrainedWeights(loaded.network);
  if (weights == 0) return BadInput("it has no weights to train");
  if (state.gradient_mean_size() != weights ||
      state.gradient_variance_size() != weights ||
      state.optimizer_steps() < 0) {
    return BadInput("the optimizer's state does not fit it");
  }
  return loaded;
}

}  // namespace

StatusOr<LoadedNetworks> LoadNetworks(const proto::Checkpoint& checkpoint) {
  const proto::LearnerState& state = checkpoint.learner();
  if (!(state.reward_unit() > 0)) return BadInput("the reward unit is missing");
  LoadedNetworks networks;
  ZIMO_ASSIGN_OR_RETURN(networks.encoder,
                        FindEncoder(state.encoder(), state.encoder_version()));
  ZIMO_ASSIGN_OR_RETURN(
      networks.policy,
      Load(state.policy(), networks.encoder->inputs).In("the policy"));
  ZIMO_ASSIGN_OR_RETURN(
      networks.critic,
      state.has_values()
          ? Load(state.values(), networks.encoder->inputs).In("the values")
          : Load(state.critic(),
                 CriticRow::Inputs(checkpoint.config().network()))
                .In("the critic"));
  if (state.has_values() && state.values().graph() != state.policy().graph()) {
    return BadInput("the values do not have the policy's graph");
  }
  return networks;
}

void StoreOptimizer(std::int64_t steps, std::span<const float> mean,
                    std::span<const float> variance,
                    proto::NetworkState& state) {
  state.set_optimizer_steps(steps);
  state.mutable_gradient_mean()->Assign(mean.begin(), mean.end());
  state.mutable_gradient_variance()->Assign(variance.begin(), variance.end());
}

proto::NetworkState FirstState(const Network& network) {
  proto::NetworkState state;
  StoreNetwork(network, state);
  const std::vector<float> zeros(CountTrainedWeights(network));
  StoreOptimizer(0, zeros, zeros, state);
  return state;
}

std::int64_t CountTrainedWeights(const Network& network) {
  std::int64_t weights = 0;
  for (const auto& [name, tensor] : network.tensors) {
    if (std::ranges::count(network.graph.frozen, name) == 0) {
      weights += std::ssize(tensor.values);
    }
  }
  return weights;
}

}  // namespace zimo
