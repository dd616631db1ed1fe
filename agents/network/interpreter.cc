#include "agents/network/interpreter.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <utility>
#include <vector>

#include "agents/network/kernel.h"
#include "agents/network/op_shapes.h"
#include "agents/network/operations.h"
#include "agents/network/scratch_pool.h"
#include "agents/network/subgraph.h"

namespace zimo {
namespace {

using Scope = GraphValue::Scope;
using Source = GraphValue::Source;

// A network that works in this many floats takes no lock.
constexpr std::int64_t kFloatsOnStack = 4096;
// The difference of two such logits is still finite.
constexpr float kLargestLogit = 1e30F;

Kernel KernelFor(const KernelSpec& spec) {
  const OpFamily family = SpecOf(spec.node.op).family;
  if (family == OpFamily::kBroadcast) return BroadcastKernel(spec);
  switch (spec.node.op) {
    case Op::kLinear:
    case Op::kStandardizedLinear:
      return LinearKernel(spec);
    case Op::kConv:
      return ConvKernel(spec);
    case Op::kEmbedding:
      return EmbeddingKernel(spec);
    case Op::kLayerNorm:
    case Op::kRmsNorm:
      return NormKernel(spec);
    case Op::kMatmul:
      return MatmulKernel(spec);
    case Op::kSoftmax:
      return SoftmaxKernel(spec);
    case Op::kSum:
    case Op::kMean:
    case Op::kMax:
      return ReductionKernel(spec);
    case Op::kMaxPool:
    case Op::kAveragePool:
      return PoolKernel(spec);
    case Op::kTranspose:
      return TransposeKernel(spec);
    case Op::kSlice:
    case Op::kTake:
      return SelectionKernel(spec);
    case Op::kConcat:
      return ConcatKernel(spec);
    default:
      return UnaryKernel(spec);
  }
}

// Places values in the scratch memory, each in the first gap that fits it.
class ScratchPlan {
 public:
  std::int64_t Reserve(std::int64_t floats) {
    constexpr std::int64_t kFloatsInCacheLine = 16;
    floats = (floats / kFloatsInCacheLine + 1) * kFloatsInCacheLine;
    std::int64_t start = 0;
    for (const auto& [taken, end] : ends_) {
      if (taken - start >= floats) break;
      start = end;
    }
    ends_[start] = start + floats;
    size_ = std::max(size_, start + floats);
    return start;
  }

  void Release(std::int64_t start) { ends_.erase(start); }

  std::int64_t size() const { return size_; }

 private:
  std::map<std::int64_t, std::int64_t> ends_;  // Of each value, by its start.
  std::int64_t size_ = 0;
};

// For each value, the place of the last value that is computed from it.
std::vector<int> LastUses(const CheckedGraph& graph) {
  std::vector<int> last(graph.values.size());
  for (int place = 0; place < std::ssize(last); ++place) {
    for (const int operand : graph.values[place].operands) {
      last[operand] = place;
    }
  }
  return last;
}

void Widen(const EncoderInput& input, const std::uint8_t* row, int copies,
           float* out) {
  const std::int64_t size = SizeOf(input.shape);
  std::copy_n(row + input.offset, size * copies, out);
  if (input.scales.empty()) return;
  const std::int64_t run = size / std::ssize(input.scales);
  for (int copy = 0; copy < copies; ++copy) {
    for (const float scale : input.scales) {
      for (float& value : std::span(out, run)) value *= scale;
      out += run;
    }
  }
}

}  // namespace

class Interpreter::Program {
 public:
  Program(const Network& network, std::span<const EncoderInput> inputs,
          const CheckedGraph& graph)
      : tensors_(network.tensors) {
    const std::vector<int> last_uses = LastUses(graph);
    ScratchPlan plan;
    std::vector<Location> locations;
    for (const GraphValue& value : graph.values) {
      Location& location = locations.emplace_back();
      if (value.source == Source::kTensor) {
        location.stored = tensors_.at(value.name).values.data();
        continue;
      }
      const bool per_choice = value.scope == Scope::kChoice;
      const std::int64_t size = SizeOf(value.shape);
      location.offset = plan.Reserve(size * (per_choice ? kMaxChoices : 1));
      location.stride = per_choice ? size : 0;
      Step& step = steps_.emplace_back();
      step.result = location;
      if (value.source == Source::kInput) {
        step.encoded = inputs[value.index];
        continue;
      }
      Compile(network.graph.nodes[value.index], value, graph, plan, step);
      for (const int operand : value.operands) {
        step.inputs.push_back(locations[operand]);
        if (last_uses[operand] == std::ssize(locations) - 1 &&
            locations[operand].stored == nullptr) {
          plan.Release(locations[operand].offset);
        }
      }
    }
    logits_ = locations[graph.logits];
    logits_size_ = SizeOf(graph.values[graph.logits].shape);
    if (plan.size() > kFloatsOnStack) {
      pool_ = std::make_unique<ScratchPool>(plan.size());
    }
  }

