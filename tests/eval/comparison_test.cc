#include "eval/comparison.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "agents/greedy.h"
#include "base/json.h"
#include "gtest/gtest.h"
#include "tests/eval/wavering.h"
#include "tests/support/must.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

Comparison Compared(const Room& room, const std::vector<const Agent*>& entrants,
                    const ComparisonOptions& options) {
  std::vector<Player> players;
  players.reserve(entrants.size());
  for (const Agent* agent : entrants) players.push_back({agent});
  const GreedyAgent greedy;
  return Must(Compare(room, players, Player{&greedy}, options));
}

TEST(Comparison, PlaysTheArenasWallsAndPairsThem) {
  const Room& room = RoomOf("xian");
  const Wavering often(4);
  const Wavering seldom(40);
  const ArenaOptions arena = {.deals = 300, .seed = 5, .threads = 2};
  RunningMean difference;
  const auto each_deal = [&](std::int64_t deal,
                             std::span<const Points> points) {
    EXPECT_EQ(deal, difference.count());
    difference.Add(static_cast<double>(points[0] - points[1]) / 4);
    return Ok();
  };
  const Comparison both = Compared(room, {&seldom, &often},
                                   {.arena = arena, .each_deal = each_deal});

  const PlayStats alone = Must(Evaluate(room, often, GreedyAgent(), arena));
  EXPECT_EQ(both.entrants[1].stats.ToJson(), alone.ToJson());
  EXPECT_NEAR(both.entrants[1].points.Ci95(), alone.Ci95(), 1e-9);
  ASSERT_EQ(both.differences.size(), 1);
  const RunningMean& paired = both.differences[0].points;
  EXPECT_NEAR(paired.mean(),
              both.entrants[0].stats.PointsPerHand() - alone.PointsPerHand(),
              1e-9);
  EXPECT_NEAR(paired.Ci95(), difference.Ci95(), 1e-9);
}

TEST(Comparison, StopsOnceDecidedAndNeverForEqualAgents) {
  const Room& room = RoomOf("ningdu");
  const GreedyAgent greedy;
  const Wavering wavering;
  const ComparisonOptions options = {.arena = {.deals = 2000, .threads = 2},
                                     .until_decided = true};
  const Comparison unequal = Compared(room, {&greedy, &wavering}, options);
  EXPECT_TRUE(unequal.Decided());
  EXPECT_LT(unequal.entrants[0].stats.deals(), 2000);

  const Comparison equal = Compared(room, {&wavering, &wavering}, options);
  EXPECT_FALSE(equal.Decided());
  EXPECT_EQ(equal.entrants[0].stats.deals(), 2000);
}

class Luck : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(, Luck,
                         testing::Values("ningdu", "xian", "hefei", "sichuan",
                                         "hongzhong", "shaanxi"));

// Equal agents' true result is zero, so a bias would show.
TEST_P(Luck, IsRemovedWithoutBiasAndNarrowsTheInterval) {
  const Wavering wavering;
  const std::array entrants = {Player{&wavering}};
  const Comparison comparison = Must(
      Compare(RoomOf(GetParam()), entrants, entrants[0],
              {.arena = {.deals = 4000, .threads = 2}, .remove_luck = true}));
  const auto& [stats, points] = comparison.entrants[0];
  EXPECT_LT(std::abs(points.mean()), 3 * points.StandardError());
  EXPECT_LT(points.Ci95(), 0.95 * stats.Ci95());
}

TEST(LuckRemoval, DoesNotDependOnThreads) {
  const Wavering wavering;
  const auto mean = [&](int threads) {
    return Compared(RoomOf("hefei"), {&wavering},
                    {.arena = {.deals = 400, .threads = threads},
                     .remove_luck = true})
        .entrants[0]
        .points.mean();
  };
  EXPECT_EQ(mean(1), mean(3));
}

}  // namespace
}  // namespace zimo
