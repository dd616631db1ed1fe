// Any graph, run in LibTorch.
//
//   const GraphModule policy(plan, device);
//   const at::Tensor logits = policy.Forward(AsTensors(batch, delivery));
//   const at::Tensor gradient = policy.Gradient(logits.sum());

#ifndef ZIMO_TRAINING_TORCH_GRAPH_MODULE_H_
#define ZIMO_TRAINING_TORCH_GRAPH_MODULE_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "c10/util/accumulate.h"
#include "torch/csrc/autograd/autograd.h"
#include "training/torch/interface.h"
#include "training/torch/operations.h"
#include "training/torch/parcel.h"
#include "training/torch/tensors.h"

namespace zimo {

// A batch on a device.
struct TensorBatch {
  std::int64_t decisions;
  std::vector<at::Tensor> columns;  // Bytes, [rows, width].
  at::Tensor owners;
  at::Tensor actions;
};

// On the CPU the batch's arrays must outlive the result.
inline TensorBatch AsTensors(const BatchView& batch, const Delivery& delivery) {
  TensorBatch tensors = {batch.decisions,
                         {},
                         delivery.Of(batch.owners),
                         delivery.Of(batch.actions)};
  for (const BatchView::Column& column : batch.columns) {
    const std::int64_t rows =
        column.per_choice ? std::ssize(batch.owners) : batch.decisions;
    tensors.columns.push_back(
        delivery.Of(column.bytes).view({rows, column.width}));
  }
  return tensors;
}

class GraphModule {
 public:
  GraphModule(ModulePlan plan, at::Device device)
      : plan_(std::move(plan)), weights_(CopyAsTensor(plan_.weights, device)) {
    for (const Value& value : plan_.values) {
      stored_.push_back(Stored(value, device));
      if (value.kind == Kind::kTrained) trained_.push_back(stored_.back());
    }
  }

  // A number for each choice of the batch. Threads may call these at once.
  at::Tensor Forward(const TensorBatch& batch) const {
    return ByChoice(Results(batch, /*with_heads=*/false)[plan_.logits], batch);
  }

  // The same, and then all the numbers of each head.
  std::vector<at::Tensor> ForwardWithHeads(const TensorBatch& batch) const {
    const std::vector<at::Tensor> results = Results(batch, /*with_heads=*/true);
    std::vector<at::Tensor> outputs = {ByChoice(results[plan_.logits], batch)};
    for (const int head : plan_.heads) {
      outputs.push_back(
          results[head].expand({batch.decisions, -1}).reshape(-1));
    }
    return outputs;
  }

  // The loss's derivative by each of weights(). Unlike backward(), grad()
  // writes nothing that threads share.
  at::Tensor Gradient(const at::Tensor& loss) const {
    if (!loss.requires_grad()) return at::zeros_like(weights_);
    std::vector<at::Tensor> parts = torch::autograd::grad(
        {loss}, trained_, /*grad_outputs=*/{}, /*retain_graph=*/false,
        /*create_graph=*/false, /*allow_unused=*/true);
    for (std::size_t i = 0; i < parts.size(); ++i) {
      // A weight that is only compared with something has no gradient.
      if (!parts[i].defined()) parts[i] = at::zeros_like(trained_[i]);
      parts[i] = parts[i].reshape(-1);
    }
    return at::cat(parts);
  }

  // The trained tensors are views of this vector, so that an optimizer's step
  // takes few operations.
  const at::Tensor& weights() const { return weights_; }
  const ModulePlan& plan() const { return plan_; }

 private:
  using Kind = ModulePlan::Kind;
  using Value = ModulePlan::Value;

