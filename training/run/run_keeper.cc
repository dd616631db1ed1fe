#include "training/run/run_keeper.h"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <utility>

#include "absl/strings/str_cat.h"
#include "agents/bot/bot.h"
#include "agents/greedy.h"
#include "base/json.h"
#include "eval/arena.h"
#include "training/run/likeness.h"

namespace zimo {
namespace {

constexpr double kSecondsBetweenLogs = 1;
constexpr double kSecondsBeforeFirstProbe = 3;
// Training time for each second spent looking at strength.
constexpr double kTrainingPerProbing = 25;

constexpr std::size_t kHandsInProbe = 500;

StatusOr<Bot> BotOf(const Trainer& trainer) {
  ZIMO_ASSIGN_OR_RETURN(const BotFile file, trainer.CurrentBot());
  StatusOr<Bot> bot = Bot::Create(file);
  if (bot.ok()) return bot;
  return Failure("training has diverged: ", bot.status().message());
}

StatusOr<Json> AgreementOf(const Trainer& trainer, std::size_t most_hands) {
  ZIMO_ASSIGN_OR_RETURN(const Bot bot, BotOf(trainer));
  return Agreement(bot, *trainer.logs(), trainer.rota(), most_hands);
}

StatusOr<Json> LikenessOf(const Trainer& trainer, Json agreement) {
  const LoggedHands& logs = *trainer.logs();
  Json likeness = {{"hands", logs.hands},
                   {"skipped", logs.skipped},
                   {"held_out", logs.held_out.size()},
                   {"unknown_passes", logs.unknown_passes}};
  if (!logs.damage.empty()) likeness["damage"] = logs.damage;
  if (agreement.empty()) return likeness;
  likeness["agreement"] = agreement["all"];
  agreement.erase("all");
  likeness["agreement_by_kind"] = agreement;
  ZIMO_ASSIGN_OR_RETURN(const Bot bot, BotOf(trainer));
  ZIMO_ASSIGN_OR_RETURN(likeness["rates"],
                        RatesBesideLogs(bot, logs, trainer.rota()));
  return likeness;
}

StatusOr<PlayStats> Measure(const Trainer& trainer, ArenaOptions options) {
  ZIMO_ASSIGN_OR_RETURN(const Bot bot, BotOf(trainer));
  ZIMO_ASSIGN_OR_RETURN(const Room room, Room::Create(bot.rooms().base()));
  options.threads = trainer.threads();
  return Evaluate(room, bot, GreedyAgent(), options);
}

Json Figures(const UpdateReport& report, double steps_per_second,
             double serial_share) {
  const Losses& losses = report.losses;
  const double choices = std::max(losses.learnable, 1.0);
  const Seconds busy = report.stepping + report.inference + report.learning;
  Json figures = {{"loss",
                   {{"policy", losses.policy / choices},
                    {"value", losses.value / losses.decisions},
                    {"entropy", losses.entropy / choices},
                    {"kl", losses.kl / choices}}},
                  {"speed",
                   {{"steps_per_second", steps_per_second},
                    {"stepping_share", report.stepping / busy},
                    {"inference_share", report.inference / busy},
                    {"learning_share", report.learning / busy},
                    {"serial_share", serial_share}}}};
  if (report.anchor_distance) {
    figures["anchor"]["distance"] = *report.anchor_distance;
  }
  return figures;
}

}  // namespace

RunKeeper::RunKeeper(const RunRequest& request, RunFolder folder,
                     MetricsLog log, const proto::Checkpoint& start)
    : request_(request),
      config_(start.config()),
      folder_(std::move(folder)),
      log_(std::move(log)),
      started_at_(start.seconds()),
      logged_at_(start.seconds()),
      logged_steps_(start.steps()),
      next_probe_(start.seconds() + kSecondsBeforeFirstProbe) {}

Status RunKeeper::AfterUpdate(const Trainer& trainer,
                              const UpdateReport& report, double seconds,
                              double fraction) {
  const std::int64_t steps = trainer.steps();
  parallel_seconds_ += report.parallel.count();
  if (seconds - logged_at_ >= kSecondsBetweenLogs || shown_.steps == 0) {
    const double rate =
        static_cast<double>(steps - logged_steps_) / (seconds - logged_at_);
    const double serial_share = 1 - parallel_seconds_ / (seconds - started_at_);
    ZIMO_RETURN_IF_ERROR(
        log_.Add(steps, seconds, Figures(report, rate, serial_share)));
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
    if (trainer.logs() != nullptr) {
      ZIMO_ASSIGN_OR_RETURN(const Json agreement,
                            AgreementOf(trainer, kHandsInProbe));
      if (!agreement.empty()) shown_.agreement = agreement["all"].get<double>();
      ZIMO_RETURN_IF_ERROR(
          log_.Add(steps, seconds, {{"agreement", agreement}}));
    }
    const double cost = Seconds(Clock::now() - start).count();
    parallel_seconds_ += cost;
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

Status RunKeeper::Close(const Trainer& trainer, RunResult& result) {
  if (const LoggedHands* logs = trainer.logs()) {
    ZIMO_ASSIGN_OR_RETURN(const Json agreement,
                          AgreementOf(trainer, logs->held_out.size()));
    ZIMO_RETURN_IF_ERROR(
        log_.Add(result.steps, result.seconds, {{"agreement", agreement}}));
    ZIMO_ASSIGN_OR_RETURN(result.likeness, LikenessOf(trainer, agreement));
  }
  request_.say(absl::StrCat("Playing ", config_.final_deals(),
                            " walls against greedy."));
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

}  // namespace zimo
