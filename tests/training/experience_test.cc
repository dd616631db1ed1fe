#include "training/rollout/experience.h"

#include <cmath>
#include <cstdint>
#include <numeric>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "proto/checkpoint.pb.h"
#include "training/running_statistics.h"

namespace zimo {
namespace {

using ::testing::ElementsAre;
using ::testing::FloatEq;
using ::testing::FloatNear;

// One table's decisions.
class Rollout : public testing::Test {
 protected:
  Rollout() { experience_.Start(1); }

  // The choices are equally likely, and the first is made.
  void Decide(Seat seat, const std::vector<float>& values = {0, 0}) {
    Add(seat, ShortlistOf(std::vector<float>(values.size()), 0), values);
  }

  void Add(Seat seat, const Shortlist& shortlist,
           const std::vector<float>& values) {
    Batch batch;
    batch.AddDecision(nullptr);
    for (const Candidate& candidate : shortlist) {
      batch.AddChoice(nullptr, candidate.slot, Action(candidate.slot));
    }
    const std::vector<std::uint8_t> tiles_behind(values.size());
    experience_.Add(0, seat,
                    {shortlist, 0, tiles_behind, batch, batch, 0, values});
  }

  void EndHand(const SeatValues& rewards) {
    experience_.Pay(0, rewards);
    experience_.EndHand(0);
  }

  Minibatch Learn(float lambda, const proto::RunningStatistics& earlier = {}) {
    sums_ = experience_.ComputeTargets(lambda, LuckMultiples(earlier));
    std::vector<int> all(experience_.size());
    std::iota(all.begin(), all.end(), 0);
    Minibatch minibatch;
    experience_.Gather(all, {.advantage_scale = AdvantageScale(earlier, sums_)},
                       minibatch);
    return minibatch;
  }

  // Of the choice made, where every decision had two.
  static float TdError(const Minibatch& minibatch, int decision) {
    return minibatch.targets[2 * decision].td_error;
  }

