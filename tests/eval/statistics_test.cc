#include <array>
#include <cmath>
#include <vector>

#include "base/random.h"
#include "eval/jackknife.h"
#include "eval/ratio.h"
#include "eval/running_mean.h"
#include "gtest/gtest.h"

namespace zimo {
namespace {

TEST(RunningMean, GivesStudentsInterval) {
  RunningMean mean;
  for (const int sample : {2, 4, 4, 4, 5, 5, 7, 9}) mean.Add(sample);
  EXPECT_DOUBLE_EQ(mean.mean(), 5);
  EXPECT_NEAR(mean.Ci95(), 2.365 * std::sqrt(32.0 / 7 / 8), 2e-3);
}

// Looking at the plain interval as often would mislead many times in a hundred.
TEST(RunningMean, TheAnytimeIntervalKeepsItsErrorRateOverManyLooks) {
  constexpr int kTrials = 1000;
  int misled = 0;
  int misled_by_plain = 0;
  Random random(1);
  for (int trial = 0; trial < kTrials; ++trial) {
    RunningMean mean;
    bool missed = false;
    bool plain_missed = false;
    for (int count = 1; count <= 30000; ++count) {
      // Lopsided, like a hand's points: a rare large win, or a small loss.
      mean.Add(random.Below(50) == 0 ? 49 : -1);
      if (count < 500 || count % 100 != 0) continue;
      missed |= std::abs(mean.mean()) > mean.AnytimeInterval(0.05);
      plain_missed |= std::abs(mean.mean()) > mean.Ci95();
    }
    misled += missed;
    misled_by_plain += plain_missed;
  }
  EXPECT_LE(misled, kTrials / 20);
  EXPECT_GT(misled, 0);
  EXPECT_GT(misled_by_plain, kTrials / 4);
}

TEST(Ratio, CoversTheTruthWhenADealsEventsGoTogether) {
  constexpr int kTrials = 2000;
  int covered = 0;
  Random random(2);
  for (int trial = 0; trial < kTrials; ++trial) {
    Ratio ratio;
    for (int deal = 0; deal < 2000; ++deal) {
      const int chances = random.Below(5);
      ratio.Add(random.Below(4) == 0 ? chances : 0, chances);
    }
    covered += std::abs(ratio.value() - 0.25) <= ratio.Ci95();
  }
  // 1,900 are expected, give or take three standard deviations.
  EXPECT_NEAR(covered, 1900, 30);
}

TEST(Jackknife, OfSingleSamplesIsStudentsInterval) {
  RunningMean mean;
  std::vector<SampleGroup> groups(3);  // Empty ones do not count.
  for (const int sample : {2, 4, 4, 4, 5, 5, 7, 9}) {
    mean.Add(sample);
    groups.emplace_back().Add(sample + 1, 1);
  }
  EXPECT_DOUBLE_EQ(MeanExcessOf(groups).value, mean.mean());
  EXPECT_NEAR(MeanExcessOf(groups).ci95, mean.Ci95(), 1e-9);
}

TEST(Jackknife, ASlopesIntervalCoversTheTruthWithFewHandsOrMany) {
  constexpr int kTrials = 2000;
  Random random(3);
  for (const int hands : {4, 10, 200}) {
    int covered = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      std::vector<SampleGroup> groups(hands);
      for (SampleGroup& hand : groups) {
        const double promise = 10 * random.Uniform();
        const double luck = 10 * (random.Uniform() - random.Uniform());
        for (int decision = 0; decision < 20; ++decision) {
          const double points = promise + random.Uniform();
          hand.Add(points, 3 + 0.5 * points + luck);
        }
      }
      const Estimate slope = SlopeOf(groups);
      covered += std::abs(slope.value - 0.5) <= slope.ci95;
    }
    // 1,900 are expected, give or take three standard deviations.
    EXPECT_NEAR(covered, 1900, 30) << hands;
  }
}

TEST(Jackknife, NoSampleGivesNoValueAndOneGroupNoBound) {
  std::array<SampleGroup, 1> hand;
  EXPECT_TRUE(std::isnan(MeanExcessOf(hand).value));
  hand[0].Add(1, 2);
  hand[0].Add(2, 5);
  EXPECT_DOUBLE_EQ(SlopeOf(hand).value, 3);
  EXPECT_TRUE(std::isinf(SlopeOf(hand).ci95));
}

TEST(RunningMeanSumTest, IsTheMeanOfBothSetsOfSamples) {
  RunningMean all;
  std::array<RunningMean, 3> parts;  // The last stays empty.
  for (int sample = 0; sample < 30; ++sample) {
    all.Add(sample * sample);
    parts[sample < 7 ? 0 : 1].Add(sample * sample);
  }
  RunningMean pooled;
  for (const RunningMean& part : parts) pooled += part;
  EXPECT_EQ(pooled.count(), all.count());
  EXPECT_NEAR(pooled.mean(), all.mean(), 1e-9);
  EXPECT_NEAR(pooled.Ci95(), all.Ci95(), 1e-9);
}

}  // namespace
}  // namespace zimo
