#include "sdk/onnx/onnx_model.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <map>
#include <numeric>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "agents/network/subgraph.h"
#include "base/json.h"
#include "base/version.h"
#include "env/room.h"
#include "env/rules/rules_json.h"
#include "sdk/onnx/graph_writer.h"
#include "sdk/onnx/network_writer.h"
#include "sdk/onnx/onnx.pb.h"

namespace zimo {
namespace {

// Old enough for the inference engines that phones have.
constexpr int kIrVersion = 7;
constexpr int kOperatorSet = 13;

// Logits are held within this, as in the runtime. An illegal action's is far
// lower, and yet the difference of any two is finite.
constexpr float kLargestLogit = 1e30F;
constexpr float kIllegalLogit = -std::numeric_limits<float>::max() / 2;

OnnxValue DeclareBatch(onnx::ValueInfo& value, const std::string& name,
                       onnx::ElementType type, std::int64_t columns) {
  value.set_name(name);
  auto& tensor = *value.mutable_type()->mutable_tensor_type();
  tensor.set_elem_type(type);
  tensor.mutable_shape()->add_dim()->set_dim_param("batch");
  tensor.mutable_shape()->add_dim()->set_dim_value(columns);
  return name;
}

std::map<std::string, std::string> MetadataOf(const BotFile& bot) {
  std::map<std::string, std::string> metadata = {
      {"action_version", absl::StrCat(kActionVersion)},
      {"rules", PrintJson(RulesToJson(bot.rooms.base()))},
      {"any_options", absl::StrJoin(bot.rooms.options(), ",")}};
  // Hosts that know only `features` take its key as leave to feed those rows.
  if (bot.encoder->name == "features") {
    metadata["feature_version"] = absl::StrCat(bot.encoder->version);
  } else {
    metadata["encoder"] = bot.encoder->name;
    metadata["encoder_version"] = absl::StrCat(bot.encoder->version);
  }
  return metadata;
}

// The bytes of a row that say which action is in each of the choices' slots.
// They are empty if the encoder has no choices.
LayoutField SlotsOf(const Encoder& encoder) {
  const auto field =
      std::ranges::find(encoder.layout, "actions", &LayoutField::name);
  return field == encoder.layout.end() ? LayoutField{} : *field;
}

// [batch, slots, actions], with a 1 at each slot's action.
OnnxValue ActionInEachSlot(const OnnxValue& rows, const LayoutField& slots,
                           int actions, GraphWriter& writer) {
  FloatTensor ids = {{actions}, std::vector<float>(actions)};
  std::iota(ids.values.begin(), ids.values.end(), 0);
  const OnnxValue held = writer.ReshapeRows(
      writer.Slice(rows, 1, slots.offset, slots.offset + slots.bytes),
      {slots.bytes, 1});
  return writer.ToFloat(writer.Add("Equal", {held, writer.Floats(ids)}));
}

// Writes the model's inputs, and then each output from its network.
class ModelWriter {
 public:
  ModelWriter(const BotFile& bot, onnx::Graph& graph)
      : encoder_(*bot.encoder),
        actions_(ActionCount(bot.rooms.base())),
        slots_(SlotsOf(encoder_)),
        graph_(graph),
        writer_(graph),
        rows_(writer_.ToFloat(DeclareBatch(*graph.add_input(), "observation",
                                           onnx::UINT8, encoder_.bytes))) {
    legal_ = writer_.Add("Greater", {WriteMask(), writer_.Number(0)});
  }

  Status WriteProbabilities(const Network& policy) {
    ZIMO_ASSIGN_OR_RETURN(const OnnxValue logits,
                          ByAction(WithoutHeads(policy), kLargestLogit));
    legal_logits_ =
        writer_.Add("Where", {legal_, logits, writer_.Number(kIllegalLogit)});
    const OnnxValue odds = writer_.Add("Softmax", {legal_logits_});
    // An engine's exponential may never quite reach 0.
    WriteOutput("probabilities", odds);
    return Ok();
  }

  // After the probabilities. See agents/bot/points.h for `plays_for_points`.
  Status WritePoints(const Network& values, float points_per_stake,
                     bool plays_for_points) {
    ZIMO_ASSIGN_OR_RETURN(OnnxValue stakes, ByAction(values, kMostStakes));
    if (plays_for_points) {
      const OnnxValue favourite =
          writer_.Add("ArgMax", {legal_logits_}, {{"axis", 1}});
      stakes = writer_.Add(
          "Min", {stakes, writer_.Add("GatherElements", {stakes, favourite},
                                      {{"axis", 1}})});
    }
    WriteOutput("points",
                writer_.Add("Mul", {stakes, writer_.Number(points_per_stake)}));
    return Ok();
  }

