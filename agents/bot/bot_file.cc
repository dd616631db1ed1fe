#include "agents/bot/bot_file.h"

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "agents/network/choices_graph.h"
#include "agents/network/graph_json.h"
#include "agents/network/op_shapes.h"
#include "base/checksum.h"
#include "base/file.h"
#include "base/format_version.h"
#include "base/json.h"
#include "env/observation/features.h"
#include "env/room.h"
#include "env/rules/rules_json.h"
#include "env/scoring/stake.h"

namespace zimo {
namespace {

constexpr std::string_view kFormat = "zimo-bot";
// The names of the value network's tensors start with this.
constexpr std::string_view kValuesPrefix = "values/";

using Metadata = std::map<std::string, std::string>;

StatusOr<std::int64_t> VersionIn(Metadata& metadata, std::string_view what) {
  const std::int64_t version =
      ParseInteger(metadata[Cat(what, "_version")]).value_or(0);
  if (version < 1) return BadInput("the ", what, " version is corrupted");
  return version;
}

StatusOr<const Encoder*> EncoderIn(Metadata& metadata, std::int64_t format) {
  // Format 1 had only the one encoder.
  ZIMO_ASSIGN_OR_RETURN(
      const std::int64_t version,
      VersionIn(metadata, format == 1 ? "feature" : "encoder"));
  return FindEncoder(format == 1 ? "features" : metadata["encoder"], version);
}

StatusOr<RoomFamily> RoomsIn(Metadata& metadata) {
  ZIMO_ASSIGN_OR_RETURN(Rules rules, ParseRules(metadata["rules"]).In("rules"));
  if (const auto learnt = metadata.find("mechanisms");
      learnt != metadata.end()) {
    const std::vector<std::string_view> words = Split(learnt->second, ',');
    return RoomFamily::General(std::move(rules), {words.begin(), words.end()});
  }
  const std::vector<std::string_view> options =
      Split(metadata["any_options"], ',');
  return RoomFamily::Varying(std::move(rules),
                             {options.begin(), options.end()});
}

StatusOr<float> ValueScaleIn(Metadata& metadata) {
  const StatusOr<Json> scale = ParseJson(metadata["value_scale"]);
  const double number =
      scale.ok() && scale->is_number() ? scale->get<double>() : 0;
  if (number >= 1e-6 && number <= 1e6) return static_cast<float>(number);
  return BadInput("value_scale must be a number from 0.000001 to 1000000");
}

// Takes the value network's tensors out of the file.
StatusOr<Network> TakeValues(Safetensors& file) {
  Network values;
  ZIMO_ASSIGN_OR_RETURN(values.graph,
                        ParseGraph(file.metadata["values_graph"]));
  std::erase_if(file.tensors, [&](const auto& entry) {
    const auto& [name, tensor] = entry;
    if (!name.starts_with(kValuesPrefix)) return false;
    values.tensors[name.substr(kValuesPrefix.size())] = tensor;
    return true;
  });
  return values;
}

Status CheckHeads(const CheckedGraph& graph, int actions) {
  for (int head = 0; head < kHeads; ++head) {
    const std::optional<int> place = graph.heads[head];
    if (!place) continue;
    const GraphValue& value = graph.values[*place];
    if (value.scope == GraphValue::Scope::kChoice) {
      return BadInput("the ", kHeadNames[head], " cannot depend on a choice");
    }
    const bool is_points = head == kPointsHead;
    const TensorShape wanted = {is_points ? actions : kOpponents * kKinds};
    if (value.shape != wanted &&
        !(is_points && value.shape == TensorShape{1})) {
      return BadInput("the ", kHeadNames[head], " have shape ",
                      ShapeText(value.shape), ", and need ", ShapeText(wanted),
                      is_points ? " or [1]" : "");
    }
  }
  return Ok();
}

StatusOr<CheckedGraph> CheckNetwork(const Network& network,
                                    const BotFile& bot) {
  ZIMO_ASSIGN_OR_RETURN(CheckedGraph graph,
                        CheckGraph(network, bot.encoder->inputs));
  ZIMO_RETURN_IF_ERROR(CheckHeads(graph, ActionCount(bot.rooms.base())));
  const GraphValue& logits = graph.values[graph.logits];
  const bool per_choice = logits.scope == GraphValue::Scope::kChoice;
  if (bot.rooms.is_general() && !per_choice) {
    return BadInput("a bot for many rooms needs a logit for each choice");
  }
  const TensorShape wanted = {per_choice ? 1 : ActionCount(bot.rooms.base())};
  if (logits.shape == wanted) return graph;
  return BadInput("the logits have shape ", ShapeText(logits.shape), ", where ",
                  per_choice ? "a choice" : bot.rooms.Name(), " needs ",
                  ShapeText(wanted));
}

StatusOr<BotFile> Parse(std::string_view bytes) {
  if (bytes.size() > kMaxBotBytes) {
    return BadInput("it is larger than the limit, ", kMaxBotBytes, " bytes");
  }
  ZIMO_ASSIGN_OR_RETURN(Safetensors file, ParseSafetensors(bytes));
  const std::string checksum = ChecksumOf(file);
  Metadata& metadata = file.metadata;
  if (metadata["format"] != kFormat) return BadInput("it is not a Zimo bot");
  ZIMO_ASSIGN_OR_RETURN(const std::int64_t format,
                        VersionIn(metadata, "format"));
  ZIMO_RETURN_IF_ERROR(CheckVersion("format", format, kBotFormatVersion));
  BotFile bot;
  ZIMO_ASSIGN_OR_RETURN(bot.encoder, EncoderIn(metadata, format));
  if (metadata["checksum"] != checksum) {
    return BadInput("it is corrupted: its checksum does not match");
  }
  bot.checksum = checksum;
  ZIMO_ASSIGN_OR_RETURN(bot.rooms, RoomsIn(metadata));
  ZIMO_ASSIGN_OR_RETURN(
      bot.network.graph,
      format == 1 ? ChoicesGraph() : ParseGraph(metadata["graph"]).In("graph"));
  if (format > 1 && metadata.contains("values_graph")) {
    ZIMO_ASSIGN_OR_RETURN(bot.values, TakeValues(file).In("values_graph"));
  }
  if (format > 2) {
    ZIMO_ASSIGN_OR_RETURN(bot.value_scale, ValueScaleIn(metadata));
    bot.plays_for_points = metadata["plays_for_points"] == "true";
  }
  bot.network.tensors = std::move(file.tensors);
  bot.training = metadata["training"];
  ZIMO_RETURN_IF_ERROR(CheckBot(bot).status());
  return bot;
}

}  // namespace

float PointsPerStake(const Encoder& encoder, const RoomFamily& trained_on,
                     const Room& room) {
  if (encoder.counts_plain_wins) return StakeOf(room, /*in_plain_wins=*/true);
  return StakeOf(room) * ValueScale(room.rules(), trained_on.base());
}

Status CheckReadsPlainValues(const BotFile& bot) {
  if (bot.value_scale == 1) return Ok();
  return BadInput("the bot reads score values divided by ",
                  PrintJson(bot.value_scale),
                  ", which an observation alone does not do; train it with ",
                  "--set value_scale=1");
}

StatusOr<CheckedGraph> CheckBot(const BotFile& bot) {
  if (bot.values) {
    if (bot.values->graph.has_heads()) return BadInput("values have no heads");
    ZIMO_RETURN_IF_ERROR(CheckNetwork(*bot.values, bot).In("values").status());
  }
  return CheckNetwork(bot.network, bot);
}

std::string ChecksumOf(const Safetensors& file) {
  Checksum checksum;
  for (const auto& [key, value] : file.metadata) {
    if (key != "checksum") checksum.Add(key).Add(value);
  }
  for (const auto& [name, tensor] : file.tensors) {
    checksum.Add(name).Add(tensor.shape).Add(tensor.values);
  }
  return checksum.Hex();
}

StatusOr<BotFile> ParseBotFile(std::string_view bytes) {
  return Parse(bytes).In("cannot load the bot");
}

StatusOr<BotFile> ReadBotFile(const std::string& path) {
  ZIMO_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path, kMaxBotBytes));
  return Parse(bytes).In(Cat("cannot load the bot ", path));
}

