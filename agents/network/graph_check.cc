#include "agents/network/graph_check.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <map>
#include <set>
#include <utility>

#include "agents/network/op_shapes.h"
#include "agents/network/operations.h"

namespace zimo {
namespace {

using Scope = GraphValue::Scope;
using Source = GraphValue::Source;

Status CheckTensor(const FloatTensor& tensor, bool frozen) {
  if (tensor.shape.size() > kMaxAxes || tensor.values.empty() ||
      SizeOf(tensor.shape) != std::ssize(tensor.values)) {
    return BadInput("cannot have the shape ", ShapeText(tensor.shape));
  }
  const float largest =
      frozen ? std::numeric_limits<float>::max() : kLargestTrainedWeight;
  const auto sane = [largest](float x) { return std::abs(x) <= largest; };
  if (std::ranges::all_of(tensor.values, sane)) return Ok();
  return BadInput("holds a huge or non-finite value");
}

class Checker {
 public:
  Checker(const Network& network, std::span<const EncoderInput> inputs)
      : network_(network), inputs_(inputs) {}

  StatusOr<CheckedGraph> Check() && {
    const Graph& graph = network_.graph;
    if (graph.nodes.size() > kMaxNodes) {
      return BadInput("the graph has more than ", kMaxNodes, " nodes");
    }
    ZIMO_RETURN_IF_ERROR(CheckTensors());
    for (int index = 0; index < std::ssize(graph.nodes); ++index) {
      const Node& node = graph.nodes[index];
      ZIMO_RETURN_IF_ERROR(AddNode(node, index)
                               .In(Cat("node ", Quoted(node.name), " (",
                                       SpecOf(node.op).name, ")")));
    }
    ZIMO_ASSIGN_OR_RETURN(checked_.logits, FindOutput(graph.logits, "logits"));
    for (int head = 0; head < kHeads; ++head) {
      if (graph.heads[head].empty()) continue;
      ZIMO_ASSIGN_OR_RETURN(checked_.heads[head],
                            FindOutput(graph.heads[head], kHeadNames[head]));
    }
    ZIMO_RETURN_IF_ERROR(CheckAllAreUsed());
    return std::move(checked_);
  }

 private:
  StatusOr<int> FindOutput(const std::string& node,
                           std::string_view what) const {
    const auto found = places_.find(node);
    if (found == places_.end() ||
        checked_.values[found->second].source != Source::kNode) {
      return BadInput("no node ", Quoted(node), " gives the ", what);
    }
    return found->second;
  }

  const EncoderInput* FindInput(const std::string& name) const {
    const auto found = std::ranges::find(inputs_, name, &EncoderInput::name);
    return found == inputs_.end() ? nullptr : &*found;
  }

  Status CheckTensors() const {
    const std::set<std::string> frozen(network_.graph.frozen.begin(),
                                       network_.graph.frozen.end());
    for (const std::string& name : frozen) {
      if (!network_.tensors.contains(name)) {
        return BadInput("the frozen tensor ", Quoted(name), " is missing");
      }
    }
    for (const auto& [name, tensor] : network_.tensors) {
      const Status sound = FindInput(name) != nullptr
                               ? BadInput("has the name of an input")
                               : CheckTensor(tensor, frozen.contains(name));
      if (!sound.ok()) {
        return BadInput("tensor ", Quoted(name), " ", sound.message());
      }
    }
    return Ok();
  }

  int Add(GraphValue value) {
    const int place = static_cast<int>(checked_.values.size());
    places_[value.name] = place;
    checked_.values.push_back(std::move(value));
    return place;
  }

  StatusOr<int> PlaceOf(const std::string& name) {
    if (const auto known = places_.find(name); known != places_.end()) {
      return known->second;
    }
    if (const EncoderInput* input = FindInput(name); input != nullptr) {
      return Add({name, Source::kInput, input->shape,
                  input->per_choice ? Scope::kChoice : Scope::kDecision,
                  static_cast<int>(input - inputs_.data())});
    }
    const auto tensor = network_.tensors.find(name);
    if (tensor == network_.tensors.end()) {
      return BadInput(Quoted(name), " is missing: no input, tensor or earlier ",
                      "node has that name");
    }
    return Add({name, Source::kTensor, tensor->second.shape, Scope::kConstant});
  }

