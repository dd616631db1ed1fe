#include "training/run/run.h"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/checksum.h"
#include "training/config.h"
#include "training/device/device_learner.h"
#include "training/run/metrics_log.h"
#include "training/run/run_keeper.h"
#include "training/run/run_start.h"
#include "training/trainer.h"

namespace zimo {
namespace {

// What the processes agree on before each update. The first one's clock counts.
struct Heartbeat {
  double seconds;
  bool stop;
};

class Loop {
 public:
  // `keeper` is null in every process but the first.
  Loop(const RunRequest& request, ProcessGroup& group,
       const proto::Checkpoint& start, Trainer& trainer, RunKeeper* keeper)
      : request_(request),
        group_(group),
        config_(start.config()),
        trainer_(trainer),
        keeper_(keeper),
        seconds_before_(start.seconds()),
        seconds_(start.seconds()) {}

  double seconds() const { return seconds_; }

  // True if it reached the end of its budget.
  StatusOr<bool> Train() {
    ZIMO_RETURN_IF_ERROR(Save(/*keep_bot=*/false));
    bool stop = false;
    while (Fraction() < 1 && !stop) {
      const int bots_before = BotsDue();
      ZIMO_ASSIGN_OR_RETURN(const UpdateReport report,
                            trainer_.Update(Fraction()));
      ZIMO_ASSIGN_OR_RETURN(stop, Agree());
      const bool keep_bot = BotsDue() > bots_before;
      if (stop || keep_bot || Fraction() >= 1 ||
          seconds_ - saved_at_ >= config_.checkpoint_seconds()) {
        ZIMO_RETURN_IF_ERROR(Save(keep_bot));
      }
      if (keeper_ != nullptr) {
        ZIMO_RETURN_IF_ERROR(keeper_->AfterUpdate(trainer_, report, seconds_,
                                                  stop ? 1 : Fraction()));
      }
    }
    return Fraction() >= 1;
  }

 private:
  double Fraction() const {
    return config_.has_steps() ? static_cast<double>(trainer_.steps()) /
                                     static_cast<double>(config_.steps())
                               : seconds_ / (60 * config_.minutes());
  }

  int BotsDue() const {
    return static_cast<int>(std::min(Fraction(), 1.0) * config_.keep_bots());
  }

  // Sets the time, and says whether any process was told to stop.
  StatusOr<bool> Agree() {
    Heartbeat heartbeat = {
        seconds_before_ + Seconds(Clock::now() - started_).count(),
        request_.stop_requested()};
    ZIMO_ASSIGN_OR_RETURN(
        const std::vector<std::string> heartbeats,
        group_.Gather(
            {reinterpret_cast<const char*>(&heartbeat), sizeof(heartbeat)}));
    bool stop = false;
    for (auto rank = heartbeats.rbegin(); rank != heartbeats.rend(); ++rank) {
      std::memcpy(&heartbeat, rank->data(), sizeof(heartbeat));
      stop |= heartbeat.stop;
    }
    seconds_ = heartbeat.seconds;
    return stop;
  }

  Status Save(bool keep_bot) {
    ZIMO_ASSIGN_OR_RETURN(proto::Checkpoint checkpoint, trainer_.Save());
    checkpoint.set_seconds(saved_at_ = seconds_);
    if (keeper_ == nullptr) return Ok();
    return keeper_->folder().Write(checkpoint, keep_bot);
  }

