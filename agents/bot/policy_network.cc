#include "agents/bot/policy_network.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <numeric>
#include <span>
#include <string>

namespace zimo {
namespace {

constexpr std::int64_t kContextInputs = sizeof(ContextFeatures);
constexpr std::int64_t kChoiceInputs = sizeof(ChoiceFeatures);
// Far above any trained weight, and low enough that no sum can overflow.
constexpr float kLargestWeight = 1e4F;

int WidthOf(const FloatTensors& tensors, const std::string& name) {
  const auto found = tensors.find(name);
  if (found == tensors.end()) return 1;
  return static_cast<int>(
      std::min<std::size_t>(found->second.values.size(), kMaxLayerWidth));
}

// Folds standardizing into a layer, so that it reads raw bytes and skips zeros.
DenseLayer OnRawBytes(const FloatTensors& tensors, const std::string& name,
                      std::vector<float>& bias) {
  std::vector<float> weight = tensors.at(name + ".weight").values;
  const std::vector<float>& mean = tensors.at(name + ".mean").values;
  const std::vector<float>& scale = tensors.at(name + ".scale").values;
  for (std::size_t output = 0; output < bias.size(); ++output) {
    double shift = 0;
    for (std::size_t input = 0; input < mean.size(); ++input) {
      float& value = weight[output * mean.size() + input];
      value *= scale[input];
      shift += static_cast<double>(value) * mean[input];
    }
    bias[output] = static_cast<float>(bias[output] - shift);
  }
  return {weight, bias, static_cast<int>(bias.size())};
}

template <typename Bytes>
void Widen(const Bytes& features, Activations& out) {
  std::copy_n(reinterpret_cast<const std::uint8_t*>(&features),
              sizeof(features), out.begin());
}

}  // namespace

StatusOr<PolicyWidths> CheckPolicyTensors(const FloatTensors& tensors) {
  const PolicyWidths widths = {WidthOf(tensors, "context.bias"),
                               WidthOf(tensors, "mix.bias"),
                               WidthOf(tensors, "hidden.bias")};
  const std::map<std::string, std::vector<std::int64_t>> shapes = {
      {"context.mean", {kContextInputs}},
      {"context.scale", {kContextInputs}},
      {"context.weight", {widths.summary, kContextInputs}},
      {"context.bias", {widths.summary}},
      {"choice.mean", {kChoiceInputs}},
      {"choice.scale", {kChoiceInputs}},
      {"choice.weight", {widths.joined, kChoiceInputs}},
      {"mix.weight", {widths.joined, widths.summary}},
      {"mix.bias", {widths.joined}},
      {"hidden.weight", {widths.hidden, widths.joined}},
      {"hidden.bias", {widths.hidden}},
      {"logit.weight", {1, widths.hidden}},
  };
  for (const auto& [name, shape] : shapes) {
    if (!tensors.contains(name)) {
      return BadInput("tensor ", name, " is missing");
    }
  }
  for (const auto& [name, tensor] : tensors) {
    const auto expected = shapes.find(name);
    if (expected == shapes.end()) {
      return BadInput("tensor ", Quoted(name), " is no part of the network");
    }
    const std::vector<std::int64_t>& shape = expected->second;
    if (tensor.shape != shape ||
        std::ssize(tensor.values) !=
            shape[0] * (shape.size() == 2 ? shape[1] : 1)) {
      return BadInput("tensor ", name, " has shape [", Join(tensor.shape, ", "),
                      "], not [", Join(shape, ", "),
                      "]; no layer is wider than ", kMaxLayerWidth);
    }
    const auto sane = [](float x) { return std::abs(x) <= kLargestWeight; };
    if (!std::ranges::all_of(tensor.values, sane)) {
      return BadInput("tensor ", name, " holds a huge or non-finite value");
    }
  }
  return widths;
}

StatusOr<PolicyNetwork> PolicyNetwork::Create(const FloatTensors& tensors) {
  ZIMO_ASSIGN_OR_RETURN(const PolicyWidths widths, CheckPolicyTensors(tensors));
  const auto values = [&](const char* name) { return tensors.at(name).values; };
  PolicyNetwork network;
  std::vector<float> context_bias = values("context.bias");
  network.context_ = OnRawBytes(tensors, "context", context_bias);
  // `choice` starts from the output of `mix`, which so carries both biases.
  std::vector<float> joined_bias = values("mix.bias");
  network.choice_ = OnRawBytes(tensors, "choice", joined_bias);
  network.mix_ = {values("mix.weight"), joined_bias, widths.joined};
  network.hidden_ = {values("hidden.weight"), values("hidden.bias"),
                     widths.hidden};
  network.logit_ = values("logit.weight");
  return network;
}

Logits PolicyNetwork::Evaluate(const Features& features) const {
  Activations input;
  Activations summary;
  Activations mixed;
  Widen(features.context, input);
  context_.Apply(input, summary);
  context_.Relu(summary);
  mix_.Apply(summary, mixed);

  Logits logits;
  Activations joined;
  Activations hidden;
  for (int slot = 0;
       slot < Features::kSlots && features.actions[slot] != Features::kNoAction;
       ++slot) {
    Widen(features.choices[slot], input);
    choice_.Apply(input, joined, &mixed);
    choice_.Relu(joined);
    hidden_.Apply(joined, hidden);
    hidden_.Relu(hidden);
    logits.push_back(
        std::inner_product(logit_.begin(), logit_.end(), hidden.begin(), 0.0F));
  }
  return logits;
}

}  // namespace zimo
