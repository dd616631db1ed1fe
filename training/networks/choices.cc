#include "training/networks/choices.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "agents/network/choices_graph.h"
#include "training/networks/architecture.h"
#include "training/networks/network_builder.h"

namespace zimo {
namespace {

StatusOr<Network> MakePolicy(const NetworkRequest& request) {
  if (std::ranges::count(request.encoder.inputs, "choice",
                         &EncoderInput::name) == 0) {
    return BadInput("choices reads routes or features, not ",
                    request.encoder.name);
  }
  return ChoicesNetwork(request.encoder.inputs, PolicyWidths(request.config),
                        request.random);
}

const RegisteredArchitecture kChoices({"choices", "routes", MakePolicy,
                                       "network.depth network.width"});

std::int64_t WidthOf(std::span<const EncoderInput> inputs,
                     std::string_view name) {
  return std::ranges::find(inputs, name, &EncoderInput::name)->shape[0];
}

}  // namespace

Network ChoicesNetwork(std::span<const EncoderInput> inputs,
                       ChoicesWidths widths, Random& random) {
  // The other tensors start as zeros.
  std::map<std::string, float> gains = {
      {"context.weight", 1},
      {"choice.weight", 1},
      {"mix.weight", 0.5F},
      {"hidden.weight", NetworkBuilder::kReluGain},
      {"logit.weight", NetworkBuilder::kLogitGain}};
  Network network = {ChoicesGraph(), {}};
  const ChoicesInputs bytes = {WidthOf(inputs, "context"),
                               WidthOf(inputs, "choice")};
  for (const auto& [name, shape] : ChoicesShapesFor(bytes, widths)) {
    network.tensors[name] = RandomTensor(shape, gains[name], random);
  }
  return network;
}

}  // namespace zimo
