#include "training/run.h"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

#include "agents/bot/bot.h"
#include "agents/greedy.h"
#include "base/checksum.h"
#include "eval/arena.h"
#include "training/config.h"
#include "training/metrics_log.h"
#include "training/run_start.h"
#include "training/trainer.h"

namespace zimo {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double kSecondsBetweenLogs = 1;
constexpr double kSecondsBeforeFirstProbe = 3;
// Training time for each second spent looking at strength.
constexpr double kTrainingPerProbing = 25;

// What the processes agree on before each update. The first one's clock counts.
struct Pulse {
  double seconds;
  bool stop;
};

StatusOr<PlayStats> Measure(const Trainer& trainer, ArenaOptions options) {
  const BotFile file = trainer.CurrentBot();
  const StatusOr<Bot> bot = Bot::Create(file);
  if (!bot.ok()) {
    return Failure("training has diverged: ", bot.status().message());
  }
  ZIMO_ASSIGN_OR_RETURN(const Room room, Room::Create(file.rooms.base()));
  options.threads = trainer.threads();
  return Evaluate(room, *bot, GreedyAgent(), options);
}

Json Figures(const UpdateReport& report, double steps_per_second) {
  const Losses& losses = report.losses;
  const double choices = std::max(losses.learnable, 1.0);
  const Seconds busy = report.stepping + report.inference + report.learning;
  return {{"loss",
           {{"policy", losses.policy / choices},
            {"value", losses.value / losses.decisions},
            {"entropy", losses.entropy / choices},
            {"kl", losses.kl / choices}}},
          {"speed",
           {{"steps_per_second", steps_per_second},
            {"stepping_share", report.stepping / busy},
            {"inference_share", report.inference / busy},
            {"learning_share", report.learning / busy}}}};
}

// The first process's extra duties: files, logs and looks at strength.
class Keeper {
 public:
  Keeper(const RunRequest& request, RunFolder folder, MetricsLog log,
         const proto::Checkpoint& start)
      : request_(request),
        config_(start.config()),
        folder_(std::move(folder)),
        log_(std::move(log)),
        logged_at_(start.seconds()),
        logged_steps_(start.steps()),
        next_probe_(start.seconds() + kSecondsBeforeFirstProbe) {}

  const RunFolder& folder() const { return folder_; }

  Status AfterUpdate(const Trainer& trainer, const UpdateReport& report,
                     double seconds, double fraction) {
    const std::int64_t steps = trainer.steps();
    if (seconds - logged_at_ >= kSecondsBetweenLogs || shown_.steps == 0) {
      const double rate =
          static_cast<double>(steps - logged_steps_) / (seconds - logged_at_);
      ZIMO_RETURN_IF_ERROR(log_.Add(steps, seconds, Figures(report, rate)));
      logged_at_ = seconds;
      logged_steps_ = steps;
    }
    if (config_.probe_deals() > 0 && seconds >= next_probe_ && fraction < 1) {
      const Clock::time_point start = Clock::now();
      ZIMO_ASSIGN_OR_RETURN(
          shown_.strength,
          Measure(trainer, {.deals = config_.probe_deals(),
                            .seed = static_cast<std::uint64_t>(steps),
                            .purpose = WallsFor::kSelection}));
      ZIMO_RETURN_IF_ERROR(
          log_.Add(steps, seconds, {{"strength", shown_.strength->ToJson()}}));
      const double cost = Seconds(Clock::now() - start).count();
      next_probe_ = seconds + std::max(kTrainingPerProbing * cost,
                                       kSecondsBeforeFirstProbe);
    }
    shown_.fraction = fraction;
    shown_.steps = steps;
    shown_.steps_per_second = static_cast<double>(steps) / seconds;
    shown_.seconds_left = std::max(seconds / fraction - seconds, 0.0);
    request_.show(shown_);
    return Ok();
  }

  Status Close(const Trainer& trainer, RunResult& result) {
    request_.say(
        Cat("Playing ", config_.final_deals(), " walls against greedy."));
    const auto interrupt = [&](std::int64_t) {
      return request_.stop_requested()
                 ? Failure("stopped; the bot is ", result.bot)
                 : Ok();
    };
    ZIMO_ASSIGN_OR_RETURN(result.strength,
                          Measure(trainer, {.deals = config_.final_deals(),
                                            .seed = config_.seed(),
                                            .purpose = WallsFor::kSelection,
                                            .progress = interrupt}));
    return log_.Add(result.steps, result.seconds,
                    {{"strength", result.strength.ToJson()}});
  }

 private:
  const RunRequest& request_;
  const TrainConfig config_;
  RunFolder folder_;
  MetricsLog log_;
  double logged_at_;
  std::int64_t logged_steps_;
  double next_probe_;
  RunProgress shown_;
};

class Loop {
 public:
  // `keeper` is null in every process but the first.
  Loop(const RunRequest& request, Team& team, const proto::Checkpoint& start,
       Trainer& trainer, Keeper* keeper)
      : request_(request),
        team_(team),
        config_(start.config()),
        trainer_(trainer),
        keeper_(keeper),
        seconds_before_(start.seconds()),
        seconds_(start.seconds()) {}

