// Cuts a network down to one of its outputs.

#ifndef ZIMO_AGENTS_NETWORK_SUBGRAPH_H_
#define ZIMO_AGENTS_NETWORK_SUBGRAPH_H_

#include <string>

#include "agents/network/graph.h"

namespace zimo {

// The nodes and tensors that `output` needs. It takes the logits' place, and
// there are no heads.
Network SubgraphFor(const Network& network, const std::string& output);

inline Network WithoutHeads(const Network& network) {
  return SubgraphFor(network, network.graph.logits);
}

}  // namespace zimo

#endif  // ZIMO_AGENTS_NETWORK_SUBGRAPH_H_