  Logits Evaluate(const std::uint8_t* row, const ActionSet& legal) const {
    if (pool_ == nullptr) {
      alignas(64) std::array<float, kFloatsOnStack> scratch;
      return Run(row, legal, scratch.data());
    }
    float* scratch = pool_->Borrow();
    const Logits logits = Run(row, legal, scratch);
    pool_->Return(scratch);
    return logits;
  }

 private:
  // Runs a kernel or, with none, reads a part of the encoder's row.
  struct Step {
    Kernel kernel;
    EncoderInput encoded;
    std::vector<Location> inputs;
    Location result;
    std::int64_t unfolded = 0;
  };

  void Compile(const Node& node, const GraphValue& value,
               const CheckedGraph& graph, ScratchPlan& plan, Step& step) const {
    KernelSpec spec = {node, {}, {}, value.shape};
    for (const int place : value.operands) {
      const GraphValue& operand = graph.values[place];
      spec.inputs.push_back(operand.shape);
      spec.tensors.push_back(operand.source == Source::kTensor
                                 ? &tensors_.at(operand.name)
                                 : nullptr);
    }
    step.kernel = KernelFor(spec);
    step.unfolded = plan.Reserve(ShapeOf(node, spec.inputs)->unfolded);
    plan.Release(step.unfolded);
  }

  Logits Run(const std::uint8_t* row, const ActionSet& legal,
             float* scratch) const {
    const int choices = std::min(legal.size(), kMaxChoices);
    for (const Step& step : steps_) {
      const int copies = step.result.stride == 0 ? 1 : choices;
      float* out = scratch + step.result.offset;
      if (step.kernel) {
        step.kernel(
            {step.inputs, scratch, copies, out, scratch + step.unfolded});
      } else {
        Widen(step.encoded, row, copies, out);
      }
    }
    Logits logits;
    for (const Action action : legal) {
      if (logits.full()) break;
      const bool per_choice = logits_.stride != 0;
      float logit = -kLargestLogit;
      if (per_choice || action.id() < logits_size_) {
        logit = scratch[logits_.offset +
                        (per_choice ? logits.size() : action.id())];
      }
      logits.push_back(logit > -kLargestLogit ? std::min(logit, kLargestLogit)
                                              : -kLargestLogit);
    }
    return logits;
  }

  const FloatTensors tensors_;
  std::vector<Step> steps_;
  Location logits_;
  std::int64_t logits_size_ = 0;
  std::unique_ptr<ScratchPool> pool_;
};

Interpreter::Interpreter(std::shared_ptr<const Program> program)
    : program_(std::move(program)) {}

StatusOr<Interpreter> Interpreter::Create(
    const Network& network, std::span<const EncoderInput> inputs) {
  ZIMO_ASSIGN_OR_RETURN(const CheckedGraph graph, CheckGraph(network, inputs));
  if (network.graph.has_heads()) return Create(WithoutHeads(network), inputs);
  return Interpreter(std::make_shared<Program>(network, inputs, graph));
}

Logits Interpreter::Evaluate(const std::uint8_t* row,
                             const ActionSet& legal) const {
  return program_->Evaluate(row, legal);
}

}  // namespace zimo
