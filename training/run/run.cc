#include "training/run/run.h"

#include <memory>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/checksum.h"
#include "training/device/device_learner.h"
#include "training/gather.h"
#include "training/run/advice.h"
#include "training/run/matches.h"
#include "training/run/metrics_log.h"
#include "training/run/run_keeper.h"
#include "training/run/run_start.h"
#include "training/run/training_loop.h"
#include "training/starting_point.h"
#include "training/trainer.h"

namespace zimo {
namespace {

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

void SayWhatIsTrained(const RunRequest& request, const Trainer& trainer,
                      const std::string& folder) {
  request.say(absl::StrCat("Training ", trainer.family().Name(), " in ", folder,
                           " on ", trainer.threads(), " thread(s)."));
  const LoggedHands* logs = trainer.logs();
  if (logs != nullptr && !logs->damage.empty()) request.say(logs->damage);
  if (logs != nullptr && logs->skipped > 0) {
    request.say(absl::StrCat("Skipped ", logs->skipped,
                             " line(s), which `zimo audit` ",
                             "lists. The first is ", logs->first_skipped));
  }
}

void SayWhatFellShort(const RunRequest& request, const Trainer& trainer,
                      const BotFile& bot) {
  const double values_share = trainer.state().config().values().share();
  if (!trainer.policy_has_learnt() && values_share < 1) {
    request.say(
        "The policy is unchanged: the run was so short that it all went on "
        "warming up the critic. Train for longer, or set "
        "ppo { critic_warmup_updates: 0 }.");
  }
  if (!bot.rooms.is_general() && bot.rooms != trainer.family()) {
    request.say(absl::StrCat(
        "The run was too short to play every room, so the bot covers only ",
        bot.rooms.Name(), "."));
  }
  if (!bot.values && values_share > 0) {
    request.say("The run was too short for the bot to learn actions' values.");
  }
}

// Chooses between the last policy and the run's start, and measures the bot
// that is chosen. `keeper` is null in every process but the first.
Status PlayClosingMatches(const RunRequest& request, ProcessGroup& group,
                          const Trainer& trainer, BotFile bot,
                          const RunKeeper* keeper, RunResult& result) {
  const proto::TrainConfig& config = trainer.state().config();
  const auto announce = [&](std::string_view opponent) {
    if (keeper == nullptr) return;
    request.say(absl::StrCat("Playing ", config.final_deals(),
                             " walls against ", opponent, "."));
  };
  const MatchOptions options = {.trainer = trainer,
                                .deals = config.final_deals(),
                                .seed = config.seed(),
                                .interrupt = [&] {
                                  return request.stop_requested()
                                             ? Failure("stopped; the bot is ",
                                                       result.bot)
                                             : Ok();
                                }};
  if (const std::optional<BotFile>& start = trainer.start_bot()) {
    if (start->network != bot.network) {
      announce("the start");
      ZIMO_ASSIGN_OR_RETURN(result.gain_on_start,
                            PlayBot(bot, *start, options, group));
      result.kept_start =
          TrainsForPoints(config) && result.gain_on_start->mean() < 0;
    }
    if (result.kept_start) bot = *start;
    if (keeper != nullptr) ZIMO_RETURN_IF_ERROR(keeper->folder().WriteBot(bot));
  }
  announce("greedy");
  ZIMO_ASSIGN_OR_RETURN(result.strength, PlayGreedy(bot, options, group));
  if (keeper == nullptr) return Ok();
  ZIMO_ASSIGN_OR_RETURN(result.drawn_among_copies,
                        DrawnShareAmongCopies(bot, options));
  return Ok();
}

}  // namespace

Json VerdictToJson(const RunResult& result) {
  if (!result.gain_on_start) return Json::object();
  const RunningMean& gain = *result.gain_on_start;
  return {{"kept", result.kept_start ? "start" : "last"},
          {"against_start",
           {{"deals", gain.count()},
            {"points_per_hand", gain.mean()},
            {"ci95", gain.Ci95()}}}};
}

StatusOr<RunResult> RunTraining(const RunRequest& request,
                                ProcessGroup& group) {
  std::optional<RunKeeper> own_keeper;
  ZIMO_ASSIGN_OR_RETURN(const proto::Checkpoint first,
                        StartTogether(request, group, own_keeper));
  RunKeeper* keeper = own_keeper ? &*own_keeper : nullptr;
  ZIMO_ASSIGN_OR_RETURN(const auto trainer, Trainer::Create(first, group));
  RunResult result;
  result.rules = first.config().rules();
  if (keeper != nullptr) {
    result.folder = keeper->folder().path();
    result.bot = keeper->folder().BotPath();
    result.last_policy = keeper->folder().LastPolicyPath();
    SayWhatIsTrained(request, *trainer, result.folder);
  }

  const StatusOr<double> seconds =
      SpendBudget(request, group, *trainer, keeper);
  if (!seconds.ok()) {
    const std::string& why = seconds.status().message();
    if (keeper == nullptr) return Failure(why);
    return WithAdvice(why, trainer->state().config(), result.folder);
  }
  result.steps = trainer->steps();
  result.seconds = *seconds;
  ZIMO_ASSIGN_OR_RETURN(const BotFile last, trainer->CurrentBot());
  if (keeper != nullptr) SayWhatFellShort(request, *trainer, last);
  ZIMO_ASSIGN_OR_RETURN(
      result.bot_checksums,
      group.Gather(Checksum().Add(SerializeBotFile(last)).Hex()));
  ZIMO_RETURN_IF_ERROR(
      PlayClosingMatches(request, group, *trainer, last, keeper, result));
  if (keeper != nullptr) {
    ZIMO_RETURN_IF_ERROR(keeper->Close(*trainer, last, result));
  }
  return result;
}

}  // namespace zimo
