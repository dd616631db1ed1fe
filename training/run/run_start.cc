#include "training/run/run_start.h"

#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "eval/metrics_file.h"
#include "proto/text_proto.h"
#include "training/config.h"
#include "training/cpu/cpu_model.h"
#include "training/device/device_learner.h"
#include "training/first_checkpoint.h"
#include "training/stages.h"
#include "training/starting_point.h"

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

// Whether a run with these settings could have written the text.
bool IsOurs(const std::string& text, const TrainConfig& ours) {
  const StatusOr<TrainConfig> written = ParseConfig(text);
  if (!written.ok() || ConfigText(*written) != text) return false;
  // An earlier release had fewer settings.
  TrainConfig both = ours;
  Overlay(*written, both);
  return HoldsEverySetting(*written) && ConfigText(both) == ConfigText(ours);
}

// Moves the folder's config out of the way, unless it is the run's own. It may
// hold a user's comments and changes, which writing ours would lose.
Status SetConfigAside(const RunFolder& folder, const TrainConfig& ours,
                      const RunRequest& request) {
  const std::string path = folder.ConfigPath();
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) return Ok();
  const StatusOr<std::string> text = ReadSettingsFile(path);
  return text.ok() && IsOurs(*text, ours) ? Ok() : SetAside(path, request);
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

StatusOr<proto::Checkpoint> Begin(const TrainConfig& changes,
                                  const TrainConfig& chosen) {
  ZIMO_ASSIGN_OR_RETURN(const TrainConfig config,
                        NewRunConfig(changes, chosen));
  ZIMO_RETURN_IF_ERROR(CheckDevice(config.device()));
  ZIMO_ASSIGN_OR_RETURN(proto::Checkpoint first, FirstCheckpoint(config));
  // If the network needs a PyTorch that is not there, no folder is made.
  ZIMO_ASSIGN_OR_RETURN(const LoadedNetworks networks, LoadNetworks(first));
  for (const LoadedNetwork* network : {&networks.policy, &networks.critic}) {
    ZIMO_RETURN_IF_ERROR(MakeFastestModel(*network, 1).status());
  }
  return first;
}

StatusOr<proto::Checkpoint> BeginInFolder(const RunFolder& folder,
                                          const RunRequest& request) {
  TrainConfig changes;
  std::error_code ignored;
  if (std::filesystem::exists(folder.ConfigPath(), ignored)) {
    ZIMO_ASSIGN_OR_RETURN(changes, ReadConfig(folder.ConfigPath()));
  }
  ZIMO_RETURN_IF_ERROR(CheckLogs(changes, request));
  request.say("No checkpoint yet; starting from the beginning.");
  Overlay(request.changes, changes);
  ZIMO_ASSIGN_OR_RETURN(proto::Checkpoint first,
                        Begin(changes, request.chosen));
  ZIMO_RETURN_IF_ERROR(SetConfigAside(folder, first.config(), request));
  return first;
}

StatusOr<proto::Checkpoint> Resume(const RunFolder& folder,
                                   const RunRequest& request) {
  ZIMO_ASSIGN_OR_RETURN(std::optional<proto::Checkpoint> latest,
                        folder.LatestCheckpoint(request.say));
  if (!latest) return BeginInFolder(folder, request);
  const proto::Checkpoint& stored = *latest;
  ZIMO_RETURN_IF_ERROR(CheckLogs(stored.config(), request));
  ZIMO_ASSIGN_OR_RETURN(
      proto::Checkpoint checkpoint,
      ResumedCheckpoint(stored, request.changes, request.chosen));
  ZIMO_RETURN_IF_ERROR(CheckDevice(checkpoint.config().device()));

  const auto is_finished = [&](const TrainConfig& config) {
    return ShareSpent(config, stored.steps(), stored.seconds()) >= 1;
  };
  if (is_finished(stored.config()) && !is_finished(checkpoint.config())) {
    ZIMO_ASSIGN_OR_RETURN(*checkpoint.mutable_start_bot(),
                          folder.KeepFinishedBot(stored));
  }
  ZIMO_RETURN_IF_ERROR(SetConfigAside(folder, stored.config(), request));
  request.say(absl::StrCat("Resuming from step ", stored.steps(), ", in ",
                           StageName(CurrentStage(checkpoint)), "."));
  return checkpoint;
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
                        Begin(request.changes, request.chosen));
  ZIMO_ASSIGN_OR_RETURN(const RoomFamily family, FamilyOf(checkpoint.config()));
  ZIMO_ASSIGN_OR_RETURN(
      RunFolder folder,
      request.folder.empty()
          ? RunFolder::OpenFresh(family.base().preset)
          : RunFolder::Open(request.folder, /*resume=*/false));
  ZIMO_RETURN_IF_ERROR(SetConfigAside(folder, checkpoint.config(), request));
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
