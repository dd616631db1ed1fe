#include "agents/network/subgraph.h"

#include <ranges>
#include <set>
#include <vector>

namespace zimo {

Network SubgraphFor(const Network& network, const std::string& output) {
  std::set<std::string> needed = {output};
  for (const Node& node : std::views::reverse(network.graph.nodes)) {
    if (!needed.contains(node.name)) continue;
    needed.insert(node.inputs.begin(), node.inputs.end());
  }
  const auto unused = [&](const std::string& name) {
    return !needed.contains(name);
  };
  Network part = network;
  part.graph.logits = output;
  part.graph.heads = {};
  std::erase_if(part.graph.nodes,
                [&](const Node& node) { return unused(node.name); });
  std::erase_if(part.graph.frozen, unused);
  std::erase_if(part.tensors,
                [&](const auto& entry) { return unused(entry.first); });
  return part;
}

}  // namespace zimo
