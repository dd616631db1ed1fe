#include "training/config.h"

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <tuple>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/format_version.h"
#include "base/json.h"
#include "base/thread_pool.h"
#include "env/rules/rules_json.h"
#include "google/protobuf/text_format.h"
#include "proto/rules_file.h"
#include "proto/text_proto.h"
#include "training/idle_settings.h"
#include "training/networks/architecture.h"

namespace zimo {
namespace {

constexpr std::string_view kDefaults = R"pb(
  rules: "ningdu"
  all_rooms: false
  base_room_share: 0.3
  random_rooms: 0
  minutes: 2
  seed: 0
  threads: 0
  device: "cpu"
  precision: "tf32"
  rollout_steps: 80
  network {
    architecture: "choices"
    observation: "routes"
    depth: 4
    width: 32
    summary: 32
    joined: 64
    hidden: 32
    critic_summary: 32
    critic_joined: 64
    critic_hidden: 32
    critic_sees_hands: true
    critic_sees_wall: true
  }
  ppo {
    learning_rate: 0.003
    entropy: 0.03
    log_barrier: 0.1
    lambda: 0.6
    clip: 0.2
    epochs: 1
    max_gradient_norm: 1
    critic_warmup_updates: 40
    remove_draw_luck: true
    surprise_weight: 0.7
    least_odds: 0.008
    muon: true
    head_start_updates: 6
  }
  opponents { share: 0 past_versions: 0 updates_between_versions: 100 }
  teacher { share: 0.5 temperature: 1 exploration: 0.05 }
  starts { big_hands: 0 last_tiles: 0 late_kongs: 0 positions: 0 }
  values { share: 0.05 }
  anchor { distance: 0.1 }
  style { deal_in: 0 call: 0 early_win: 0 big_win: 0 }
  checkpoint_seconds: 20
  keep_bots: 0
  probe_deals: 1000
  final_deals: 10000
)pb";

// Each thread gets the same work however many there are, so more threads mean
// as many optimizer steps a second, with less noise in each. One thread keeps
// the settings of two.
constexpr int kTablesPerThread = 96;
constexpr int kMinibatchPerThread = 768;
// A visit to a GPU costs about the same for a few tables as for thousands, so
// it gets more. They stop growing where a rollout takes gigabytes of it.
constexpr int kTablesPerThreadOnGpu = 4 * kTablesPerThread;
constexpr int kEnoughTablesOnGpu = 16 * kTablesPerThreadOnGpu;

constexpr int kMaxLayerWidth = 512;
// A rollout takes 1 to 3 KB a decision.
constexpr double kMaxRolloutDecisions = 1 << 23;

int DefaultTables(const TrainConfig& config, int threads) {
  const int on_cpu = kTablesPerThread * threads;
  if (config.device() == "cpu") return on_cpu;
  return std::max(
      on_cpu, std::min(kTablesPerThreadOnGpu * threads, kEnoughTablesOnGpu));
}

Status CheckRanges(const TrainConfig& config) {
  const proto::NetworkConfig& network = config.network();
  const proto::PpoConfig& ppo = config.ppo();
  const proto::OpponentConfig& opponents = config.opponents();
  const proto::StartsConfig& starts = config.starts();
  struct Limit {
    Limit(std::string_view name, double value, double low, double high)
        : name(name), value(value), low(low), high(high) {}
    std::string_view name;
    double value;
    double low;
    double high;
  };
  const std::vector<Limit> limits = {
      config.has_steps()
          ? Limit("steps", static_cast<double>(config.steps()), 1, 0x1p50)
          : Limit("minutes", config.minutes(), 0.001, 1e6),
      Limit("base_room_share", config.base_room_share(), 0, 0.9),
      Limit("random_rooms", config.random_rooms(), 0, 10000),
      Limit("threads", config.threads(), 0, kMaxThreads),
      Limit("tables", config.tables(), 1, 1 << 18),
      Limit("rollout_steps", config.rollout_steps(), 1, 4096),
      Limit("tables x rollout_steps",
            1.0 * config.tables() * config.rollout_steps(), 1,
            kMaxRolloutDecisions),
      Limit("network.depth", network.depth(), 1, 100),
      Limit("network.width", network.width(), 1, kMaxLayerWidth),
      Limit("network.summary", network.summary(), 1, kMaxLayerWidth),
      Limit("network.joined", network.joined(), 1, kMaxLayerWidth),
      Limit("network.hidden", network.hidden(), 1, kMaxLayerWidth),
      Limit("network.critic_summary", network.critic_summary(), 1,
            kMaxLayerWidth),
      Limit("network.critic_joined", network.critic_joined(), 1,
            kMaxLayerWidth),
      Limit("network.critic_hidden", network.critic_hidden(), 1,
            kMaxLayerWidth),
      Limit("ppo.learning_rate", ppo.learning_rate(), 0, 1e30),
      Limit("ppo.entropy", ppo.entropy(), 0, 10),
      Limit("ppo.log_barrier", ppo.log_barrier(), 0, 10),
      Limit("ppo.lambda", ppo.lambda(), 0, 1),
      Limit("ppo.clip", ppo.clip(), 0.001, 10),
      Limit("ppo.epochs", ppo.epochs(), 1, 100),
      Limit("ppo.minibatch", ppo.minibatch(), 1, kMaxRolloutDecisions),
      Limit("ppo.max_gradient_norm", ppo.max_gradient_norm(), 1e-6, 1e6),
      Limit("ppo.critic_warmup_updates", ppo.critic_warmup_updates(), 0, 1e6),
      Limit("ppo.head_start_updates", ppo.head_start_updates(), 0, 1e6),
      Limit("ppo.earlier_steps", static_cast<double>(ppo.earlier_steps()), 0,
            0x1p50),
      Limit("value_scale", ValueScaleOf(config), 1e-5, 1e5),
      Limit("ppo.surprise_weight", ppo.surprise_weight(), 0, 1),
      Limit("ppo.least_odds", ppo.least_odds(), 0, 0.5),
      Limit("opponents.share", opponents.share(), 0, 1),
      Limit("opponents.past_versions", opponents.past_versions(), 0, 64),
      Limit("opponents.updates_between_versions",
            opponents.updates_between_versions(), 1, 1e9),
      Limit("teacher.share", config.teacher().share(), 0, 1),
      Limit("teacher.temperature", config.teacher().temperature(), 0.01, 100),
      Limit("teacher.exploration", config.teacher().exploration(), 0.001, 1),
      Limit("starts.big_hands", starts.big_hands(), 0, 1),
      Limit("starts.last_tiles", starts.last_tiles(), 0, 1),
      Limit("starts.late_kongs", starts.late_kongs(), 0, 1),
      Limit("starts.positions", starts.positions(), 0, 1),
      Limit("the sum of the shares in starts",
            starts.big_hands() + starts.last_tiles() + starts.late_kongs() +
                starts.positions(),
            0, 1),
      Limit("values.share", config.values().share(), 0, 1),
      Limit("anchor.distance", config.anchor().distance(), 1e-4, 10),
      Limit("style.deal_in", config.style().deal_in(), -100, 100),
      Limit("style.call", config.style().call(), -100, 100),
      Limit("style.early_win", config.style().early_win(), -100, 100),
      Limit("style.big_win", config.style().big_win(), -100, 100),
      Limit("heads.points", config.heads().points(), 0, 1000),
      Limit("heads.waits", config.heads().waits(), 0, 1000),
      Limit("heads.tiles", config.heads().tiles(), 0, 1000),
      Limit("keep_bots", config.keep_bots(), 0, 1000),
      Limit("checkpoint_seconds", config.checkpoint_seconds(), 0, 1e6),
      Limit("probe_deals", config.probe_deals(), 0, 1e6),
      Limit("final_deals", config.final_deals(), 2, 1e7),
  };
  for (const Limit& limit : limits) {
    if (!(limit.value >= limit.low && limit.value <= limit.high)) {
      return BadInput(absl::StrCat(limit.name, " must be from ", limit.low,
                                   " to ", limit.high, ", not ", limit.value));
    }
  }
  const bool pool =
      !opponents.agents().empty() || opponents.past_versions() > 0;
  if (pool != (opponents.share() > 0)) {
    return BadInput(
        "opponents needs both a share above 0 and a pool: agents or ",
        "past_versions");
  }
  const bool self_play_settings = pool || !config.teacher().agent().empty() ||
                                  !config.anchor().bot().empty() ||
                                  starts.big_hands() + starts.last_tiles() +
                                          starts.late_kongs() +
                                          starts.positions() >
                                      0;
  if (!config.logs().files().empty() && self_play_settings) {
    return BadInput(
        "a run on logs has no opponents, teacher, anchor or starts");
  }
  if (config.random_rooms() > 0 &&
      (config.all_rooms() || !config.logs().files().empty() ||
       !starts.positions_file().empty())) {
    return BadInput(
        "random_rooms goes with no all_rooms, logs or positions_file");
  }
  if (starts.positions_file().empty() == (starts.positions() > 0)) {
    return BadInput("starts needs both positions above 0 and a positions_file");
  }
  return Ok();
}

}  // namespace

