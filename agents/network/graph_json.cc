#include "agents/network/graph_json.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "agents/network/operations.h"
#include "base/json.h"

namespace zimo {
namespace {

// Calls visit(name, attribute) for each attribute that the operation has.
template <typename SomeNode, typename Visit>
void ForEachAttribute(SomeNode& node, Visit visit) {
  const auto names = Split(SpecOf(node.op).attributes, ',');
  const auto offer = [&](std::string_view name, auto& attribute) {
    if (std::ranges::find(names, name) != names.end()) visit(name, attribute);
  };
  offer("axis", node.axis);
  offer("start", node.start);
  offer("end", node.end);
  offer("groups", node.groups);
  offer("alpha", node.alpha);
  offer("epsilon", node.epsilon);
  offer("shape", node.shape);
  offer("order", node.order);
  offer("indices", node.indices);
  offer("kernel", node.kernel);
  offer("stride", node.stride);
  offer("padding", node.padding);
  offer("dilation", node.dilation);
}

Status ReadAttribute(const Json& json, std::int64_t& number) {
  // So small that sums and products of two cannot overflow.
  constexpr std::int64_t kLargest = std::int64_t{1} << 24;
  number = AsInteger(json).value_or(-1);
  if (number >= 0 && number <= kLargest) return Ok();
  return BadInput("must be a whole number from 0 to ", kLargest);
}

Status ReadAttribute(const Json& json, float& number) {
  constexpr int kLargest = 1000000;
  if (!json.is_number() || std::abs(json.get<double>()) > kLargest) {
    return BadInput("must be a number from -", kLargest, " to ", kLargest);
  }
  number = json.get<float>();
  return Ok();
}

Status ReadAttribute(const Json& json, std::vector<std::int64_t>& numbers) {
  if (!json.is_array()) return BadInput("must be a list");
  for (const Json& item : json) {
    ZIMO_RETURN_IF_ERROR(ReadAttribute(item, numbers.emplace_back()));
  }
  return Ok();
}

// A field that went unread could change what the network computes.
Status CheckKnownFields(const Json& object,
                        const std::vector<std::string_view>& known) {
  for (const auto& [key, value] : object.items()) {
    if (std::ranges::find(known, key) == known.end()) {
      return BadInput("unknown field ", Quoted(key));
    }
  }
  return Ok();
}

StatusOr<Node> ReadNode(const Json& json) {
  JsonFields fields(json);
  Node node;
  node.name = fields.String("name");
  node.inputs = fields.Strings("inputs");
  const std::string op = fields.String("op");
  ZIMO_RETURN_IF_ERROR(fields.status());
  const auto spec = std::ranges::find(OpSpecs(), op, &OpSpec::name);
  if (spec == OpSpecs().end()) {
    return BadInput("unknown operation ", Quoted(op),
                    ", which may need a newer Zimo");
  }
  node.op = spec->op;
  std::vector<std::string_view> known = {"name", "op", "inputs"};
  ForEachAttribute(node, [&](std::string_view name, auto& attribute) {
    known.push_back(name);
    const Status read = ReadAttribute(fields.Required(name), attribute);
    if (!read.ok()) fields.Fail(name, read.message());
  });
  ZIMO_RETURN_IF_ERROR(fields.status());
  ZIMO_RETURN_IF_ERROR(CheckKnownFields(json, known));
  return node;
}

}  // namespace

StatusOr<Graph> ParseGraph(std::string_view json) {
  ZIMO_ASSIGN_OR_RETURN(const Json object, ParseJson(json));
  JsonFields fields(object);
  const Json& nodes = fields.List("nodes");
  const Json& outputs = fields.Required("outputs");
  Graph graph;
  graph.frozen = fields.Strings("frozen");
  ZIMO_RETURN_IF_ERROR(fields.status());
  ZIMO_RETURN_IF_ERROR(
      CheckKnownFields(object, {"nodes", "outputs", "frozen"}));

  JsonFields output_fields(outputs);
  graph.logits = output_fields.String("logits");
  std::vector<std::string_view> known = {"logits"};
  for (int head = 0; head < kHeads; ++head) {
    const std::string_view name = known.emplace_back(kHeadNames[head]);
    if (output_fields.Has(name)) graph.heads[head] = output_fields.String(name);
  }
  ZIMO_RETURN_IF_ERROR(output_fields.status().In("outputs"));
  ZIMO_RETURN_IF_ERROR(CheckKnownFields(outputs, known).In("outputs"));

  for (const Json& entry : nodes) {
    ZIMO_ASSIGN_OR_RETURN(Node node,
                          ReadNode(entry).In(Cat("node ", graph.nodes.size())));
    graph.nodes.push_back(std::move(node));
  }
  return graph;
}

std::string PrintGraph(const Graph& graph) {
  Json nodes = Json::array();
  for (const Node& node : graph.nodes) {
    Json entry;
    entry["name"] = node.name;
    entry["op"] = SpecOf(node.op).name;
    entry["inputs"] = node.inputs;
    ForEachAttribute(node, [&](std::string_view name, const auto& attribute) {
      entry[std::string(name)] = attribute;
    });
    nodes.push_back(std::move(entry));
  }
  Json object;
  object["nodes"] = std::move(nodes);
  object["outputs"]["logits"] = graph.logits;
  for (int head = 0; head < kHeads; ++head) {
    if (graph.heads[head].empty()) continue;
    object["outputs"][std::string(kHeadNames[head])] = graph.heads[head];
  }
  object["frozen"] = graph.frozen;
  return PrintJson(object);
}

}  // namespace zimo
