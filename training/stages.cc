#include "training/stages.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace zimo {
namespace {

constexpr float kHeadStartShaping = 0.3F;
// A short run must still leave the policy time to learn.
constexpr double kLongestWarmupShare = 0.25;

// Each stage's kind and end.
using StageList = std::vector<std::pair<Stage::Kind, double>>;

StageList StagesFor(const proto::TrainConfig& config) {
  StageList stages;
  const double policy_end = 1 - config.values().share();
  double imitation = 0;
  if (!config.teacher().agent().empty()) imitation = config.teacher().share();
  if (!config.logs().files().empty()) imitation = 1;
  if (policy_end > 0) {
    if (imitation > 0) {
      stages.emplace_back(Stage::IMITATION, imitation * policy_end);
    } else if (!config.init().empty() &&
               config.ppo().critic_warmup_updates() > 0) {
      stages.emplace_back(Stage::WARM_UP, kLongestWarmupShare * policy_end);
    }
    if (imitation < 1) stages.emplace_back(Stage::SELF_PLAY, policy_end);
  }
  if (policy_end < 1) stages.emplace_back(Stage::VALUES, 1);
  return stages;
}

bool PrecedesSelfPlay(Stage::Kind kind) {
  return kind == Stage::IMITATION || kind == Stage::WARM_UP;
}

void StoreStages(const StageList& stages, proto::Checkpoint& checkpoint) {
  checkpoint.clear_stages();
  checkpoint.set_stage(0);
  for (const auto& [kind, end] : stages) {
    Stage& stage = *checkpoint.add_stages();
    stage.set_kind(kind);
    stage.set_end(end);
  }
}

// A run that goes on from a trained bot is the end of one longer run, whose
// schedules have fallen for `earlier_steps` already. This is what is left of
// them at its start. At the full rate, a short run would undo what the long
// one's last and smallest steps had found.
double ShareOfWholeTraining(const proto::Checkpoint& checkpoint,
                            double progress) {
  const proto::TrainConfig& config = checkpoint.config();
  const auto earlier = static_cast<double>(config.ppo().earlier_steps());
  if (earlier == 0) return 1;
  auto planned = static_cast<double>(config.steps());
  if (!config.has_steps() && progress > 0) {
    planned = static_cast<double>(checkpoint.steps()) / progress;
  }
  return planned / (planned + earlier);
}

}  // namespace

double ShareSpent(const proto::TrainConfig& config, std::int64_t steps,
                  double seconds) {
  return config.has_steps()
             ? static_cast<double>(steps) / static_cast<double>(config.steps())
             : seconds / (60 * config.minutes());
}

void PlanStages(proto::Checkpoint& checkpoint) {
  StoreStages(StagesFor(checkpoint.config()), checkpoint);
}

void ReplanStages(const proto::TrainConfig& before,
                  proto::Checkpoint& checkpoint) {
  const auto progress_under = [&](const proto::TrainConfig& config) {
    return ShareSpent(config, checkpoint.steps(), checkpoint.seconds());
  };
  const double was = progress_under(before);
  const double now = progress_under(checkpoint.config());
  StageList stages = StagesFor(checkpoint.config());
  if (now == was && stages == StagesFor(before)) return;

  int over = 0;
  if (HasBegunSelfPlay(checkpoint)) {
    std::erase_if(stages, [](const auto& stage) {
      return PrecedesSelfPlay(stage.first);
    });
    for (const Stage& stage : checkpoint.stages()) {
      if (!PrecedesSelfPlay(stage.kind())) break;
      stages.emplace(stages.begin() + over++, stage.kind(),
                     std::min(stage.end() / was, 1.0) * now);
    }
  }
  StoreStages(stages, checkpoint);
  checkpoint.set_stage(over);
  AdvanceStage(now, checkpoint);
}

void DropValuesStage(proto::Checkpoint& checkpoint) {
  auto& stages = *checkpoint.mutable_stages();
  stages.RemoveLast();
  stages.rbegin()->set_end(1);
}

bool StageIsOver(const proto::Checkpoint& checkpoint, double progress) {
  if (checkpoint.stage() + 1 == checkpoint.stages_size()) return false;
  return progress >= checkpoint.stages(checkpoint.stage()).end() ||
         (CurrentStage(checkpoint) == Stage::WARM_UP &&
          checkpoint.updates() >=
              checkpoint.config().ppo().critic_warmup_updates());
}

void AdvanceStage(double progress, proto::Checkpoint& checkpoint) {
  while (StageIsOver(checkpoint, progress)) {
    checkpoint.set_stage(checkpoint.stage() + 1);
  }
}

Stage::Kind CurrentStage(const proto::Checkpoint& checkpoint) {
  return checkpoint.stages(checkpoint.stage()).kind();
}

bool HasBegunSelfPlay(const proto::Checkpoint& checkpoint) {
  for (int index = 0; index <= checkpoint.stage(); ++index) {
    if (checkpoint.stages(index).kind() == Stage::SELF_PLAY) {
      return checkpoint.steps() > 0;
    }
  }
  return false;
}

double ValuesShare(const proto::Checkpoint& checkpoint) {
  const int last = checkpoint.stages_size() - 1;
  if (checkpoint.stages(last).kind() != Stage::VALUES) return 0;
  return last == 0 ? 1 : 1 - checkpoint.stages(last - 1).end();
}

std::string_view StageName(Stage::Kind kind) {
  switch (kind) {
    case Stage::IMITATION:
      return "imitation";
    case Stage::WARM_UP:
      return "warm-up";
    case Stage::VALUES:
      return "values";
    default:
      return "self-play";
  }
}

Objective ObjectiveAt(const proto::Checkpoint& checkpoint, double progress,
                      bool values_are_kept) {
  const proto::TrainConfig& config = checkpoint.config();
  const proto::PpoConfig& ppo = config.ppo();
  const Stage::Kind stage = CurrentStage(checkpoint);
  const double values_share = ValuesShare(checkpoint);
  const double new_share = ShareOfWholeTraining(checkpoint, progress);
  if (stage == Stage::VALUES) {
    const double left = std::min((1 - progress) / values_share, 1.0);
    return {.policy_loss = PolicyLoss::kNone,
            .critic_learning_rate =
                ppo.learning_rate() * left * (values_are_kept ? new_share : 1)};
  }

  // One line falls through all the stages that come before the values.
  const double left = 1 - progress / (1 - values_share);
  const double policy_left = left * new_share;
  Objective objective = {
      .policy_learning_rate = ppo.learning_rate() * policy_left,
      .critic_learning_rate = ppo.learning_rate() * left,
      .clip = static_cast<float>(ppo.clip()),
      .td_error_weight = static_cast<float>(ppo.surprise_weight()),
      .entropy_weight = static_cast<float>(ppo.entropy() * policy_left),
      .log_barrier_weight = static_cast<float>(ppo.log_barrier() * policy_left),
      .head_weights = {static_cast<float>(config.heads().points()),
                       static_cast<float>(config.heads().waits()),
                       static_cast<float>(config.heads().tiles())}};
  if (stage == Stage::IMITATION) objective.policy_loss = PolicyLoss::kImitation;
  if (stage == Stage::WARM_UP) objective.policy_loss = PolicyLoss::kNone;
  if (checkpoint.updates() < ppo.head_start_updates()) {
    objective.reward_shaping = kHeadStartShaping;
  }
  return objective;
}

}  // namespace zimo