TrainConfig DefaultConfig() { return *ParseConfig(std::string(kDefaults)); }

void Overlay(const TrainConfig& changes, TrainConfig& base) {
  if (!changes.opponents().agents().empty()) {
    base.mutable_opponents()->clear_agents();
  }
  if (!changes.logs().files().empty()) base.mutable_logs()->clear_files();
  if (!changes.logs().players().empty()) base.mutable_logs()->clear_players();
  base.MergeFrom(changes);
}

StatusOr<TrainConfig> ParseConfig(const std::string& text) {
  TrainConfig config;
  const Status parsed = ParseTextProto(text, config);
  // A newer file's unknown fields are better explained by its version.
  ZIMO_RETURN_IF_ERROR(
      CheckVersion("format", config.format_version(), kConfigFormatVersion));
  ZIMO_RETURN_IF_ERROR(parsed);
  return config;
}

StatusOr<TrainConfig> ReadConfig(const std::string& path,
                                 const std::string& encoding) {
  ZIMO_ASSIGN_OR_RETURN(const std::string text,
                        ReadSettingsFile(path, encoding));
  if (absl::StripAsciiWhitespace(text).empty()) {
    return BadInput(path, " is empty");
  }
  ZIMO_ASSIGN_OR_RETURN(TrainConfig config, ParseConfig(text).In(path));
  // A run's own record, from when `choices` read nothing else.
  if (HoldsEverySetting(config) && config.format_version() == 1 &&
      !config.network().has_observation()) {
    config.mutable_network()->set_observation("features");
  }
  return config;
}