  Status WriteHeads(const Network& policy) {
    for (int head = 0; head < kHeads; ++head) {
      if (policy.graph.heads[head].empty()) continue;
      const Network part = SubgraphFor(policy, policy.graph.heads[head]);
      ZIMO_ASSIGN_OR_RETURN(const CheckedGraph checked,
                            CheckGraph(part, encoder_.inputs));
      writer_.Add("Identity", {WriteLogits(encoder_, part, checked, rows_,
                                           slots_.bytes, writer_)});
      NameLastAsOutput(
          Cat(kHeadNames[head], "_head"),
          static_cast<int>(checked.values[checked.logits].shape[0]));
    }
    return Ok();
  }

 private:
  OnnxValue WriteMask() {
    if (slots_.bytes > 0) {
      in_slot_ = ActionInEachSlot(rows_, slots_, actions_, writer_);
      return writer_.Add("ReduceSum", {in_slot_, writer_.List({1})},
                         {{"keepdims", 0}});
    }
    if (std::ssize(encoder_.legal_bytes) >= actions_) {
      const auto bytes = encoder_.legal_bytes.begin();
      return writer_.Add("Gather",
                         {rows_, writer_.List({bytes, bytes + actions_})},
                         {{"axis", 1}});
    }
    return writer_.ToFloat(
        DeclareBatch(*graph_.add_input(), "mask", onnx::UINT8, actions_));
  }

  // A network's output for each action number, held within `limit`.
  StatusOr<OnnxValue> ByAction(const Network& network, float limit) {
    ZIMO_ASSIGN_OR_RETURN(const CheckedGraph checked,
                          CheckGraph(network, encoder_.inputs));
    OnnxValue outputs = writer_.Clamp(
        WriteLogits(encoder_, network, checked, rows_, slots_.bytes, writer_),
        -limit, limit);
    if (checked.values[checked.logits].scope != GraphValue::Scope::kChoice) {
      return outputs;
    }
    const OnnxValue by_slot = writer_.ReshapeRows(outputs, {1, slots_.bytes});
    return writer_.ReshapeRows(writer_.Add("MatMul", {by_slot, in_slot_}),
                               {actions_});
  }

  // It is 0 for an illegal action.
  void WriteOutput(const std::string& name, const OnnxValue& value) {
    writer_.Add("Mul", {value, writer_.ToFloat(legal_)});
    NameLastAsOutput(name, actions_);
  }

  void NameLastAsOutput(const std::string& name, int width) {
    graph_.mutable_node()->rbegin()->set_output(
        0, DeclareBatch(*graph_.add_output(), name, onnx::FLOAT, width));
  }

  const Encoder& encoder_;
  const int actions_;
  const LayoutField slots_;
  onnx::Graph& graph_;
  GraphWriter writer_;
  const OnnxValue rows_;
  OnnxValue in_slot_;
  OnnxValue legal_;
  OnnxValue legal_logits_;
};

}  // namespace

StatusOr<std::string> SerializeOnnxModel(const BotFile& bot,
                                         const Rules& rules) {
  // A model has one room's actions and stakes.
  if (bot.rooms.is_general()) {
    BotFile for_room = bot;
    for_room.rooms = RoomFamily(rules);
    return SerializeOnnxModel(for_room, rules);
  }
  ZIMO_RETURN_IF_ERROR(CheckBot(bot).status());
  ZIMO_RETURN_IF_ERROR(CheckReadsPlainValues(bot));
  onnx::Model model;
  model.set_ir_version(kIrVersion);
  model.add_opset_import()->set_version(kOperatorSet);
  model.set_producer_name("zimo");
  model.set_producer_version(kVersion);
  for (const auto& [key, value] : MetadataOf(bot)) {
    auto& property = *model.add_metadata_props();
    property.set_key(key);
    property.set_value(value);
  }
  model.mutable_graph()->set_name("policy");
  ModelWriter writer(bot, *model.mutable_graph());
  ZIMO_RETURN_IF_ERROR(writer.WriteProbabilities(bot.network));
  if (bot.values) {
    ZIMO_ASSIGN_OR_RETURN(const Room room, Room::Create(rules));
    ZIMO_RETURN_IF_ERROR(writer.WritePoints(
        *bot.values, PointsPerStake(*bot.encoder, bot.rooms, room),
        bot.plays_for_points));
  }
  ZIMO_RETURN_IF_ERROR(writer.WriteHeads(bot.network));
  return model.SerializeAsString();
}

}  // namespace zimo
