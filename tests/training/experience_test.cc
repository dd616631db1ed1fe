#include "training/experience.h"

#include <numeric>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace zimo {
namespace {

using ::testing::ElementsAre;
using ::testing::FloatEq;

// The targets of one table's steps, each a choice between two actions.
std::vector<Target> TargetsOf(const std::vector<Transition>& steps,
                              float lambda, SeatValues tail = {}) {
  Experience experience;
  const std::vector<ChoiceFeatures> choices(2);
  for (const Transition& step : steps) {
    Batch batch;
    batch.Add({}, choices);
    experience.AddStep(batch, {&step, 1});
  }
  experience.ComputeTargets({&tail, 1}, lambda);
  std::vector<int> all(steps.size());
  std::iota(all.begin(), all.end(), 0);
  Batch batch;
  std::vector<Target> targets;
  experience.Gather(all, batch, targets);
  return targets;
}

TEST(Experience, CreditsAPaymentOnAnotherSeatsTurnOnce) {
  // Seat 1 discards, and seat 3 then makes a kong of it.
  const auto targets = TargetsOf({{.seat = 1},
                                  {.seat = 3, .rewards = {0, -3, 0, 3}},
                                  {.seat = 3, .hand_ended = true}},
                                 1);
  EXPECT_THAT(targets[0].returns, ElementsAre(-3, 0, 3, 0));
  EXPECT_THAT(targets[1].returns, ElementsAre(3, 0, -3, 0));
  EXPECT_THAT(targets[2].returns, ElementsAre(0, 0, 0, 0));
  EXPECT_LT(targets[0].advantage, 0);
  EXPECT_FLOAT_EQ(targets[1].advantage, -targets[0].advantage);
}

TEST(Experience, KeepsOneHandsRewardsOutOfAnother) {
  const auto targets =
      TargetsOf({{.rewards = {6, -2, -2, -2}, .hand_ended = true},
                 {.values = {50, 0, 0, -50}, .rewards = {-9, 9, 0, 0}}},
                0.9F, {70, 0, 0, -70});
  EXPECT_THAT(targets[0].returns, ElementsAre(6, -2, -2, -2));
}

TEST(Experience, BootstrapsTheRolloutsTailFromTheCritic) {
  const auto targets =
      TargetsOf({{}, {.values = {1, 0, 0, 0}}}, 0.5F, {5, 0, 0, 0});
  EXPECT_FLOAT_EQ(targets[1].returns[0], 5);
  EXPECT_GT(targets[1].advantage, 0);
  EXPECT_FLOAT_EQ(targets[0].returns[0], 1 + 0.5F * 4);
}

TEST(Experience, RotatesSeatsWithinTheNumberOfPlayers) {
  const auto targets = TargetsOf(
      {{.seat = 2, .players = 3, .rewards = {1, 2, -3, 0}, .hand_ended = true}},
      1);
  EXPECT_THAT(targets[0].returns, ElementsAre(-3, 1, 2, 0));
  EXPECT_THAT(ByAbsoluteSeat({-3, 1, 2, 9}, 2, 3), ElementsAre(1, 2, -3, 0));
}

TEST(Experience, KeepsAHugeWinInProportion) {
  const auto targets = TargetsOf({{.rewards = {15}, .hand_ended = true},
                                  {.rewards = {1500}, .hand_ended = true}},
                                 1);
  EXPECT_THAT(targets[1].advantage, FloatEq(100 * targets[0].advantage));
}

}  // namespace
}  // namespace zimo
