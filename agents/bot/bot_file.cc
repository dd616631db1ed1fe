#include "agents/bot/bot_file.h"

#include <utility>
#include <vector>

#include "agents/bot/policy_network.h"
#include "base/checksum.h"
#include "base/file.h"
#include "base/format_version.h"
#include "base/json.h"
#include "env/observation/features.h"
#include "env/rules/rules_json.h"

namespace zimo {
namespace {

constexpr std::string_view kFormat = "zimo-bot";

Status CheckVersionText(std::string_view what, std::string_view text,
                        int known) {
  const std::int64_t version = ParseInteger(text).value_or(0);
  if (version < 1) return BadInput("the ", what, " version is corrupted");
  return CheckVersion(what, version, known);
}

StatusOr<BotFile> Parse(std::string_view bytes) {
  if (bytes.size() > kMaxBotBytes) {
    return BadInput("it is larger than the limit, ", kMaxBotBytes, " bytes");
  }
  ZIMO_ASSIGN_OR_RETURN(Safetensors file, ParseSafetensors(bytes));
  const std::string checksum = ChecksumOf(file);
  auto& metadata = file.metadata;
  if (metadata["format"] != kFormat) return BadInput("it is not a Zimo bot");
  ZIMO_RETURN_IF_ERROR(CheckVersionText("format", metadata["format_version"],
                                        kBotFormatVersion));
  ZIMO_RETURN_IF_ERROR(CheckVersionText("feature", metadata["feature_version"],
                                        Features::kVersion));
  if (metadata["checksum"] != checksum) {
    return BadInput("it is corrupted: its checksum does not match");
  }
  ZIMO_RETURN_IF_ERROR(CheckPolicyTensors(file.tensors).status());

  ZIMO_ASSIGN_OR_RETURN(Rules rules, ParseRules(metadata["rules"]).In("rules"));
  const std::vector<std::string_view> options =
      Split(metadata["any_options"], ',');
  ZIMO_ASSIGN_OR_RETURN(
      RoomFamily rooms,
      RoomFamily::Varying(std::move(rules), {options.begin(), options.end()}));
  return BotFile{std::move(rooms), std::move(file.tensors),
                 metadata["training"]};
}

}  // namespace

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
  Safetensors file;
  file.tensors = bot.weights;
  file.metadata = {{"format", std::string(kFormat)},
                   {"format_version", Cat(kBotFormatVersion)},
                   {"feature_version", Cat(Features::kVersion)},
                   {"rules", PrintJson(RulesToJson(bot.rooms.base()))},
                   {"any_options", Join(bot.rooms.options(), ",")},
                   {"training", bot.training}};
  file.metadata["checksum"] = ChecksumOf(file);
  return SerializeSafetensors(file);
}

}  // namespace zimo
