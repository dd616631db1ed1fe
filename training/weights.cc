#include "training/weights.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string>

#include "base/random.h"
#include "training/batch.h"
#include "training/calibration.h"

namespace zimo {
namespace {

constexpr int kStateInputs = sizeof(StateInputs);
constexpr int kContextInputs = sizeof(ContextFeatures);
constexpr int kChoiceInputs = sizeof(ChoiceFeatures);

// Where a policy layer's inputs lie in input_mean and input_scale.
struct InputRange {
  std::string_view layer;
  int first;
  int size;
};
constexpr std::array<InputRange, 2> kPolicyInputs = {
    {{"context", 0, kContextInputs}, {"choice", kStateInputs, kChoiceInputs}}};

FloatTensor Slice(const google::protobuf::RepeatedField<float>& values,
                  std::int64_t first, const WeightSpec& spec) {
  const float* start = values.data() + first;
  return {spec.shape, {start, start + spec.size()}};
}

}  // namespace

std::vector<WeightSpec> WeightSpecs(const proto::NetworkConfig& network) {
  // Small last layers start the policy near uniform and the critic near zero.
  std::vector<WeightSpec> specs = {
      {"context.weight", {network.summary(), kContextInputs}, 1},
      {"context.bias", {network.summary()}, 0},
      {"choice.weight", {network.joined(), kChoiceInputs}, 1},
      {"mix.weight", {network.joined(), network.summary()}, 0.5F},
      {"mix.bias", {network.joined()}, 0},
      {"hidden.weight", {network.hidden(), network.joined()}, 1.4F},
      {"hidden.bias", {network.hidden()}, 0},
      {"logit.weight", {1, network.hidden()}, 0.1F},
      {"critic.weight", {network.critic(), kStateInputs}, 1},
      {"critic.bias", {network.critic()}, 0},
      {"critic_hidden.weight",
       {network.critic_hidden(), network.critic()},
       1.4F},
      {"critic_hidden.bias", {network.critic_hidden()}, 0},
      {"value.weight", {kMaxPlayers, network.critic_hidden()}, 0.1F},
      {"value.bias", {kMaxPlayers}, 0},
  };
  std::int64_t offset = 0;
  for (WeightSpec& spec : specs) {
    spec.offset = offset;
    offset += spec.size();
  }
  return specs;
}

void RandomizeWeights(const proto::NetworkConfig& network, std::uint64_t seed,
                      proto::LearnerState& state) {
  Random random(StreamSeed(seed));
  const std::vector<WeightSpec> specs = WeightSpecs(network);
  for (int index = 0; index < std::ssize(specs); ++index) {
    const WeightSpec& spec = specs[index];
    const int inputs = static_cast<int>(spec.shape.back());
    const float bound =
        spec.gain * std::sqrt(3.0F / static_cast<float>(inputs));
    const bool reads_bytes = index == kContextWeight ||
                             index == kChoiceWeight || index == kCriticWeight;
    const int first_input = index == kChoiceWeight ? kStateInputs : 0;
    for (int i = 0; i < spec.size(); ++i) {
      // An input that these rules never change would keep its random weight,
      // and upset the bot in a room where it does.
      const bool idle =
          reads_bytes &&
          state.input_scale(first_input + i % inputs) == kIdleInputScale;
      state.add_weights(idle ? 0 : bound * (2 * random.Uniform() - 1));
    }
  }
}

Status CheckState(const proto::NetworkConfig& network,
                  const proto::LearnerState& state) {
  const WeightSpec last = WeightSpecs(network).back();
  const std::int64_t weights = last.offset + last.size();
  const std::int64_t moments = state.adam_steps() > 0 ? weights : 0;
  const bool fits = state.weights_size() == weights &&
                    state.adam_mean_size() == moments &&
                    state.adam_variance_size() == moments &&
                    state.input_mean_size() == kStateInputs + kChoiceInputs &&
                    state.input_scale_size() == state.input_mean_size() &&
                    state.reward_unit() > 0;
  return fits ? Ok() : BadInput("the stored weights do not fit the network");
}

FloatTensors ExportPolicy(const proto::NetworkConfig& network,
                          const proto::LearnerState& state) {
  FloatTensors policy;
  const std::vector<WeightSpec> specs = WeightSpecs(network);
  for (const WeightSpec& spec : std::span(specs).first(kCriticWeight)) {
    policy[std::string(spec.name)] = Slice(state.weights(), spec.offset, spec);
  }
  for (const auto& [layer, first, size] : kPolicyInputs) {
    const WeightSpec row = {layer, {size}, 0};
    policy[Cat(layer, ".mean")] = Slice(state.input_mean(), first, row);
    policy[Cat(layer, ".scale")] = Slice(state.input_scale(), first, row);
  }
  return policy;
}

void ImportPolicy(const proto::NetworkConfig& network,
                  const FloatTensors& policy, proto::LearnerState& state) {
  const std::vector<WeightSpec> specs = WeightSpecs(network);
  for (const WeightSpec& spec : std::span(specs).first(kCriticWeight)) {
    std::ranges::copy(policy.at(std::string(spec.name)).values,
                      state.mutable_weights()->begin() + spec.offset);
  }
  for (const auto& [layer, first, size] : kPolicyInputs) {
    std::ranges::copy(policy.at(Cat(layer, ".mean")).values,
                      state.mutable_input_mean()->begin() + first);
    std::ranges::copy(policy.at(Cat(layer, ".scale")).values,
                      state.mutable_input_scale()->begin() + first);
  }
}

}  // namespace zimo
