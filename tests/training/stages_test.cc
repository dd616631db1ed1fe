#include "training/stages.h"

#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "tests/support/must.h"
#include "tests/training/small_runs.h"

namespace zimo {
namespace {

// A run that has trained for so many steps. It has no networks.
proto::Checkpoint RunAt(const std::string& settings, std::int64_t steps) {
  proto::Checkpoint run;
  *run.mutable_config() = SmallConfig(settings);
  PlanStages(run);
  run.set_steps(steps);
  run.set_seconds(6);
  AdvanceStage(ShareSpent(run.config(), steps, run.seconds()), run);
  return run;
}

proto::Checkpoint WithBudget(proto::Checkpoint run, const std::string& budget) {
  const TrainConfig before = run.config();
  Overlay(Must(ParseConfig(budget)), *run.mutable_config());
  ReplanStages(before, run);
  return run;
}

// Each stage with its end, and a star on the current one.
std::string StagesOf(const proto::Checkpoint& run) {
  std::string text;
  for (int index = 0; const Stage& stage : run.stages()) {
    absl::StrAppend(&text, index++ == run.stage() ? "*" : "",
                    StageName(stage.kind()), " ", stage.end(), ";");
  }
  return text;
}

constexpr char kTaught[] =
    "teacher { agent: 'greedy' } values { share: 0.2 } steps: 1000";

TEST(StagesTest, FollowTheConfig) {
  EXPECT_EQ(StagesOf(RunAt("", 0)), "*self-play 0.95;values 1;");
  EXPECT_EQ(StagesOf(RunAt(kTaught, 400)),
            "imitation 0.4;*self-play 0.8;values 1;");
  EXPECT_EQ(StagesOf(RunAt("init: 'pretrained' values { share: 0 }", 0)),
            "*warm-up 0.25;self-play 1;");
  EXPECT_EQ(StagesOf(RunAt("values { share: 1 }", 0)), "*values 1;");
}

TEST(StagesTest, ALargerBudgetNeverLeadsBackToImitation) {
  for (const std::int64_t steps : {500, 1000}) {
    EXPECT_EQ(StagesOf(WithBudget(RunAt(kTaught, steps), "steps: 4000")),
              "imitation 0.1;*self-play 0.8;values 1;");
  }
  EXPECT_EQ(StagesOf(WithBudget(RunAt(kTaught, 1000), "minutes: 1")),
            "imitation 0.04;*self-play 0.8;values 1;");
}

TEST(StagesTest, ALargerBudgetStretchesTheStageInProgress) {
  EXPECT_EQ(StagesOf(WithBudget(RunAt(kTaught, 300), "steps: 4000")),
            "*imitation 0.4;self-play 0.8;values 1;");
  EXPECT_EQ(StagesOf(WithBudget(RunAt(kTaught, 1000), "steps: 1100")),
            "imitation 0.363636;self-play 0.8;*values 1;");
}

TEST(StagesTest, AnUnchangedBudgetKeepsTheListAsItStands) {
  proto::Checkpoint run = RunAt("steps: 1000", 500);
  DropValuesStage(run);
  EXPECT_EQ(StagesOf(WithBudget(run, "steps: 1000")), "*self-play 1;");
}

TEST(StagesTest, ATrainedPolicysRateGoesOnFallingButANewCriticsDoesNot) {
  const proto::Checkpoint run = RunAt(
      "init: 'pretrained' steps: 1000 values { share: 0 } "
      "ppo { earlier_steps: 3000 learning_rate: 0.08 }",
      500);
  const Objective objective = ObjectiveAt(run, 0.5, false);
  EXPECT_DOUBLE_EQ(objective.policy_learning_rate, 0.08 * 500 / 4000);
  EXPECT_DOUBLE_EQ(objective.critic_learning_rate, 0.04);
}

}  // namespace
}  // namespace zimo