  // By value. Only the outputs are sure to be left.
  std::vector<at::Tensor> Results(const TensorBatch& batch,
                                  bool with_heads) const {
    const bool one_choice_each = batch.owners.size(0) == batch.decisions;
    auto column = batch.columns.begin();
    std::vector<at::Tensor> results(stored_.size());
    std::vector<int> uses(stored_.size());
    for (std::size_t place = 0; place < results.size(); ++place) {
      const Value& value = plan_.values[place];
      if (value.kind == Kind::kInput) results[place] = Input(*column++, place);
      if (value.kind != Kind::kNode) continue;
      if (value.is_only_for_heads && !with_heads) continue;
      Operands operands;
      for (const auto& [from, is_layer_weight, repeated] : value.operands) {
        const Value& operand = plan_.values[from];
        if (operand.kind == Kind::kFrozen || operand.kind == Kind::kTrained) {
          operands.push_back(is_layer_weight ? stored_[from]
                                             : stored_[from].unsqueeze(0));
          continue;
        }
        operands.push_back(repeated && !one_choice_each
                               ? results[from].index_select(0, batch.owners)
                               : results[from]);
        // Its memory is then still in the cache when the next result needs
        // some.
        if (++uses[from] == operand.uses) results[from].reset();
      }
      if (value.node.op == Op::kTake) operands.push_back(stored_[place]);
      results[place] = IsOutput(place)
                           ? ComputeInFloat32(value, std::move(operands))
                           : Compute(value, std::move(operands));
    }
    return results;
  }

  bool IsOutput(std::size_t place) const {
    return std::cmp_equal(place, plan_.logits) ||
           std::ranges::count(plan_.heads, static_cast<int>(place)) > 0;
  }

  at::Tensor ByChoice(const at::Tensor& logits,
                      const TensorBatch& batch) const {
    if (plan_.logits_are_per_choice) return logits.reshape(-1);
    return logits.expand({batch.decisions, -1})
        .take(batch.actions.add(batch.owners, logits.size(1)));
  }

  at::Tensor Stored(const Value& value, at::Device device) const {
    if (value.kind == Kind::kTrained) {
      return weights_
          .narrow(0, value.offset, c10::multiply_integers(value.shape))
          .view(value.shape)
          .detach()
          .requires_grad_();
    }
    if (value.kind == Kind::kNode && value.node.op == Op::kTake) {
      return CopyAsTensor(value.node.indices, device);
    }
    if (value.numbers.empty()) return {};
    const at::Tensor numbers = CopyAsTensor(value.numbers, device);
    if (value.kind == Kind::kFrozen) return numbers.view(value.shape);
    TensorShape by_first_axis(value.shape.size(), 1);
    by_first_axis[0] = -1;
    return numbers.view(by_first_axis);
  }

  at::Tensor Input(const at::Tensor& bytes, std::size_t place) const {
    const at::Tensor floats =
        bytes.view(WithBatch(-1, plan_.values[place].shape)).to(at::kFloat);
    return stored_[place].defined() ? floats.mul_(stored_[place]) : floats;
  }

  static at::Tensor Compute(const Value& value, Operands operands) {
    if (value.broadcasts) AlignBatchAxes(operands);
    if (value.overwrites_first_operand) {
      if (value.node.op == Op::kRelu) return operands[0].relu_();
      if (value.node.op == Op::kAdd) return operands[0].add_(operands[1]);
    }
    return ApplyOp(value.node, operands);
  }

  // bf16 has under three digits, too few to tell close choices apart.
  static at::Tensor ComputeInFloat32(const Value& value, Operands operands) {
    const c10::impl::ExcludeDispatchKeyGuard no_autocast(
        c10::autocast_dispatch_keyset);
    for (at::Tensor& operand : operands) {
      if (operand.is_floating_point()) operand = operand.to(at::kFloat);
    }
    return Compute(value, std::move(operands));
  }

  const ModulePlan plan_;
  const at::Tensor weights_;
  // By value: a stored tensor, a take's indices, or an input's scales.
  std::vector<at::Tensor> stored_;
  std::vector<at::Tensor> trained_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_TORCH_GRAPH_MODULE_H_
