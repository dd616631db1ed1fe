#include "training/run/run_start.h"

#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/json.h"
#include "env/rules/rules_json.h"
#include "eval/metrics_file.h"
#include "proto/text_proto.h"
#include "training/config.h"
#include "training/cpu/cpu_model.h"
#include "training/device/device_learner.h"
#include "training/first_checkpoint.h"
#include "training/rollout/logged_hands.h"
#include "training/rollout/opponent_pool.h"

namespace zimo {
namespace {

Status SetAside(const std::string& path, const RunRequest& request) {
  std::error_code error;
  std::string aside = path + ".orig";
  for (int copy = 2; std::filesystem::exists(aside, error); ++copy) {
    aside = absl::StrCat(path, ".orig", copy);
  }
  std::filesystem::rename(path, aside, error);
  if (error) return Failure("cannot write ", aside, ": ", error.message());
  request.say(absl::StrCat("Moved your ", path, " to ", aside,
                           ", to make way for the run's own."));
  return Ok();
}

// Moves the folder's config out of the way, unless its text is `ours`. It may
// hold a user's comments and changes, which writing ours would lose.
Status SetConfigAside(const RunFolder& folder, const std::string& ours,
                      const RunRequest& request) {
  const std::string path = folder.ConfigPath();
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) return Ok();
  const StatusOr<std::string> text = ReadSettingsFile(path);
  return text.ok() && *text == ours ? Ok() : SetAside(path, request);
}

// Going on without logs would train by self-play, which was not asked for.
Status CheckLogs(const TrainConfig& config, const RunRequest& request) {
  if (!request.needs_logs || !config.logs().files().empty() ||
      !request.changes.logs().files().empty()) {
    return Ok();
  }
  return BadInput(request.folder, " holds no run on logs to go on with; ",
                  "check --out, or give --logs to start one");
}

StatusOr<proto::Checkpoint> Begin(TrainConfig base,
                                  const TrainConfig& changes) {
  Overlay(changes, base);
  if (base.init().empty() && !changes.network().has_architecture() &&
      base.anchor().has_bot()) {
    base.set_init(base.anchor().bot());
  }
  if (!base.logs().files().empty() && !changes.has_rules() &&
      !base.logs().override_rules()) {
    ZIMO_ASSIGN_OR_RETURN(const Rules rules, RulesOfLogs(base));
    base.set_rules(PrintJson(RulesToJson(rules)));
  }
  ZIMO_ASSIGN_OR_RETURN(const TrainConfig config, ResolveConfig(base));
  ZIMO_RETURN_IF_ERROR(CheckDevice(config.device()));
  ZIMO_ASSIGN_OR_RETURN(proto::Checkpoint first, FirstCheckpoint(config));
  // If the network needs a PyTorch that is not there, no folder is made.
  ZIMO_ASSIGN_OR_RETURN(const LoadedNetworks networks, LoadNetworks(first));
  ZIMO_RETURN_IF_ERROR(MakeFastestModel(networks.policy, 1).status());
  return first;
}

StatusOr<proto::Checkpoint> Resume(const RunFolder& folder,
                                   const RunRequest& request) {
  ZIMO_ASSIGN_OR_RETURN(std::optional<proto::Checkpoint> stored,
                        folder.LatestCheckpoint(request.say));
  if (!stored) {
    TrainConfig base = DefaultConfig();
    std::error_code ignored;
    if (std::filesystem::exists(folder.ConfigPath(), ignored)) {
      ZIMO_ASSIGN_OR_RETURN(const TrainConfig asked,
                            ReadConfig(folder.ConfigPath()));
      Overlay(asked, base);
    }
    ZIMO_RETURN_IF_ERROR(CheckLogs(base, request));
    request.say("No checkpoint yet; starting from the beginning.");
    ZIMO_ASSIGN_OR_RETURN(proto::Checkpoint first,
                          Begin(base, request.changes));
    ZIMO_RETURN_IF_ERROR(
        SetConfigAside(folder, ConfigText(first.config()), request));
    return first;
  }
  ZIMO_RETURN_IF_ERROR(CheckLogs(stored->config(), request));
  // The defaults stand for the settings that an earlier release did not have.
  TrainConfig before = DefaultConfig();
  Overlay(stored->config(), before);
  TrainConfig config = before;
  Overlay(request.changes, config);
  ZIMO_ASSIGN_OR_RETURN(config, ResolveConfig(config));
  ZIMO_RETURN_IF_ERROR(CheckResumable(before, config));
  ZIMO_RETURN_IF_ERROR(CheckDevice(config.device()));
  const std::string written_before = ConfigText(stored->config());
  *stored->mutable_config() = config;
  ZIMO_ASSIGN_OR_RETURN(const RoomFamily family, FamilyOf(config));
  ZIMO_RETURN_IF_ERROR(StoreAgents(family.base(), *stored));
  ZIMO_RETURN_IF_ERROR(SetConfigAside(folder, written_before, request));
  request.say(absl::StrCat("Resuming from step ", stored->steps(), "."));
  return *std::move(stored);
}

StatusOr<RunStart> OpenRun(const RunRequest& request) {
  if (request.resume) {
    if (request.folder.empty()) {
      return BadInput("--resume needs the run's folder, as --out");
    }
    // Opening a mistyped folder would create it.
    if (std::error_code ignored;
        !std::filesystem::exists(request.folder, ignored)) {
      ZIMO_RETURN_IF_ERROR(CheckLogs({}, request));
    }
    ZIMO_ASSIGN_OR_RETURN(RunFolder folder,
                          RunFolder::Open(request.folder, /*resume=*/true));
    ZIMO_ASSIGN_OR_RETURN(proto::Checkpoint checkpoint,
                          Resume(folder, request));
    return RunStart{std::move(folder), std::move(checkpoint)};
  }
  // The config is checked first, so that a mistake leaves no folder behind.
  ZIMO_ASSIGN_OR_RETURN(proto::Checkpoint checkpoint,
                        Begin(DefaultConfig(), request.changes));
  ZIMO_ASSIGN_OR_RETURN(const RoomFamily family, FamilyOf(checkpoint.config()));
  ZIMO_ASSIGN_OR_RETURN(
      RunFolder folder,
      request.folder.empty()
          ? RunFolder::OpenFresh(family.base().preset)
          : RunFolder::Open(request.folder, /*resume=*/false));
  ZIMO_RETURN_IF_ERROR(
      SetConfigAside(folder, ConfigText(checkpoint.config()), request));
  const std::filesystem::path metrics = folder.path() / kMetricsFile;
  if (std::error_code error;
      !std::filesystem::is_empty(metrics, error) && !error) {
    ZIMO_RETURN_IF_ERROR(SetAside(metrics, request));
  }
  return RunStart{std::move(folder), std::move(checkpoint)};
}

}  // namespace

StatusOr<RunStart> StartRun(const RunRequest& request) {
  ZIMO_ASSIGN_OR_RETURN(RunStart start, OpenRun(request));
  ZIMO_RETURN_IF_ERROR(WriteFile(start.folder.ConfigPath(),
                                 ConfigText(start.checkpoint.config())));
  return start;
}

}  // namespace zimo
