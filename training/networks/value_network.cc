#include "training/networks/value_network.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "agents/network/subgraph.h"

namespace zimo {

Network ValueNetworkFrom(const Network& policy) {
  Network values = WithoutHeads(policy);
  const Graph& graph = values.graph;
  std::set<std::string> to_zero = {graph.logits};
  for (const Node& node : std::views::reverse(graph.nodes)) {
    if (!to_zero.contains(node.name)) continue;
    switch (node.op) {
      case Op::kLinear:
      case Op::kConv:
        to_zero.insert(node.inputs.begin() + 1, node.inputs.end());
        break;
      // These give zeros from zeros, and still pass a gradient back.
      case Op::kAdd:
      case Op::kConcat:
      case Op::kReshape:
      case Op::kSlice:
      case Op::kTake:
      case Op::kTranspose:
        to_zero.insert(node.inputs.begin(), node.inputs.end());
        break;
      default:
        break;
    }
  }
  for (auto& [name, tensor] : values.tensors) {
    if (to_zero.contains(name) && std::ranges::count(graph.frozen, name) == 0) {
      std::ranges::fill(tensor.values, 0);
    }
  }
  return values;
}

std::optional<TrainedValues> TrainedValuesOf(const BotFile& bot) {
  if (!bot.values) return std::nullopt;
  Network network = *bot.values;
  Graph& graph = network.graph;
  const Node product = graph.nodes.back();
  if (product.op != Op::kMul || product.name != graph.logits ||
      std::erase(graph.frozen, product.inputs[1]) == 0) {
    return std::nullopt;
  }
  const std::vector<float> unit =
      network.tensors.extract(product.inputs[1]).mapped().values;
  graph.logits = product.inputs[0];
  graph.nodes.pop_back();
  if (unit.size() != 1 || !(unit[0] > 0) ||
      !CheckGraph(network, bot.encoder->inputs).ok()) {
    return std::nullopt;
  }
  return TrainedValues{std::move(network), unit[0]};
}

}  // namespace zimo