  Experience experience_{{}, {}};
  RolloutSums sums_;
};

TEST_F(Rollout, CreditsAPaymentOnAnotherSeatsTurnOnce) {
  // Seat 1 discards, and seat 3 then makes a kong of it.
  Decide(1);
  Decide(3);
  experience_.Pay(0, {0, -3, 0, 3});
  Decide(3);
  Decide(1);
  EndHand({});
  const Minibatch minibatch = Learn(1);
  EXPECT_THAT(minibatch.returns, ElementsAre(-3, 3, 0, 0));
  EXPECT_LT(TdError(minibatch, 0), 0);
  EXPECT_FLOAT_EQ(TdError(minibatch, 1), -TdError(minibatch, 0));
}

TEST_F(Rollout, KeepsOneHandsRewardsOutOfAnother) {
  Decide(0);
  EndHand({6, -2, -2, -2});
  experience_.Pay(0, {-9, 9, 0, 0});
  Decide(0, {50, 50});
  EndHand({70, 0, 0, -70});
  EXPECT_THAT(Learn(0.9F).returns, ElementsAre(6, 70));
}

TEST_F(Rollout, BootstrapsItsTailFromThePolicysExpectation) {
  Decide(0);
  Decide(0, {1, 1});
  experience_.StopLearning();
  Decide(0, {2, 8});
  const Minibatch minibatch = Learn(0.5F);
  EXPECT_THAT(minibatch.returns, ElementsAre(1 + 0.5F * 4, 5));
  EXPECT_GT(TdError(minibatch, 1), 0);
}

TEST_F(Rollout, PaysAWinnerWhoIsOutThoughTheHandGoesOn) {
  Decide(2, {1, 1});
  experience_.Pay(0, {-8, 0, 8, 0});
  Decide(0, {3, 3});
  experience_.EndSeat(0, 2);
  EXPECT_THAT(Learn(1).returns, ElementsAre(8, 3));
}

TEST_F(Rollout, ComparesEachChoiceWithTheExpectation) {
  Decide(0, {1, 2, 6});
  EndHand({1});
  // In units of the rollout's typical advantage, which here is 2.
  std::vector<float> advantages;
  for (const ChoiceTargets<float>& choice : Learn(1).targets) {
    advantages.push_back(choice.advantage);
  }
  EXPECT_THAT(advantages,
              ElementsAre(FloatNear(-1, 1e-4), FloatNear(-0.5, 1e-4),
                          FloatNear(1.5, 1e-4)));
}

TEST_F(Rollout, TeachesOnlyTheCriticWhereThereWasOneChoice) {
  Decide(0, {0});
  EndHand({4});
  const Minibatch minibatch = Learn(1);
  EXPECT_THAT(minibatch.returns, ElementsAre(4));
  EXPECT_EQ(minibatch.policy.decisions(), 0);
}

TEST_F(Rollout, KeepsAHugeWinInProportion) {
  for (const float points : {15.0F, 1500.0F}) {
    Decide(0);
    EndHand({points});
  }
  const Minibatch minibatch = Learn(1);
  EXPECT_THAT(TdError(minibatch, 1), FloatEq(100 * TdError(minibatch, 0)));
}

TEST_F(Rollout, CutsTheTraceAtAChoiceThatThePolicyWouldNotMake) {
  Decide(0, {1, 1});
  Shortlist exploring;
  exploring.push_back({0, 0});
  exploring.push_back({1, 1});
  Add(0, exploring, {-2, 3});
  EndHand({-50});
  EXPECT_THAT(Learn(0.8F).returns, ElementsAre(3, -50));
}

TEST_F(Rollout, TakesNoQuickResultFromTheStepsThatOnlyBootstrap) {
  Decide(0, {1, 1});
  experience_.StopLearning();
  Decide(0, {2, 2});
  EndHand({-50});
  EXPECT_THAT(Learn(0.8F).returns, ElementsAre(2));
}

TEST_F(Rollout, AHugeWinDoesNotShrinkItsOwnWeight) {
  proto::RunningStatistics earlier;
  Remember({.decisions = 10, .squared_advantages = 40}, earlier);
  for (const float points : {2.0F, 2000.0F}) {
    experience_.Start(1);
    Decide(0);
    EndHand({points});
    EXPECT_FLOAT_EQ(TdError(Learn(1, earlier), 0), points / 2);
  }
}

TEST_F(Rollout, FitsItsLuckToEarlierRolloutsAlone) {
  proto::RunningStatistics earlier;
  const auto play = [&](float points) {
    experience_.Start(1);
    Decide(0);
    experience_.AddLuck(0, {LuckWeights{100}});
    EndHand({points});
    return Learn(1, earlier).returns[0];
  };
  // Fitted to this hand, its luck would explain all of it.
  EXPECT_EQ(play(30), 30);
  Remember(sums_, earlier);
  EXPECT_NEAR(play(50), 20, 0.1);
}

TEST_F(Rollout, MeasuresTheVarianceThatTheCriticExplains) {
  for (const float points : {-2.0F, 2.0F}) {
    Decide(0, {points / 2});
    EndHand({points});
  }
  Learn(1);
  EXPECT_DOUBLE_EQ(sums_.ExplainedVariance(), 0.75);
}

TEST(Shortlist, DropsLongShotsAndSamplesTheRestInProportion) {
  const std::vector<float> logits = {std::log(3.0F), -9, 0};
  const Shortlist shortlist = ShortlistOf(logits, 0.01F);
  ASSERT_EQ(shortlist.size(), 2);
  EXPECT_EQ(shortlist[1].slot, 2);
  EXPECT_FLOAT_EQ(shortlist[1].probability, 0.25F);
  EXPECT_EQ(ShortlistOf(logits, 0).size(), 3);

  Random random;
  int seconds = 0;
  for (int i = 0; i < 10000; ++i) seconds += SampleFrom(shortlist, random);
  EXPECT_NEAR(seconds, 2500, 150);
}

}  // namespace
}  // namespace zimo