std::string SerializeBotFile(const BotFile& bot) {
  const bool plays_for_points = bot.values && bot.plays_for_points;
  // A bot that needs nothing of format 3 still loads in older libraries.
  const bool is_format_3 = plays_for_points || bot.value_scale != 1 ||
                           bot.network.graph.has_heads() ||
                           bot.rooms.is_general();
  Safetensors file;
  file.tensors = bot.network.tensors;
  file.metadata = {{"format", std::string(kFormat)},
                   {"format_version", Cat(is_format_3 ? 3 : 2)},
                   {"encoder", std::string(bot.encoder->name)},
                   {"encoder_version", Cat(bot.encoder->version)},
                   {"graph", PrintGraph(bot.network.graph)},
                   {"rules", PrintJson(RulesToJson(bot.rooms.base()))},
                   {"any_options", Join(bot.rooms.options(), ",")},
                   {"training", bot.training}};
  if (is_format_3) file.metadata["value_scale"] = PrintJson(bot.value_scale);
  if (plays_for_points) file.metadata["plays_for_points"] = "true";
  if (bot.rooms.is_general()) {
    file.metadata["mechanisms"] = Join(bot.rooms.mechanisms(), ",");
  }
  if (bot.values) {
    file.metadata["values_graph"] = PrintGraph(bot.values->graph);
    for (const auto& [name, tensor] : bot.values->tensors) {
      file.tensors[Cat(kValuesPrefix, name)] = tensor;
    }
  }
  file.metadata["checksum"] = ChecksumOf(file);
  return SerializeSafetensors(file);
}

}  // namespace zimo
