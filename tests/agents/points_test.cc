// That the points which a bot shows are true, and agree with its choices.

#include "agents/bot/points.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "agents/bot/bot.h"
#include "env/notation.h"
#include "env/rules/presets.h"
#include "env/view/win_points.h"
#include "eval/point_checks.h"
#include "eval/sdk/positions.h"
#include "tests/agents/bots.h"
#include "tests/agents/service_of.h"
#include "tests/support/effort.h"
#include "tests/support/results.h"

namespace zimo {
namespace {

Ranking RankingOf(const std::vector<RankedAction>& actions) {
  Ranking ranking;
  for (const RankedAction& ranked : actions) ranking.push_back(ranked);
  return ranking;
}

std::vector<float> PointsIn(const Ranking& ranking) {
  std::vector<float> points;
  for (const RankedAction& ranked : ranking) {
    points.push_back(ranked.points.value_or(NAN));
  }
  return points;
}

TEST(ReconcilePointsTest, NoEstimateIsAboveTheFavourites) {
  Ranking ranking = RankingOf({{Action::Discard(0), 0.4F, 5},
                               {Action::Discard(1), 0.3F, 6},
                               {Action::Discard(2), 0.2F, 1},
                               {Action::Discard(3), 0.1F, 3},
                               {Action::Discard(4), 0, -2}});
  ReconcilePoints(/*win_is_priced=*/false, ranking);
  EXPECT_EQ(PointsIn(ranking), (std::vector<float>{5, 5, 1, 3, -2}));
}

TEST(ReconcilePointsTest, OnlyAPricedWinOverrulesThePolicy) {
  const auto reconciled = [](bool priced, float win) {
    Ranking ranking =
        RankingOf({{Action::Pass(), 0.9F, 80}, {Action::Win(), 0.1F, win}});
    ReconcilePoints(priced, ranking);
    return ranking;
  };
  EXPECT_EQ(reconciled(true, 114)[0].action, Action::Win());
  EXPECT_EQ(reconciled(true, 114)[0].probability, 1);
  EXPECT_EQ(PointsIn(reconciled(true, 114)), (std::vector<float>{114, 80}));
  EXPECT_EQ(reconciled(true, 60)[0].action, Action::Pass());
  EXPECT_EQ(PointsIn(reconciled(true, 60)), (std::vector<float>{80, 60}));
  EXPECT_EQ(reconciled(false, 114)[0].action, Action::Pass());
  EXPECT_EQ(PointsIn(reconciled(false, 114)), (std::vector<float>{80, 80}));
}

Json RankedBy(const std::string& agent, std::string_view request) {
  return Must(
      Must(ServiceOf(agent))->Answer(Must(ParseJson(request))))["ranked"];
}

double PointsOfWin(const Json& ranked) {
  for (const Json& entry : ranked) {
    if (entry["action"] == "win") return entry["points"];
  }
  return NAN;
}

TEST(PointsTest, AWinShowsWhatItPaysWhicheverBotIsAsked) {
  for (const char* agent : {"pretrained", "general", "pretrained@1"}) {
    const Json ranked = RankedBy(agent, R"({"rules": "sichuan", "seat": 1,
        "dealer": 3, "tiles_left": 31, "hand": "333s 444s 666s 7s",
        "offer": {"seat": 2, "tile": "7s"}, "seats": [
        {"discards": "888742p", "void": "p"},
        {"melds": ["pung 9s"], "discards": "9867p 3m 4p 6m", "void": "p"},
        {"discards": "857887s", "void": "s"},
        {"discards": "5225s 9p 8s", "void": "s"}]})");
    EXPECT_EQ(PointsOfWin(ranked), 8) << agent;
  }
}

TEST(PointsTest, AHugeWinIsTakenAndCountsItsJing) {
  const Json ranked = RankedBy("pretrained", R"({"rules": "xian", "seat": 0,
      "tiles_left": 71, "hand": "444555s 44445555m", "drawn": "4s",
      "indicator": "4s", "seats": [{"discards": "C W N"},
      {"discards": "6p 2m 7s"}, {"discards": "2s 9p 1p"},
      {"discards": "8s 3m 1p"}]})");
  EXPECT_NEAR(PointsOfWin(ranked), 2350, 50);
  EXPECT_EQ(ranked[0]["action"], "win");
}

// As in files from before bots played for their points.
TEST(PointsTest, AStoredBotKeepsItsMovesThoughItsWinsAreCorrected) {
  BotFile file = ShippedFile("sichuan");
  file.plays_for_points = false;
  const Bot stored =
      Must(Bot::Create(Must(ParseBotFile(SerializeBotFile(file)))));
  file.values.reset();
  const Bot policy = Must(Bot::Create(file));
  Random random;
  int wins = 0;
  int behind = 0;
  VisitPositions(RoomOf("sichuan"), 3000, [&](const SeatView& view) {
    const Ranking ranking = stored.RankWithPoints(view, random);
    ASSERT_EQ(ranking[0].action, policy.Decide(view, random));
    behind += std::ranges::max(PointsIn(ranking)) > ranking[0].points;
    if (!view.legal().Has(Action::Win())) return;
    ++wins;
    EXPECT_EQ(std::ranges::find(ranking, Action::Win(), &RankedAction::action)
                  ->points,
              PointsForWin(view));
  });
  EXPECT_GT(wins, 20);
  EXPECT_GT(behind, 0);
}

TEST(PointsTest, EachPresetsBotPutsItsDearestChoiceFirstAndForetellsResults) {
  for (const Preset& preset : Presets()) {
    SCOPED_TRACE(preset.name);
    const Room& room = RoomOf(preset.name);
    const Bot bot = Must(Bot::Create(ShippedFile(preset.name)));
    const PointsCheck check =
        Must(CheckPoints(room, bot, WithEffort(3000), /*seed=*/1));
    EXPECT_EQ(check.first_choice_behind, 0);
    EXPECT_NEAR(check.results.value, 1, 0.1 + 2 * check.results.ci95);
    EXPECT_NEAR(check.gaps.value, 1, 0.2 + 2 * check.gaps.ci95);
  }
}

TEST(PointsTest, AnalysisForetellsResults) {
  const Bot bot = Must(Bot::Create(ShippedFile("shaanxi")));
  // With hands dealt evenly the error is over 1.2.
  const RunningMean error = Must(AnalysisError(
      RoomOf("shaanxi"), bot, WithEffort(600), /*playouts=*/2, /*seed=*/1));
  EXPECT_NEAR(error.mean(), 0, 3.5 * error.StandardError());
}

}  // namespace
}  // namespace zimo
