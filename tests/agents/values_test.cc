// What the shipped bots expect of their actions, and how they play in rare
// positions and in rooms with other stakes.

#include <string>
#include <string_view>

#include "agents/bot/bot.h"
#include "base/json.h"
#include "env/query/position.h"
#include "env/query/snapshot.h"
#include "env/rules/rule_fields.h"
#include "env/scoring/scorer.h"
#include "eval/sdk/positions.h"
#include "serve/decide_service.h"
#include "tests/agents/bots.h"
#include "tests/agents/service_of.h"
#include "tests/support/play.h"
#include "tests/support/results.h"

namespace zimo {
namespace {

Json ValuedAnswer(const std::string& agent, std::string_view fields) {
  return Must(Must(ServiceOf(agent))->Answer(RequestWith(fields)));
}

TEST(ValuesTest, PlainWinsInPlayAreWorthWhatTheyPay) {
  const Bot bot = Must(Bot::Create(ShippedFile("ningdu")));
  int wins = 0;
  VisitPositions(RoomOf("ningdu"), 20000, [&](const SeatView& view) {
    if (!view.legal().Has(Action::Win()) || view.offered() ||
        ScoreWin(view.room(), view.PendingWin()).value != 2) {
      return;
    }
    Ranking ranking = CertainRanking(Action::Win(), {});
    bot.AddPoints(view, ranking);
    ++wins;
    EXPECT_EQ(ranking[0].points, 6);
  });
  EXPECT_GT(wins, 100);
}

TEST(ValuesTest, AreTheSameWhenAskedForWithTheRanking) {
  const Bot bot = Must(Bot::Create(ShippedFile("xian")));
  Random random;
  VisitPositions(RoomOf("xian"), 200, [&](const SeatView& view) {
    Ranking apart = bot.Rank(view, random);
    bot.AddPoints(view, apart);
    const Ranking together = bot.RankWithPoints(view, random);
    ASSERT_EQ(together.size(), apart.size());
    for (int i = 0; i < apart.size(); ++i) {
      EXPECT_EQ(together[i].action, apart[i].action);
      EXPECT_EQ(together[i].probability, apart[i].probability);
      EXPECT_EQ(together[i].points, apart[i].points);
    }
  });
}

TEST(ValuesTest, FollowTheBasePoints) {
  const std::string win = R"("hand": "123m 456m 789p 55s 678s", "drawn": "8s")";
  const Json best = ValuedAnswer("pretrained", win)["ranked"][0];
  EXPECT_EQ(best["action"], "win");
  const Json dearer =
      ValuedAnswer("pretrained", win + R"(, "rules": "ningdu:base_points=10")");
  EXPECT_NEAR(dearer["ranked"][0]["points"], 10 * best["points"].get<double>(),
              0.01);
}

TEST(ValuesTest, EveryLevelHasThemAndAScriptedAgentHasNone) {
  const Json careless = ValuedAnswer("pretrained", R"("level": 1)");
  for (const Json& entry : careless["ranked"]) {
    EXPECT_TRUE(entry.contains("points"));
  }
  EXPECT_FALSE(ValuedAnswer("greedy", "")["ranked"][0].contains("points"));
}

TEST(ValuesTest, SurviveTheBotFileAndAreChecked) {
  BotFile file = ShippedFile("xian");
  ASSERT_TRUE(file.values.has_value());
  EXPECT_TRUE(Must(ParseBotFile(SerializeBotFile(file))).values == file.values);
  file.values = Network{file.network.graph, {}};
  EXPECT_NE(
      ParseBotFile(SerializeBotFile(file)).status().message().find("values"),
      std::string::npos);
}

// The same game, with every score value times 50.
Rules TimesFifty(Rules rules) {
  for (const RuleField& field : FieldsOf(rules)) {
    const std::string path = field.Path();
    const bool is_value =
        path.starts_with("ladder.") || path.starts_with("zui.") ||
        path.starts_with("kong_payments.") || path == "follow_payment";
    if (!is_value || path.ends_with("multiplier")) continue;
    const Status set = field.Set(Cat(50 * std::stoi(field.Text())));
    EXPECT_TRUE(set.ok()) << set.message();
  }
  return rules;
}

void ExpectTheSamePlayAtFiftyTimesTheValues(const BotFile& file) {
  const Bot bot = Must(Bot::Create(file));
  const Room dear = Must(Room::Create(TimesFifty(RoomOf("ningdu").rules())));
  Random unused;
  VisitPositions(RoomOf("ningdu"), 3000, [&](const SeatView& view) {
    const Position same = Must(Position::From(dear, TakeSnapshot(view)));
    Ranking usual = bot.Rank(view, unused);
    Ranking scaled = bot.Rank(same.view(), unused);
    ASSERT_EQ(scaled[0].action, usual[0].action);
    bot.AddPoints(view, usual);
    bot.AddPoints(same.view(), scaled);
    ASSERT_NEAR(scaled[0].points.value_or(0), 50 * usual[0].points.value_or(1),
                0.01);
  });
}

TEST(ValuesTest, ARoomWithEveryValueTimesFiftyIsPlayedTheSame) {
  ExpectTheSamePlayAtFiftyTimesTheValues(ShippedFile("ningdu"));
}

TEST(ValuesTest, SoItIsByABotOnFeatures) {
  ExpectTheSamePlayAtFiftyTimesTheValues(
      Must(ReadBotFile("tests/compatibility/shipped_2/ningdu.zimo")));
}

TEST(RarePositionsTest, TakesADealtWinOverAKong) {
  EXPECT_EQ(
      ValuedAnswer("pretrained",
                   R"("seat": 0, "tiles_left": 83, "seats": [{}, {}, {}, {}],
      "hand": "222555m66667777m", "drawn": "6m")")["action"],
      "win");
}

// All four 8s are in sight, so no seat can be waiting on the 9s.
TEST(RarePositionsTest, MakesALastKongThatNobodyCanRob) {
  EXPECT_EQ(ValuedAnswer("pretrained", R"("seat": 0, "tiles_left": 1,
      "hand": "345m3478999s", "offer": {"seat": 1, "tile": "9s"}, "seats": [
      {"melds": ["kong 1s"], "discards": "S5s7pN2pP9p5p3m4s7sFE5p8s8m1m6s3sN"},
      {"discards": "1pNFPC8s8p9p4p7m7m5s6pF5s7mE1m1m9s"},
      {"melds": ["pung 6m", "kong 3p", "pung 5m", "pung 4p"],
       "discards": "9m5sS2pS8s9m3m4s9m9p9p8p1p3s3sF2m1p5p2m2p"},
      {"discards": "7p6pS2p1p4sC7p7mNC2mE6p6sCE9m1m"}])")["action"],
            "kong 9s");
}

}  // namespace
}  // namespace zimo
