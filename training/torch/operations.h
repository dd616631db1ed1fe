// A graph's operations in LibTorch. Every operand has a batch axis in front of
// its own shape, of length 1 where the whole batch shares it. The exception is
// a layer's stored tensors, which have none. A take's indices are its second
// operand.

#ifndef ZIMO_TRAINING_TORCH_OPERATIONS_H_
#define ZIMO_TRAINING_TORCH_OPERATIONS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "ATen/ATen.h"
#include "agents/network/graph.h"

namespace zimo {

using Operands = std::vector<at::Tensor>;

inline TensorShape WithBatch(std::int64_t batch, TensorShape shape) {
  shape.insert(shape.begin(), batch);
  return shape;
}

inline std::optional<at::Tensor> IfGiven(const Operands& in,
                                         std::size_t index) {
  return index < in.size() ? std::optional(in[index]) : std::nullopt;
}

// Broadcasting lines up the last axes, so the batch axes must be lined up too.
inline void AlignBatchAxes(Operands& in) {
  std::int64_t axes = 0;
  for (const at::Tensor& operand : in) axes = std::max(axes, operand.dim());
  for (at::Tensor& operand : in) {
    while (operand.dim() < axes) operand = operand.unsqueeze(1);
  }
}

inline at::Tensor Concatenate(Operands in, std::int64_t axis) {
  std::int64_t batch = 1;
  for (const at::Tensor& part : in) batch = std::max(batch, part.size(0));
  for (at::Tensor& part : in) {
    part = part.expand(WithBatch(batch, part.sizes().slice(1).vec()));
  }
  return at::cat(in, axis);
}

inline at::Tensor Pool(const Node& node, const at::Tensor& x) {
  const bool line = node.kernel.size() == 1;
  if (node.op == Op::kMaxPool) {
    return line ? at::max_pool1d(x, node.kernel, node.stride, node.padding)
                : at::max_pool2d(x, node.kernel, node.stride, node.padding);
  }
  return line ? at::avg_pool1d(x, node.kernel, node.stride, node.padding)
              : at::avg_pool2d(x, node.kernel, node.stride, node.padding);
}

// oneDNN convolves in this order, and would otherwise copy each layer's inputs
// into it and its outputs back.
inline at::Tensor ChannelsLast(const at::Tensor& x) {
  return x.dim() == 4 ? x.contiguous(at::MemoryFormat::ChannelsLast) : x;
}

inline at::Tensor ApplyOp(const Node& node, const Operands& in) {
  const at::Tensor& x = in[0];
  const std::int64_t axis = node.axis + 1;
  switch (node.op) {
    case Op::kLinear:
      return at::linear(x, in[1], IfGiven(in, 2));
    case Op::kStandardizedLinear:
      return at::linear((x - in[1]) * in[2], in[3], IfGiven(in, 4));
    case Op::kConv:
      return at::convolution(ChannelsLast(x), in[1], IfGiven(in, 2),
                             node.stride, node.padding, node.dilation,
                             /*transposed=*/false,
                             TensorShape(node.stride.size()), node.groups);
    case Op::kEmbedding:
      return at::embedding(
          in[1], x.nan_to_num().clamp(0, in[1].size(0) - 1).to(at::kLong));
    case Op::kLayerNorm:
      return at::layer_norm(x, {x.size(-1)}, IfGiven(in, 1), IfGiven(in, 2),
                            node.epsilon);
    case Op::kRmsNorm:
      return at::rms_norm(x, {x.size(-1)}, IfGiven(in, 1), node.epsilon);
    case Op::kRelu:
      return x.relu();
    case Op::kLeakyRelu:
      return at::leaky_relu(x, node.alpha);
    case Op::kElu:
      return at::elu(x, node.alpha);
    case Op::kGelu:
      return at::gelu(x);
    case Op::kGeluTanh:
      return at::gelu(x, "tanh");
    case Op::kSilu:
      return at::silu(x);
    case Op::kMish:
      return at::mish(x);
    case Op::kSigmoid:
      return x.sigmoid();
    case Op::kTanh:
      return x.tanh();
    case Op::kSoftplus:
      return at::softplus(x);
    case Op::kExp:
      return x.exp();
    case Op::kLog:
      return x.log();
    case Op::kSqrt:
      return x.sqrt();
    case Op::kAbs:
      return x.abs();
    case Op::kAdd:
      return x + in[1];
    case Op::kSub:
      return x - in[1];
    case Op::kMul:
      return x * in[1];
    case Op::kDiv:
      return x / in[1];
    case Op::kMaximum:
      return at::maximum(x, in[1]);
    case Op::kMinimum:
      return at::minimum(x, in[1]);
    case Op::kGreater:
      return x.gt(in[1]).to(at::kFloat);
    case Op::kEqual:
      return x.eq(in[1]).to(at::kFloat);
    case Op::kWhere:
      return at::where(x.ne(0), in[1], in[2]);
    case Op::kMatmul:
      return x.matmul(in[1]);
    case Op::kSoftmax:
      return x.softmax(axis);
    case Op::kSum:
      return x.sum(axis, /*keepdim=*/true);
    case Op::kMean:
      // Dividing after the sum keeps the backward pass from filling a tensor.
      return x.sum(axis, /*keepdim=*/true) / x.size(axis);
    case Op::kMax:
      return x.amax(axis, /*keepdim=*/true);
    case Op::kMaxPool:
    case Op::kAveragePool:
      return Pool(node, x);
    case Op::kReshape:
      return x.reshape(WithBatch(x.size(0), node.shape));
    case Op::kTranspose: {
      TensorShape order = {0};
      for (const std::int64_t own : node.order) order.push_back(own + 1);
      return x.permute(order);
    }
    case Op::kSlice:
      return x.slice(axis, node.start, node.end);
    case Op::kTake:
      return x.index_select(axis, in[1]);
    case Op::kConcat:
      return Concatenate(in, axis);
  }
  return {};
}

}  // namespace zimo

#endif  // ZIMO_TRAINING_TORCH_OPERATIONS_H_