  Status AddNode(const Node& node, int index) {
    const OpSpec& spec = SpecOf(node.op);
    if (std::ssize(node.inputs) < spec.fewest_inputs ||
        std::ssize(node.inputs) > spec.most_inputs) {
      return BadInput("it cannot take ", node.inputs.size(), " input(s)");
    }
    if (places_.contains(node.name) || network_.tensors.contains(node.name) ||
        FindInput(node.name) != nullptr) {
      return BadInput("its name is taken");
    }
    GraphValue value = {node.name, Source::kNode, {}, Scope::kConstant, index};
    std::vector<TensorShape> shapes;
    for (const std::string& name : node.inputs) {
      ZIMO_ASSIGN_OR_RETURN(const int place, PlaceOf(name));
      const GraphValue& operand = checked_.values[place];
      if (spec.family == OpFamily::kLayer && !shapes.empty()) {
        if (operand.source != Source::kTensor) {
          return BadInput(Quoted(name), " must be a stored tensor");
        }
        weights_read_ += SizeOf(operand.shape);
      }
      value.operands.push_back(place);
      value.scope = std::max(value.scope, operand.scope);
      shapes.push_back(operand.shape);
    }
    ZIMO_ASSIGN_OR_RETURN(const OpShape shape, ShapeOf(node, shapes));
    ZIMO_RETURN_IF_ERROR(CountCost(shape, value.scope));
    value.shape = shape.result;
    Add(std::move(value));
    return Ok();
  }

  Status CountCost(const OpShape& shape, Scope scope) {
    const std::int64_t size =
        SizeOf(shape.result) * (scope == Scope::kChoice ? kMaxChoices : 1);
    computed_ += size + shape.unfolded;
    multiply_adds_ += SizeOf(TensorShape{size, shape.work});
    const auto too_large = [](std::int64_t limit, const char* what) {
      return BadInput("the graph is too large: a decision would take over ",
                      limit, what);
    };
    if (computed_ > kMaxComputedNumbers) {
      return too_large(kMaxComputedNumbers, " computed numbers");
    }
    if (weights_read_ > kMaxWeightsRead) {
      return too_large(kMaxWeightsRead, " weights");
    }
    if (multiply_adds_ > kMaxMultiplyAdds) {
      return too_large(kMaxMultiplyAdds, " multiply-adds");
    }
    return Ok();
  }

  Status CheckAllAreUsed() const {
    for (const auto& [name, tensor] : network_.tensors) {
      if (!places_.contains(name)) {
        return BadInput("tensor ", Quoted(name), " is no part of the network");
      }
    }
    std::vector<bool> used(checked_.values.size());
    used[checked_.logits] = true;
    for (const std::optional<int>& head : checked_.heads) {
      if (head) used[*head] = true;
    }
    for (const GraphValue& value : checked_.values) {
      for (const int operand : value.operands) used[operand] = true;
    }
    for (std::size_t place = 0; place < used.size(); ++place) {
      if (used[place]) continue;
      return BadInput("nothing uses node ",
                      Quoted(checked_.values[place].name));
    }
    return Ok();
  }

  const Network& network_;
  std::span<const EncoderInput> inputs_;
  CheckedGraph checked_;
  std::map<std::string, int> places_;
  std::int64_t computed_ = 0;
  std::int64_t weights_read_ = 0;
  std::int64_t multiply_adds_ = 0;
};

}  // namespace

HeadSizes CheckedGraph::head_sizes() const {
  HeadSizes sizes = {};
  std::ranges::transform(heads, sizes.begin(), [&](std::optional<int> place) {
    return place ? SizeOf(values[*place].shape) : 0;
  });
  return sizes;
}

StatusOr<CheckedGraph> CheckGraph(const Network& network,
                                  std::span<const EncoderInput> inputs) {
  return Checker(network, inputs).Check();
}

}  // namespace zimo
