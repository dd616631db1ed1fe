#include "training/run/run_keeper.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "agents/bot/bot.h"
#include "base/json.h"
#include "training/run/likeness.h"
#include "training/stages.h"

namespace zimo {
namespace {

constexpr double kSecondsBetweenLogs = 1;
constexpr std::int64_t kMostHandsInProbe = 500;

StatusOr<Json> LikenessOf(const Bot& bot, const Trainer& trainer,
                          Json agreement) {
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
  ZIMO_ASSIGN_OR_RETURN(likeness["rates"],
                        RatesBesideLogs(bot, logs, trainer.room_list()));
  return likeness;
}

Json Figures(const UpdateReport& report, double steps_per_second,
             double serial_share) {
  const Losses& losses = report.losses;
  const RolloutSums& rollout = report.rollout;
  const double choices = std::max(losses.learnable, 1.0);
  const Seconds busy = report.stepping + report.inference + report.learning;
  Json figures = {
      {"stage", StageName(report.stage)},
      {"loss",
       {{"policy", losses.policy / choices},
        {"value", losses.value / std::max(losses.decisions, 1.0)},
        {"entropy", losses.entropy / choices},
        {"kl", losses.kl / choices}}},
      {"update",
       {{"explained_variance", rollout.ExplainedVariance()},
        {"clip_fraction", losses.clipped / choices},
        {"policy_gradient_norm",
         losses.policy_gradient_norm / losses.minibatches},
        {"critic_gradient_norm",
         losses.critic_gradient_norm / losses.minibatches},
        {"policy_learning_rate", report.objective.policy_learning_rate},
        {"critic_learning_rate", report.objective.critic_learning_rate}}},
      {"speed",
       {{"steps_per_second", steps_per_second},
        {"stepping_share", report.stepping / busy},
        {"inference_share", report.inference / busy},
        {"learning_share", report.learning / busy},
        {"serial_share", serial_share}}}};
  for (int head = 0; head < kHeads; ++head) {
    if (losses.heads[head] == 0) continue;
    figures["heads"][std::string(kHeadNames[head])] =
        losses.heads[head] / losses.decisions;
  }
  if (losses.heads[kWaitsHead] != 0) {
    figures["heads"]["waits_at_base_rate"] = rollout.WaitsLossAtBaseRate();
  }
  if (rollout.hands > 0) {
    figures["rollout"]["draw_rate"] = rollout.drawn_hands / rollout.hands;
  }
  if (rollout.anchored > 0) {
    figures["anchor"]["distance"] = rollout.anchor_distance / rollout.anchored;
  }
  return figures;
}

}  // namespace

RunKeeper::RunKeeper(const RunRequest& request, RunFolder folder,
                     MetricsLog log, const proto::Checkpoint& start)
    : request_(request),
      folder_(std::move(folder)),
      log_(std::move(log)),
      started_at_(start.seconds()),
      logged_at_(start.seconds()),
      logged_steps_(start.steps()) {}

Status RunKeeper::AfterUpdate(const Trainer& trainer,
                              const UpdateReport& report, double seconds,
                              double fraction) {
  const std::int64_t steps = trainer.steps();
  CountAsParallel(report.parallel.count());
  if (seconds - logged_at_ >= kSecondsBetweenLogs ||
      shown_.stage != StageName(report.stage)) {
    const double rate =
        static_cast<double>(steps - logged_steps_) / (seconds - logged_at_);
    const double serial_share = 1 - parallel_seconds_ / (seconds - started_at_);
    ZIMO_RETURN_IF_ERROR(
        log_.Add(steps, seconds, Figures(report, rate, serial_share)));
    logged_at_ = seconds;
    logged_steps_ = steps;
  }
  shown_.stage = StageName(report.stage);
  shown_.fraction = fraction;
  shown_.steps_per_second = static_cast<double>(steps) / seconds;
  shown_.seconds_left = std::max(seconds / fraction - seconds, 0.0);
  request_.show(shown_);
  return Ok();
}

Status RunKeeper::AfterProbe(const Trainer& trainer, const BotFile& bot,
                             const PlayStats& strength, double seconds,
                             double fraction) {
  shown_.strength = strength;
  shown_.probed_at = fraction;
  ZIMO_RETURN_IF_ERROR(
      log_.Add(trainer.steps(), seconds, {{"strength", strength.ToJson()}}));
  if (trainer.logs() == nullptr) return Ok();
  // This takes about as long as the probe did, which kept to its time.
  const std::int64_t hands = std::min(
      kMostHandsInProbe, strength.deals() / trainer.state().processes() + 1);
  ZIMO_ASSIGN_OR_RETURN(const Bot player, Bot::Create(bot));
  ZIMO_ASSIGN_OR_RETURN(
      const Json agreement,
      Agreement(player, *trainer.logs(), trainer.room_list(), hands));
  if (!agreement.empty()) shown_.agreement = agreement["all"].get<double>();
  return log_.Add(trainer.steps(), seconds, {{"agreement", agreement}});
}

Status RunKeeper::Close(const Trainer& trainer, const BotFile& last,
                        RunResult& result) {
  if (const LoggedHands* logs = trainer.logs()) {
    ZIMO_ASSIGN_OR_RETURN(const Bot bot, Bot::Create(last));
    ZIMO_ASSIGN_OR_RETURN(
        const Json agreement,
        Agreement(bot, *logs, trainer.room_list(), logs->held_out.size()));
    ZIMO_RETURN_IF_ERROR(
        log_.Add(result.steps, result.seconds, {{"agreement", agreement}}));
    ZIMO_ASSIGN_OR_RETURN(result.likeness, LikenessOf(bot, trainer, agreement));
  }
  Json figures = {{"strength", result.strength.ToJson()}};
  figures.update(VerdictToJson(result));
  return log_.Add(result.steps, result.seconds, figures);
}

}  // namespace zimo