std::string ConfigText(const TrainConfig& config) {
  std::string text;
  std::ignore = google::protobuf::TextFormat::PrintToString(config, &text);
  return "# proto-message: zimo.proto.TrainConfig\n" + text;
}

int ThreadsOf(const TrainConfig& config) {
  if (config.threads() > 0) return config.threads();
  return std::max(AvailableCores() - (config.device() == "cpu" ? 0 : 1), 1);
}

StatusOr<Precision> PrecisionOf(const TrainConfig& config) {
  const std::string name = absl::AsciiStrToLower(config.precision());
  // A run that began on a CPU has none.
  if (!config.has_precision() || name == "tf32") return Precision::kTf32;
  if (name == "bf16") return Precision::kBf16;
  if (name == "float32") return Precision::kFloat32;
  return BadInput("unknown precision ", Quoted(name),
                  "; choose from tf32, bf16, float32");
}

StatusOr<TrainConfig> ResolveConfig(TrainConfig config,
                                    const TrainConfig& chosen) {
  config.set_format_version(kConfigFormatVersion);
  config.set_device(absl::AsciiStrToLower(config.device()));
  const int threads = std::clamp(ThreadsOf(config), 2, kMaxThreads);
  if (!config.has_tables()) config.set_tables(DefaultTables(config, threads));
  if (!config.ppo().has_minibatch()) {
    // Fewer tables than usual get smaller minibatches, not fewer of them.
    config.mutable_ppo()->set_minibatch(
        kMinibatchPerThread *
        std::clamp(config.tables() / kTablesPerThread, 2, threads));
  }
  ZIMO_RETURN_IF_ERROR(CheckRanges(config));
  ZIMO_ASSIGN_OR_RETURN(const Rules rules, LoadRules(config.rules()));
  const Json json = RulesToShortJson(rules);
  config.set_rules(json.is_string() ? json.get<std::string>()
                                    : PrintJson(json));
  ZIMO_RETURN_IF_ERROR(PrecisionOf(config).status());
  ZIMO_ASSIGN_OR_RETURN(const Architecture architecture,
                        FindArchitecture(config.network().architecture()));
  config.mutable_network()->set_architecture(architecture.name);
  absl::AsciiStrToLower(config.mutable_network()->mutable_observation());
  if (config.network().observation().empty()) {
    config.mutable_network()->clear_observation();
  }
  ZIMO_RETURN_IF_ERROR(RemoveIdleSettings(chosen, config));
  return config;
}

