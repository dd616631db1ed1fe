// A network as data: a list of operations, and the tensors that they use. The
// runtime, the trainer, the ONNX writer and Python all read this one
// description. docs/bot-file.md defines each operation.
//
// Shapes are those of one decision: no value has a batch axis. A value that
// depends on a per-choice input exists once for each legal action, and a value
// that does not is shared by all of them.

#ifndef ZIMO_AGENTS_NETWORK_GRAPH_H_
#define ZIMO_AGENTS_NETWORK_GRAPH_H_

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "agents/network/safetensors.h"

namespace zimo {

enum class Op : std::uint8_t {
  // Layers. Their inputs after the first must be stored tensors.
  kLinear,              // (x, weight[, bias]), on the last axis.
  kStandardizedLinear,  // (x, mean, scale, weight[, bias])
  kConv,       // (x, weight[, bias]); stride, padding, dilation, groups
  kEmbedding,  // (indices, table)
  kLayerNorm,  // (x[, weight[, bias]]), on the last axis; epsilon
  kRmsNorm,    // (x[, weight]), on the last axis; epsilon

  // Element by element, of one input.
  kRelu,
  kLeakyRelu,  // alpha
  kElu,        // alpha
  kGelu,
  kGeluTanh,
  kSilu,
  kMish,
  kSigmoid,
  kTanh,
  kSoftplus,
  kExp,
  kLog,
  kSqrt,
  kAbs,

  // Element by element, broadcasting as NumPy does. True is 1 and false is 0.
  kAdd,
  kSub,
  kMul,
  kDiv,
  kMaximum,
  kMinimum,
  kGreater,
  kEqual,
  kWhere,  // (condition, if not zero, if zero)

  kMatmul,   // [..., m, k] x [..., k, n], with equal leading axes.
  kSoftmax,  // axis

  // These keep their axis, with a size of 1.
  kSum,
  kMean,
  kMax,
  kMaxPool,      // kernel, stride, padding
  kAveragePool,  // kernel, stride, padding; the padding counts as zeros.

  kReshape,    // shape
  kTranspose,  // order
  kSlice,      // axis, start, end
  kTake,       // axis, indices
  kConcat,     // axis
};

// An operation ignores the attributes that are not listed beside it above.
struct Node {
  std::string name = {};
  Op op = Op::kRelu;
  // Each names one of the encoder's inputs, a stored tensor or an earlier node.
  std::vector<std::string> inputs = {};

  std::int64_t axis = 0;
  std::int64_t start = 0;
  std::int64_t end = 0;
  std::int64_t groups = 1;
  float alpha = 0;
  float epsilon = 0;
  TensorShape shape = {};
  std::vector<std::int64_t> order = {};
  std::vector<std::int64_t> indices = {};
  // For x of [channels, length] or [channels, height, width]: one number for
  // each axis after the channels.
  std::vector<std::int64_t> kernel = {};
  std::vector<std::int64_t> stride = {};
  std::vector<std::int64_t> padding = {};
  std::vector<std::int64_t> dilation = {};

  bool operator==(const Node&) const = default;
};

// What a policy may predict beside its logits. The trainer supervises each from
// the hidden truth, and no decision reads them.
enum Head : std::uint8_t { kPointsHead, kWaitsHead, kTilesHead };
inline constexpr int kHeads = 3;
inline constexpr std::array<std::string_view, kHeads> kHeadNames = {
    "points", "waits", "tiles"};

struct Graph {
  std::vector<Node> nodes;
  // The node that gives the logits: [actions] for a decision, or [1] for each
  // choice.
  std::string logits;
  // The tensors that training leaves as they are.
  std::vector<std::string> frozen;
  // The node that gives each head, or empty if the graph lacks it.
  std::array<std::string, kHeads> heads = {};

  bool has_heads() const { return heads != decltype(heads){}; }
  bool operator==(const Graph&) const = default;
};

struct Network {
  Graph graph;
  FloatTensors tensors;

  bool operator==(const Network&) const = default;
};

}  // namespace zimo

#endif  // ZIMO_AGENTS_NETWORK_GRAPH_H_