  double seconds() const { return seconds_; }

  // True if it reached the end of its budget.
  StatusOr<bool> Train() {
    ZIMO_RETURN_IF_ERROR(Save());
    bool stop = false;
    while (Fraction() < 1 && !stop) {
      ZIMO_ASSIGN_OR_RETURN(const UpdateReport report,
                            trainer_.Update(Fraction()));
      ZIMO_ASSIGN_OR_RETURN(stop, Agree());
      if (stop || Fraction() >= 1 ||
          seconds_ - saved_at_ >= config_.checkpoint_seconds()) {
        ZIMO_RETURN_IF_ERROR(Save());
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

  // Sets the time, and says whether any process was told to stop.
  StatusOr<bool> Agree() {
    Pulse pulse = {seconds_before_ + Seconds(Clock::now() - started_).count(),
                   request_.stop_requested()};
    ZIMO_ASSIGN_OR_RETURN(
        const std::vector<std::string> pulses,
        GatherBytes(team_, config_.device(),
                    {reinterpret_cast<const char*>(&pulse), sizeof(pulse)}));
    bool stop = false;
    for (auto rank = pulses.rbegin(); rank != pulses.rend(); ++rank) {
      std::memcpy(&pulse, rank->data(), sizeof(pulse));
      stop |= pulse.stop;
    }
    seconds_ = pulse.seconds;
    return stop;
  }

  Status Save() {
    ZIMO_ASSIGN_OR_RETURN(proto::Checkpoint checkpoint, trainer_.Save());
    checkpoint.set_seconds(saved_at_ = seconds_);
    if (keeper_ == nullptr) return Ok();
    return keeper_->folder().Write(checkpoint, trainer_.CurrentBot());
  }

  const RunRequest& request_;
  Team& team_;
  const TrainConfig config_;
  Trainer& trainer_;
  Keeper* keeper_;
  const Clock::time_point started_ = Clock::now();
  const double seconds_before_;
  double seconds_;
  double saved_at_ = 0;
};

// The first process starts the run and hands the others its checkpoint.
StatusOr<proto::Checkpoint> StartTogether(const RunRequest& request, Team& team,
                                          std::optional<Keeper>& keeper) {
  const auto start_alone = [&]() -> StatusOr<std::string> {
    if (team.rank() != 0) return "";
    ZIMO_ASSIGN_OR_RETURN(RunStart start, StartRun(request));
    ZIMO_ASSIGN_OR_RETURN(
        MetricsLog log,
        MetricsLog::Open(start.folder.path(), start.checkpoint.steps()));
    keeper.emplace(request, std::move(start.folder), std::move(log),
                   start.checkpoint);
    return start.checkpoint.SerializeAsString();
  };
  const std::string device = request.changes.has_device()
                                 ? Lowercase(request.changes.device())
                                 : "cpu";
  ZIMO_RETURN_IF_ERROR(CheckDevice(device));
  const StatusOr<std::string> own = start_alone();
  ZIMO_ASSIGN_OR_RETURN(const std::vector<std::string> all,
                        GatherBytes(team, device, own.ok() ? *own : ""));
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

StatusOr<RunResult> RunTraining(const RunRequest& request, Team& team) {
  std::optional<Keeper> keeper;
  ZIMO_ASSIGN_OR_RETURN(const proto::Checkpoint start,
                        StartTogether(request, team, keeper));
  ZIMO_ASSIGN_OR_RETURN(const auto trainer, Trainer::Create(start, team));
  RunResult result;
  result.rules = start.config().rules();
  if (keeper) {
    result.folder = keeper->folder().path();
    result.bot = keeper->folder().BotPath();
    request.say(Cat("Training ", trainer->CurrentBot().rooms.Name(), " in ",
                    result.folder, " on ", trainer->threads(), " thread(s)."));
  }

  Loop loop(request, team, start, *trainer, keeper ? &*keeper : nullptr);
  const StatusOr<bool> finished = loop.Train();
  if (!finished.ok() || !*finished) {
    const std::string why =
        finished.ok() ? "stopped" : finished.status().message();
    if (!keeper) return Failure(why);
    return Failure(
        why, "; to go on from the last checkpoint: zimo train --resume --out ",
        result.folder);
  }
  result.steps = trainer->steps();
  result.seconds = loop.seconds();
  ZIMO_ASSIGN_OR_RETURN(
      result.bot_checksums,
      GatherBytes(
          team, start.config().device(),
          Checksum().Add(SerializeBotFile(trainer->CurrentBot())).Hex()));
  if (keeper) ZIMO_RETURN_IF_ERROR(keeper->Close(*trainer, result));
  return result;
}

}  // namespace zimo
