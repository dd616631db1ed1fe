#include "agents/checkpoint/checkpoint_file.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "agents/checkpoint/format_1.h"
#include "agents/network/graph_json.h"
#include "base/checksum.h"
#include "base/file.h"
#include "base/format_version.h"
#include "base/json.h"
#include "base/version.h"
#include "env/rules/mechanisms.h"
#include "env/rules/rules_json.h"
#include "proto/checkpoint.pb.h"
#include "proto/text_proto.h"

namespace zimo {
namespace {

constexpr std::string_view kMagic = "zimo-checkpoint";

// A mechanism counts as learnt once hands have ended in a few rooms that use
// it.
StatusOr<std::vector<std::string>> MechanismsLearntIn(
    const proto::Checkpoint& checkpoint) {
  constexpr int kLeastRooms = 3;
  std::map<std::string, int> rooms_using;
  // The list is never empty, since that would mean the base rules alone.
  std::vector<std::string> learnt = {"random rooms"};
  for (const int place : checkpoint.rooms_played()) {
    if (place < 0 || place >= checkpoint.random_rooms_size()) continue;
    ZIMO_ASSIGN_OR_RETURN(const Rules rules,
                          ParseRules(checkpoint.random_rooms(place).rules()));
    for (const std::string& word : MechanismsOf(rules)) {
      if (++rooms_using[word] == kLeastRooms) learnt.push_back(word);
    }
  }
  return learnt;
}

StatusOr<RoomFamily> RoomsPlayedIn(const proto::Checkpoint& checkpoint) {
  ZIMO_ASSIGN_OR_RETURN(const RoomFamily family, FamilyOf(checkpoint.config()));
  if (!checkpoint.random_rooms().empty()) {
    ZIMO_ASSIGN_OR_RETURN(std::vector<std::string> learnt,
                          MechanismsLearntIn(checkpoint));
    return RoomFamily::General(family.base(), std::move(learnt));
  }
  std::vector<std::string> options = family.options();
  for (const std::string& option : checkpoint.unplayed_options()) {
    std::erase(options, option);
  }
  return RoomFamily::Varying(family.base(), std::move(options));
}

// Neither the time nor the folder is noted, so equal runs give equal files.
std::string TrainingNote(const proto::Checkpoint& checkpoint) {
  Json note = {{"zimo", kVersion},
               {"steps", checkpoint.steps()},
               {"processes", std::max(checkpoint.processes(), 1)}};
  if (const auto config = ProtoToJson(checkpoint.config()); config.ok()) {
    note["config"] = *config;
  }
  return PrintJson(note);
}

// Multiplies the output by a frozen `factor`.
Network Scaled(Network network, float factor) {
  Graph& graph = network.graph;
  const auto unused = [&](std::string name) {
    while (network.tensors.contains(name) ||
           std::ranges::count(graph.nodes, name, &Node::name) > 0) {
      name += '_';
    }
    return name;
  };
  const std::string unit = unused("unit");
  const std::string product = unused("stakes");
  network.tensors[unit] = {{1}, {factor}};
  graph.frozen.push_back(unit);
  graph.nodes.push_back({product, Op::kMul, {graph.logits, unit}});
  graph.logits = product;
  return network;
}

}  // namespace

std::vector<std::filesystem::path> CheckpointsIn(
    const std::filesystem::path& run) {
  std::vector<std::filesystem::path> files;
  std::error_code ignored;
  for (const std::filesystem::directory_entry& entry :
       std::filesystem::directory_iterator(run / "checkpoints", ignored)) {
    if (entry.path().extension() == kCheckpointExtension) {
      files.push_back(entry);
    }
  }
  std::ranges::sort(files, std::greater());
  return files;
}

// One line of text, "zimo-checkpoint VERSION CHECKSUM", and then the message.
std::string SerializeCheckpoint(const proto::Checkpoint& checkpoint) {
  const std::string body = checkpoint.SerializeAsString();
  return absl::StrCat(kMagic, " ", kCheckpointFormatVersion, " ",
                      Checksum().Add(body).Hex(), "\n", body);
}

StatusOr<proto::Checkpoint> ParseCheckpoint(std::string_view bytes) {
  constexpr std::size_t kLongestHeader = 64;
  const std::size_t end = bytes.substr(0, kLongestHeader).find('\n');
  if (end == std::string_view::npos) return Failure("it has no header");
  const std::vector<std::string_view> header =
      absl::StrSplit(bytes.substr(0, end), ' ');
  const std::string_view body = bytes.substr(end + 1);
  std::int64_t version = 0;
  if (header.size() < 2 || header[0] != kMagic ||
      !absl::SimpleAtoi(header[1], &version)) {
    return Failure("it has no header");
  }
  ZIMO_RETURN_IF_ERROR(
      CheckVersion("format", version, kCheckpointFormatVersion));
  proto::Checkpoint checkpoint;
  if (version < 1 || header.back() != Checksum().Add(body).Hex() ||
      !checkpoint.ParseFromString(body)) {
    return Failure("its checksum does not match");
  }
  if (version <= 2) {
    ZIMO_RETURN_IF_ERROR(FillLaterSettings(*checkpoint.mutable_config()));
  }
  if (version == 1) ZIMO_RETURN_IF_ERROR(MigrateFormat1(checkpoint));
  if (version > 2 && (checkpoint.stage() < 0 ||
                      checkpoint.stage() >= checkpoint.stages_size())) {
    return Failure("its stage is not in its list");
  }
  return checkpoint;
}

void StoreNetwork(const Network& network, proto::NetworkState& state) {
  state.set_graph(PrintGraph(network.graph));
  state.set_tensors(SerializeSafetensors({{}, network.tensors}));
}

StatusOr<Network> NetworkIn(const proto::NetworkState& state) {
  ZIMO_ASSIGN_OR_RETURN(Graph graph, ParseGraph(state.graph()));
  ZIMO_ASSIGN_OR_RETURN(Safetensors file, ParseSafetensors(state.tensors()));
  return Network{std::move(graph), std::move(file.tensors)};
}

StatusOr<RoomFamily> FamilyOf(const proto::TrainConfig& config) {
  ZIMO_ASSIGN_OR_RETURN(const Rules rules, ParseRules(config.rules()));
  if (config.all_rooms()) return RoomFamily::AllRooms(rules);
  return RoomFamily(rules);
}

float ValueScaleOf(const proto::TrainConfig& config) {
  return config.has_value_scale() ? static_cast<float>(config.value_scale())
                                  : 1;
}

StatusOr<BotFile> BotIn(const proto::Checkpoint& checkpoint) {
  const proto::LearnerState& learner = checkpoint.learner();
  BotFile bot;
  ZIMO_ASSIGN_OR_RETURN(bot.rooms, RoomsPlayedIn(checkpoint));
  ZIMO_ASSIGN_OR_RETURN(
      bot.encoder, FindEncoder(learner.encoder(), learner.encoder_version()));
  ZIMO_ASSIGN_OR_RETURN(bot.network, NetworkIn(learner.policy()));
  bot.training = TrainingNote(checkpoint);
  bot.value_scale = ValueScaleOf(checkpoint.config());
  if (learner.values().optimizer_steps() >=
      LeastValueSteps(checkpoint.config().ppo().minibatch())) {
    ZIMO_ASSIGN_OR_RETURN(Network values, NetworkIn(learner.values()));
    bot.values =
        Scaled(std::move(values), static_cast<float>(learner.reward_unit()));
    bot.plays_for_points = learner.plays_for_points();
  } else if (!checkpoint.start_bot().empty() &&
             checkpoint.config().values().share() > 0) {
    ZIMO_ASSIGN_OR_RETURN(BotFile start, ParseBotFile(checkpoint.start_bot()));
    bot.values = std::move(start.values);
    bot.plays_for_points = start.plays_for_points;
  }
  return bot;
}

StatusOr<BotFile> ReadCheckpointBot(const std::string& path) {
  ZIMO_ASSIGN_OR_RETURN(const std::string bytes,
                        ReadFile(path, kMaxCheckpointBytes));
  const auto read = [&]() -> StatusOr<BotFile> {
    ZIMO_ASSIGN_OR_RETURN(const auto checkpoint, ParseCheckpoint(bytes));
    ZIMO_ASSIGN_OR_RETURN(BotFile bot, BotIn(checkpoint));
    ZIMO_RETURN_IF_ERROR(CheckBot(bot).status());
    return bot;
  };
  StatusOr<BotFile> bot = read();
  if (bot.ok()) return bot;
  return BadInput("cannot load the checkpoint ", path, ": ",
                  bot.status().message());
}

}  // namespace zimo