bool HoldsEverySetting(const TrainConfig& config) {
  // Every release has written these, and few people would set them all.
  return config.has_format_version() && config.has_device() &&
         config.has_checkpoint_seconds() && config.has_final_deals() &&
         (config.network().has_critic_hidden() ||
          config.network().has_critic()) &&
         config.ppo().has_max_gradient_norm();
}

StatusOr<TrainConfig> ChosenIn(const TrainConfig& file) {
  if (!HoldsEverySetting(file)) return file;
  // In format 1, runs wrote out the idle settings too.
  if (file.format_version() > 1) {
    TrainConfig config = DefaultConfig();
    Overlay(file, config);
    ZIMO_RETURN_IF_ERROR(RemoveIdleSettings(file, config));
  }
  return TrainConfig();
}

Status CheckResumable(const TrainConfig& stored, const TrainConfig& wanted,
                      bool has_begun_self_play) {
  ZIMO_ASSIGN_OR_RETURN(const RoomFamily before, FamilyOf(stored));
  ZIMO_ASSIGN_OR_RETURN(const RoomFamily after, FamilyOf(wanted));
  const auto refuse = [](const std::string& what) {
    return BadInput("cannot resume with ", what,
                    "; start a new run, perhaps with --init");
  };
  if (before != after) {
    return refuse(absl::StrCat("other rules: the run trains ", before.Name(),
                               ", not ", after.Name()));
  }
  if (stored.logs().files().empty() != wanted.logs().files().empty()) {
    return refuse("logs, as the run learns by self-play");
  }
  if (stored.random_rooms() != wanted.random_rooms()) {
    return refuse("other random_rooms");
  }
  if (stored.init() != wanted.init()) return refuse("another --init");
  if (stored.network().SerializeAsString() !=
      wanted.network().SerializeAsString()) {
    return refuse("another network");
  }
  ZIMO_RETURN_IF_ERROR(CheckHeadWeights(wanted.heads(), stored.heads()));
  if (ValueScaleOf(stored) != ValueScaleOf(wanted)) {
    return refuse("another value_scale");
  }
  if (has_begun_self_play) {
    if (stored.teacher().SerializeAsString() !=
        wanted.teacher().SerializeAsString()) {
      return refuse("another teacher, as self-play has begun");
    }
    if (stored.ppo().critic_warmup_updates() !=
        wanted.ppo().critic_warmup_updates()) {
      return refuse("another warm-up, as self-play has begun");
    }
  }
  // The stored tables are replayed from these.
  if (stored.seed() != wanted.seed()) return refuse("another seed");
  if (stored.base_room_share() != wanted.base_room_share()) {
    return refuse("another base_room_share");
  }
  if (stored.starts().SerializeAsString() !=
      wanted.starts().SerializeAsString()) {
    return refuse("other starts");
  }
  return Ok();
}

}  // namespace zimo
