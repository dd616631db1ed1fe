#include "eval/arena.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "agents/greedy.h"
#include "agents/random_agent.h"
#include "base/json.h"
#include "gtest/gtest.h"
#include "tests/eval/wavering.h"
#include "tests/support/must.h"
#include "tests/support/results.h"

namespace zimo {
namespace {

class Arena : public testing::TestWithParam<std::string> {
 protected:
  const Room room = Must(Room::Parse(GetParam()));
  const GreedyAgent greedy;
};
INSTANTIATE_TEST_SUITE_P(, Arena,
                         testing::Values("ningdu", "ningdu:players=3", "xian",
                                         "hefei"));

TEST_P(Arena, GreedyAgainstItselfScoresExactlyZero) {
  for (const bool matches : {false, true}) {
    const PlayStats stats =
        Must(Evaluate(room, greedy, greedy, {.deals = 10, .matches = matches}));
    EXPECT_EQ(stats.hands(), 10 * room.players() * (matches ? 16 : 1));
    EXPECT_EQ(stats.PointsPerHand(), 0);
    EXPECT_EQ(stats.Ci95(), 0);
  }
}

TEST_P(Arena, GreedyBeatsRandomAndTheRatesAddUp) {
  const PlayStats stats =
      Must(Evaluate(room, greedy, RandomAgent(), {.deals = 100}));
  const Json rates = stats.ToJson();
  EXPECT_GT(stats.PointsPerHand(), stats.Ci95());
  EXPECT_GT(rates["win_rate"], 0.2);
  EXPECT_LE(rates["self_draw_rate"], rates["win_rate"]);
  EXPECT_LE(rates["win_rate"].get<double>() + rates["drawn_rate"].get<double>(),
            1);
  EXPECT_EQ(rates["call_rate"] > 0, room.rules().pung);
}

TEST_P(Arena, ThreadsAndBatchingChangeNothing) {
  const Wavering wavering;
  const Json alone =
      Must(Evaluate(room, greedy, wavering, {.deals = 30})).ToJson();
  EXPECT_EQ(Must(Evaluate(room, greedy, wavering, {.deals = 30, .threads = 3}))
                .ToJson(),
            alone);
  const BatchPolicy batched = [&](std::span<const SeatView> views,
                                  std::span<const TurnPlace>,
                                  std::span<Action> actions) {
    Random unused;
    for (std::size_t i = 0; i < views.size(); ++i) {
      actions[i] = greedy.Decide(views[i], unused);
    }
    return Ok();
  };
  EXPECT_EQ(
      Must(Evaluate(room, {.policy = batched}, {&wavering}, {.deals = 30}))
          .ToJson(),
      alone);
  EXPECT_NE(Must(Evaluate(room, greedy, wavering,
                          {.deals = 30, .purpose = WallsFor::kSelection}))
                .ToJson(),
            alone);
}

TEST(ArenaRates, CountTheWinsThatWereDeclined) {
  class NeverWins : public Agent {
    Action Decide(const SeatView& view, Random& random) const override {
      const Action action = GreedyAgent().Decide(view, random);
      if (action != Action::Win()) return action;
      return view.legal().Has(Action::Pass()) ? Action::Pass()
                                              : *view.legal().begin();
    }
  };
  const Room room = Must(Room::Parse("xian"));
  const GreedyAgent greedy;
  const auto declined = [&](const Agent& agent) {
    return Must(Evaluate(room, agent, greedy, {.deals = 30}))
        .ToJson()["declined_win_rate"];
  };
  EXPECT_EQ(declined(greedy), 0);
  EXPECT_EQ(declined(NeverWins()), 1);
}

TEST(ArenaRates, SeatsThatTieShareTheirPlaces) {
  DealTally deal;
  deal.AddMatch({5, 5, 9, -19}, 4, 0);
  deal.AddMatch({5, 5, 9, -19}, 4, 2);
  PlayStats stats;
  stats.AddDeal(deal);
  std::vector<double> rates;
  for (const Json& place : stats.PlacingsJson(4)) {
    rates.push_back(place["rate"]);
  }
  EXPECT_EQ(rates, (std::vector{0.5, 0.25, 0.25, 0.0}));
}

TEST(ArenaErrors, RefusesAnIllegalActionFromAPolicy) {
  const BatchPolicy passes = [](std::span<const SeatView>,
                                std::span<const TurnPlace>,
                                std::span<Action> actions) {
    std::ranges::fill(actions, Action::Pass());
    return Ok();
  };
  const GreedyAgent greedy;
  EXPECT_TRUE(Refused(Evaluate(Must(Room::Parse("ningdu")), {.policy = passes},
                               {&greedy}, {.deals = 1}),
                      "is illegal"));
}

class Interval : public Arena {};
INSTANTIATE_TEST_SUITE_P(, Interval, testing::Values("ningdu", "xian"));

TEST_P(Interval, CoversZeroAboutNineteenTimesInTwentyForEqualAgents) {
  constexpr int kTrials = 400;
  const Wavering wavering;
  int covered = 0;
  for (std::uint64_t seed = 0; seed < kTrials; ++seed) {
    const PlayStats stats = Must(Evaluate(
        room, wavering, wavering, {.deals = 40, .seed = seed, .threads = 2}));
    covered += std::abs(stats.PointsPerHand()) <= stats.Ci95();
  }
  // 380 are expected, give or take three standard deviations.
  EXPECT_NEAR(covered, 380, 13);
}

}  // namespace
}  // namespace zimo
