// Checks a network, and works out the shape of each of its values. Readers of
// a graph start from the result, and so need no checks of their own.
//
//   ZIMO_ASSIGN_OR_RETURN(const CheckedGraph checked,
//                         CheckGraph(network, encoder.inputs));

#ifndef ZIMO_AGENTS_NETWORK_GRAPH_CHECK_H_
#define ZIMO_AGENTS_NETWORK_GRAPH_CHECK_H_

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "agents/network/graph.h"
#include "base/status.h"
#include "env/action.h"
#include "env/observation/encoder.h"

namespace zimo {

// A host may allow a pass on top of the actions that are legal by the rules.
inline constexpr int kMaxChoices = kMaxLegalActions;

// These bound the memory and the time that one decision can take.
inline constexpr int kMaxNodes = 4096;
inline constexpr std::int64_t kMaxComputedNumbers = std::int64_t{1} << 24;
inline constexpr std::int64_t kMaxWeightsRead = std::int64_t{1} << 25;
inline constexpr std::int64_t kMaxMultiplyAdds = std::int64_t{1} << 32;

// Far above any sound weight, so passing it is a sign that training diverged.
inline constexpr float kLargestTrainedWeight = 1e4F;

struct GraphValue {
  enum class Source : std::uint8_t { kInput, kTensor, kNode };
  // How many copies of the value a batch has, from the fewest to the most.
  enum class Scope : std::uint8_t { kConstant, kDecision, kChoice };

  std::string name;
  Source source;
  TensorShape shape;
  Scope scope;
  // A place in the encoder's inputs, or in the graph's nodes.
  int index = 0;
  std::vector<int> operands = {};  // For a node: places in `values`.
};

using HeadSizes = std::array<std::int64_t, kHeads>;

struct CheckedGraph {
  // Only those that the graph uses, in order of first use, and so each after
  // its operands.
  std::vector<GraphValue> values;
  // Places in `values`.
  int logits = 0;
  std::array<std::optional<int>, kHeads> heads = {};

  // How many numbers each head gives for a decision; 0 if there is none.
  HeadSizes head_sizes() const;
};

// Refuses, by name, a node or tensor that is unknown, unused, misshapen, not
// finite or too large.
StatusOr<CheckedGraph> CheckGraph(const Network& network,
                                  std::span<const EncoderInput> inputs);

}  // namespace zimo

#endif  // ZIMO_AGENTS_NETWORK_GRAPH_CHECK_H_
