#include "training/starting_point.h"

#include <cstdint>
#include <filesystem>
#include <utility>
#include <vector>

#include "agents/checkpoint/checkpoint_file.h"
#include "agents/roster.h"
#include "base/file.h"
#include "base/json.h"
#include "env/rules/rules_json.h"
#include "env/scoring/stake.h"
#include "google/protobuf/json/json.h"
#include "proto/rules_file.h"
#include "training/config.h"
#include "training/idle_settings.h"
#include "training/rollout/logged_hands.h"
#include "training/rollout/style.h"

namespace zimo {
namespace {

// What a bot's note says of the run that made it.
struct EarlierTraining {
  TrainConfig config;
  std::int64_t steps = 0;
};

// Nothing, for a bot that another trainer made.
EarlierTraining TrainingOf(const BotFile& bot) {
  const StatusOr<Json> note = ParseJson(bot.training);
  if (!note.ok()) return {};
  JsonFields fields(*note);
  EarlierTraining earlier;
  earlier.steps = static_cast<std::int64_t>(fields.Unsigned("steps", 0));
  google::protobuf::json::ParseOptions options;
  options.ignore_unknown_fields = true;
  const bool read =
      fields.Has("zimo") &&
      google::protobuf::json::JsonStringToMessage(
          PrintJson(fields.Required("config")), &earlier.config, options)
          .ok();
  return read && fields.status().ok() ? earlier : EarlierTraining{};
}

proto::NetworkConfig CriticSettings(proto::NetworkConfig network) {
  if (!network.critic().empty()) {
    proto::NetworkConfig own;
    own.set_critic(network.critic());
    return own;
  }
  network.clear_architecture();
  network.clear_observation();
  network.clear_depth();
  network.clear_width();
  network.clear_summary();
  network.clear_joined();
  network.clear_hidden();
  return network;
}

proto::HeadsConfig DefaultHeadWeights(const Graph& policy) {
  proto::HeadsConfig weights;
  if (!policy.heads[kPointsHead].empty()) weights.set_points(0.5);
  if (!policy.heads[kWaitsHead].empty()) weights.set_waits(1);
  // Its loss is about ten times that of the waits.
  if (!policy.heads[kTilesHead].empty()) weights.set_tiles(0.1);
  return weights;
}

// The settings that take the defaults' place in a run with `config`'s aim.
TrainConfig SettingsHandedOn(const StartingPoint& start, const Rules& rules,
                             const TrainConfig& config) {
  TrainConfig settings;
  const BotFile& bot = start.bot;
  if (bot.network.graph.has_heads()) {
    *settings.mutable_heads() = DefaultHeadWeights(bot.network.graph);
  }
  const float scale = bot.value_scale * ValueScale(rules, bot.rooms.base());
  if (scale != 1 && bot.encoder->encode_scaled != nullptr) {
    settings.set_value_scale(scale);
  }
  if (!start.Covers(rules)) return settings;

  const EarlierTraining earlier = TrainingOf(bot);
  if (!bot.rooms.options().empty() && config.logs().files().empty()) {
    settings.set_all_rooms(true);
    if (earlier.config.has_base_room_share()) {
      settings.set_base_room_share(earlier.config.base_room_share());
    }
  }
  // A general bot has much to learn of one room, however long it has trained.
  const bool same_rooms = bot.rooms.is_general() == (config.random_rooms() > 0);
  if (same_rooms && TrainsForPoints(config) &&
      TrainsForPoints(earlier.config)) {
    settings.mutable_ppo()->set_earlier_steps(
        earlier.steps + earlier.config.ppo().earlier_steps());
  }
  if (start.run) {
    *settings.mutable_network() = CriticSettings(start.run->config().network());
  }
  return settings;
}

}  // namespace

StatusOr<StartingPoint> StartingPoint::Find(const std::string& name,
                                            const Rules& rules) {
  StartingPoint start;
  ZIMO_ASSIGN_OR_RETURN(start.bot, FindBotFile(name, rules, Coverage::kWaived));
  if (IsBuiltInAgent(name)) return start;
  const std::vector<std::filesystem::path> files =
      name.ends_with(kCheckpointExtension)
          ? std::vector<std::filesystem::path>{name}
          : CheckpointsIn(name);
  for (const std::filesystem::path& file : files) {
    ZIMO_ASSIGN_OR_RETURN(const std::string bytes,
                          ReadFile(file, kMaxCheckpointBytes));
    if (StatusOr<proto::Checkpoint> run = ParseCheckpoint(bytes); run.ok()) {
      start.run = *std::move(run);
      break;
    }
  }
  return start;
}

bool StartingPoint::HasCriticFor(const TrainConfig& config,
                                 const Rules& rules) const {
  return run && Covers(rules) &&
         (run->random_rooms_size() > 0) == (config.random_rooms() > 0) &&
         run->learner().critic().optimizer_steps() > 0 &&
         ValueScaleOf(run->config()) == ValueScaleOf(config) &&
         CriticSettings(run->config().network()).SerializeAsString() ==
             CriticSettings(config.network()).SerializeAsString();
}

bool TrainsForPoints(const TrainConfig& config) {
  return config.logs().files().empty() && !HasStyle(config.style()) &&
         config.opponents().agents().empty() &&
         (config.teacher().agent().empty() || config.teacher().share() < 1);
}

StatusOr<TrainConfig> NewRunConfig(const TrainConfig& changes,
                                   const TrainConfig& chosen) {
  TrainConfig config = DefaultConfig();
  Overlay(changes, config);
  if (config.init().empty() && !changes.network().has_architecture() &&
      config.anchor().has_bot()) {
    config.set_init(config.anchor().bot());
  }
  const bool has_logs = !config.logs().files().empty();
  if (has_logs && !changes.has_rules() && !config.logs().override_rules()) {
    ZIMO_ASSIGN_OR_RETURN(const Rules rules, RulesOfLogs(config));
    config.set_rules(PrintJson(RulesToJson(rules)));
  }
  if (config.init().empty()) return ResolveConfig(config, chosen);

  ZIMO_ASSIGN_OR_RETURN(Rules rules, LoadRules(config.rules()));
  ZIMO_ASSIGN_OR_RETURN(const StartingPoint start,
                        StartingPoint::Find(config.init(), rules).In("init"));
  if (!changes.has_rules() && !has_logs) rules = start.bot.rooms.base();
  ZIMO_RETURN_IF_ERROR(CheckHeadWeights(
      config.heads(), DefaultHeadWeights(start.bot.network.graph)));
  Overlay(SettingsHandedOn(start, rules, config), config);
  Overlay(changes, config);
  config.set_rules(PrintJson(RulesToJson(rules)));
  if (start.HasCriticFor(config, rules) &&
      !changes.ppo().has_critic_warmup_updates()) {
    config.mutable_ppo()->set_critic_warmup_updates(0);
  }
  return ResolveConfig(config, chosen);
}

}  // namespace zimo
