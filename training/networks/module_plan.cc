#include "training/networks/module_plan.h"

#include <algorithm>
#include <optional>
#include <ranges>
#include <vector>

#include "agents/network/operations.h"
#include "training/networks/parameters.h"

namespace zimo {
namespace {

using Kind = ModulePlan::Kind;
using Scope = GraphValue::Scope;
using Source = GraphValue::Source;

// Working in place saves a pass over fresh memory. It is safe on a result that
// has one use, and that its own operation's backward pass does not read.
bool MayOverwrite(const ModulePlan::Value& value) {
  if (value.kind != Kind::kNode || value.uses != 1) return false;
  const Op op = value.node.op;
  return op == Op::kConv || op == Op::kAdd ||
         (op == Op::kLinear && value.shape.size() == 1);
}

ModulePlan::Value PlanNode(const Node& node, const GraphValue& value,
                           const CheckedGraph& checked) {
  const OpFamily family = SpecOf(node.op).family;
  ModulePlan::Value planned = {.kind = Kind::kNode,
                               .shape = value.shape,
                               .node = node,
                               .broadcasts = family == OpFamily::kBroadcast};
  for (const int place : value.operands) {
    planned.operands.push_back(
        {.place = place,
         .is_layer_weight =
             family == OpFamily::kLayer && !planned.operands.empty(),
         .repeated = value.scope == Scope::kChoice &&
                     checked.values[place].scope == Scope::kDecision});
  }
  return planned;
}

ModulePlan::Value PlanTensor(const Network& network, const GraphValue& value,
                             std::span<const Parameter> trained) {
  const auto found = std::ranges::find(trained, value.name, &Parameter::name);
  if (found != trained.end()) {
    return {
        .kind = Kind::kTrained, .shape = value.shape, .offset = found->offset};
  }
  return {.kind = Kind::kFrozen,
          .shape = value.shape,
          .numbers = network.tensors.at(value.name).values};
}

void MarkWhatOnlyHeadsNeed(ModulePlan& plan) {
  for (ModulePlan::Value& value : plan.values) value.is_only_for_heads = true;
  plan.values[plan.logits].is_only_for_heads = false;
  for (const ModulePlan::Value& value : std::views::reverse(plan.values)) {
    if (value.is_only_for_heads) continue;
    for (const ModulePlan::Operand& operand : value.operands) {
      plan.values[operand.place].is_only_for_heads = false;
    }
  }
}

}  // namespace

ModulePlan PlanModule(const Network& network, const CheckedGraph& checked,
                      std::span<const EncoderInput> inputs) {
  const std::vector<Parameter> trained = ParametersOf(network.graph, checked);
  ModulePlan plan;
  plan.weights = WeightsOf(network, trained);
  plan.logits = checked.logits;
  plan.logits_are_per_choice =
      checked.values[checked.logits].scope == Scope::kChoice;
  for (const Parameter& parameter : trained) {
    const std::int64_t rows = parameter.matrix_rows;
    if (rows == 0) continue;
    plan.matrices.push_back({parameter.offset, rows, parameter.size / rows});
  }

  for (const GraphValue& value : checked.values) {
    for (const int operand : value.operands) ++plan.values[operand].uses;
    if (value.source == Source::kNode) {
      plan.values.push_back(
          PlanNode(network.graph.nodes[value.index], value, checked));
    } else if (value.source == Source::kTensor) {
      plan.values.push_back(PlanTensor(network, value, trained));
    } else {
      const auto& scales = inputs[value.index].scales;
      plan.values.push_back({.kind = Kind::kInput,
                             .shape = value.shape,
                             .numbers = {scales.begin(), scales.end()}});
    }
  }

  // An output is never overwritten, nor freed before the end.
  ++plan.values[plan.logits].uses;
  for (const std::optional<int>& head : checked.heads) {
    if (head) ++plan.values[plan.heads.emplace_back(*head)].uses;
  }
  MarkWhatOnlyHeadsNeed(plan);

  // Only now are all the uses counted.
  for (int place = 0; place < std::ssize(plan.values); ++place) {
    const GraphValue& value = checked.values[place];
    if (value.operands.empty()) continue;
    const GraphValue& first = checked.values[value.operands[0]];
    plan.values[place].overwrites_first_operand =
        MayOverwrite(plan.values[value.operands[0]]) &&
        first.shape == value.shape && first.scope == value.scope;
  }
  return plan;
}

BatchView ViewOf(const Batch& batch) {
  BatchView view = {.decisions = batch.decisions(),
                    .columns = {},
                    .owners = batch.owners(),
                    .actions = batch.actions(),
                    .places = batch.places(),
                    .places_per_decision = kMaxChoices,
                    .decision_rows = batch.decision_rows(),
                    .choice_rows = batch.choice_rows()};
  for (const Batch::Column& column : batch.columns()) {
    view.columns.push_back({column.bytes, column.width, column.per_choice});
  }
  return view;
}

}  // namespace zimo