  const RunRequest& request_;
  ProcessGroup& group_;
  const TrainConfig config_;
  Trainer& trainer_;
  RunKeeper* keeper_;
  const Clock::time_point started_ = Clock::now();
  const double seconds_before_;
  double seconds_;
  double saved_at_ = 0;
};

// The first process starts the run and hands the others its checkpoint.
StatusOr<proto::Checkpoint> StartTogether(const RunRequest& request,
                                          ProcessGroup& group,
                                          std::optional<RunKeeper>& keeper) {
  const auto start_alone = [&]() -> StatusOr<std::string> {
    if (group.rank() != 0) return "";
    ZIMO_ASSIGN_OR_RETURN(RunStart start, StartRun(request));
    ZIMO_ASSIGN_OR_RETURN(
        MetricsLog log,
        MetricsLog::Open(start.folder.path(), start.checkpoint.steps()));
    keeper.emplace(request, std::move(start.folder), std::move(log),
                   start.checkpoint);
    return start.checkpoint.SerializeAsString();
  };
  const std::string device =
      request.changes.has_device()
          ? absl::AsciiStrToLower(request.changes.device())
          : "cpu";
  ZIMO_RETURN_IF_ERROR(CheckDevice(device));
  const StatusOr<std::string> own = start_alone();
  ZIMO_ASSIGN_OR_RETURN(const std::vector<std::string> all,
                        group.Gather(own.ok() ? *own : ""));
  ZIMO_RETURN_IF_ERROR(own.status());
  proto::Checkpoint checkpoint;
  if (all.front().empty() || !checkpoint.ParseFromString(all.front())) {
    return Failure("the first process could not start the run");
  }
  // Each process names its own GPU.
  if (request.changes.has_device()) {
    checkpoint.mutable_config()->set_device(device);
  }
  return checkpoint;
}

}  // namespace

StatusOr<RunResult> RunTraining(const RunRequest& request,
                                ProcessGroup& group) {
  std::optional<RunKeeper> keeper;
  ZIMO_ASSIGN_OR_RETURN(const proto::Checkpoint start,
                        StartTogether(request, group, keeper));
  ZIMO_ASSIGN_OR_RETURN(const auto trainer, Trainer::Create(start, group));
  RunResult result;
  result.rules = start.config().rules();
  if (keeper) {
    result.folder = keeper->folder().path();
    result.bot = keeper->folder().BotPath();
    request.say(absl::StrCat("Training ", trainer->family().Name(), " in ",
                             result.folder, " on ", trainer->threads(),
                             " thread(s)."));
    const LoggedHands* logs = trainer->logs();
    if (logs != nullptr && !logs->damage.empty()) request.say(logs->damage);
    if (logs != nullptr && logs->skipped > 0) {
      request.say(absl::StrCat("Skipped ", logs->skipped,
                               " line(s), which `zimo audit` ",
                               "lists. The first is ", logs->first_skipped));
    }
  }

  Loop loop(request, group, start, *trainer, keeper ? &*keeper : nullptr);
  const StatusOr<bool> finished = loop.Train();
  if (!finished.ok() || !*finished) {
    const std::string why =
        finished.ok() ? "stopped" : finished.status().message();
    if (!keeper) return Failure(why);
    // Resuming would only meet the same end.
    if (absl::StrContains(why, "not finite") ||
        absl::StrContains(why, "diverged")) {
      return Failure(why, "; train again with a lower rate than ",
                     absl::StrCat(start.config().ppo().learning_rate()),
                     ", as in --set 'ppo { learning_rate: 0.001 }'");
    }
    return Failure(
        why, "; to go on from the last checkpoint: zimo train --resume --out ",
        result.folder);
  }
  if (keeper && !trainer->policy_has_learnt() &&
      start.config().values().share() < 1) {
    request.say(
        "The policy is unchanged: the run was so short that it all went on "
        "warming up the critic. Train for longer, or set "
        "ppo { critic_warmup_updates: 0 }.");
  }
  ZIMO_ASSIGN_OR_RETURN(const BotFile bot, trainer->CurrentBot());
  if (keeper && bot.rooms != trainer->family()) {
    request.say(absl::StrCat(
        "The run was too short to play every room, so the bot covers only ",
        bot.rooms.Name(), "."));
  }
  if (keeper && !bot.values && start.config().values().share() > 0) {
    request.say("The run was too short for the bot to learn actions' values.");
  }
  result.steps = trainer->steps();
  result.seconds = loop.seconds();
  ZIMO_ASSIGN_OR_RETURN(
      result.bot_checksums,
      group.Gather(Checksum().Add(SerializeBotFile(bot)).Hex()));
  if (keeper) ZIMO_RETURN_IF_ERROR(keeper->Close(*trainer, result));
  return result;
}

}  // namespace zimo
