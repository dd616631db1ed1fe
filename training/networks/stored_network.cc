#include "training/networks/stored_network.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace zimo {
namespace {

StatusOr<LoadedNetwork> LoadNetwork(const proto::NetworkState& state,
                                    std::shared_ptr<const Observer> observer) {
  LoadedNetwork loaded;
  loaded.inputs = observer->inputs();
  loaded.observer = std::move(observer);
  ZIMO_ASSIGN_OR_RETURN(loaded.network, NetworkIn(state));
  ZIMO_ASSIGN_OR_RETURN(loaded.checked,
                        CheckGraph(loaded.network, loaded.inputs));
  const std::int64_t weights = CountTrainedWeights(loaded.network);
  if (weights == 0) return BadInput("it has no weights to train");
  if (state.gradient_mean_size() != weights ||
      state.gradient_variance_size() != weights ||
      state.optimizer_steps() < 0) {
    return BadInput("the optimizer's state does not fit it");
  }
  return loaded;
}

StatusOr<LoadedNetwork> LoadCritic(const proto::Checkpoint& checkpoint,
                                   const LookAheadLayout& look_ahead) {
  const proto::LearnerState& state = checkpoint.learner();
  if (state.critic_encoder().empty()) {
    return LoadNetwork(
        state.critic(),
        MakeCriticObserver(checkpoint.config().network(), look_ahead));
  }
  ZIMO_ASSIGN_OR_RETURN(const Encoder* encoder,
                        FindEncoder(state.critic_encoder()));
  return LoadNetwork(
      state.critic(),
      MakeOwnCriticObserver(*encoder, ValueScaleOf(checkpoint.config())));
}

}  // namespace

StatusOr<LoadedNetworks> LoadNetworks(const proto::Checkpoint& checkpoint) {
  const proto::LearnerState& state = checkpoint.learner();
  if (!(state.reward_unit() > 0)) return BadInput("the reward unit is missing");
  const proto::TrainConfig& config = checkpoint.config();
  ZIMO_ASSIGN_OR_RETURN(const Encoder* encoder,
                        FindEncoder(state.encoder(), state.encoder_version()));
  const std::shared_ptr<const Observer> seat =
      MakeSeatObserver(*encoder, ValueScaleOf(config));
  LoadedNetworks networks;
  ZIMO_ASSIGN_OR_RETURN(networks.look_ahead,
                        LookAheadLayout::Named(state.look_ahead()));
  networks.counts_plain_wins = encoder->counts_plain_wins;
  ZIMO_ASSIGN_OR_RETURN(networks.policy,
                        LoadNetwork(state.policy(), seat).In("the policy"));
  ZIMO_ASSIGN_OR_RETURN(
      networks.critic,
      state.has_values()
          ? LoadNetwork(state.values(), seat).In("the values")
          : LoadCritic(checkpoint, networks.look_ahead).In("the critic"));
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
