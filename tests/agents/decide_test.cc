// The decide query, and through it the rules that `greedy` states.

#include <set>
#include <string>

#include "base/json.h"
#include "serve/decide_service.h"
#include "tests/agents/bots.h"
#include "tests/agents/service_of.h"
#include "tests/support/results.h"

namespace zimo {
namespace {

StatusOr<Json> Ask(const std::string& agent, std::string_view fields) {
  return Must(ServiceOf(agent))->Answer(RequestWith(fields));
}

std::string AnswerOf(const std::string& agent, std::string_view fields) {
  return Must(Ask(agent, fields))["action"];
}

std::string Greedy(const std::string& fields) {
  return AnswerOf("greedy", fields);
}

TEST(GreedyTest, WinsWhenItCan) {
  EXPECT_EQ(Greedy(R"("hand": "1111m 23m 789p 55s 678s")"), "win");
}

TEST(GreedyTest, DiscardsForShantenThenUnseenTilesThenTheHighest) {
  EXPECT_EQ(Greedy(R"("hand": "1m 123p 456p 789p 55s 67s")"), "discard 1m");
  // Keeping 45m waits on eight tiles, and keeping 24m on four.
  EXPECT_EQ(Greedy(R"("hand": "245m 123p 456p 789p EE")"), "discard 2m");
  EXPECT_EQ(Greedy(R"("hand": "123m 123p 456p 789p S C")"), "discard C");
  // A wait on S is the worse one once another has been seen.
  EXPECT_EQ(Greedy(R"("hand": "123m 123p 456p 789p S C",
                      "seats": [{"discards": "S"}, {}, {}, {}])"),
            "discard S");
}

TEST(GreedyTest, CallsOnlyWhenThatIsStrictlyBetter) {
  EXPECT_EQ(Greedy(Offering("E") + R"("hand": "123m 456m 78p 55s EE C")"),
            "pung E");
  // Ready on eight tiles, which a pung would turn into a wait on three.
  EXPECT_EQ(Greedy(Offering("E") + R"("hand": "123m 456m 123p 78p EE")"),
            "pass");
}

TEST(GreedyTest, MakesAKongUnlessThatRaisesItsShanten) {
  EXPECT_EQ(Greedy(R"("hand": "123m 456m 78p 55s EEEE")"), "kong E");
  EXPECT_EQ(Greedy(R"("hand": "1111m 23m 789p 55s 67s C")"), "discard C");
}

TEST(DecideTest, AnswersWithTheIdAndEveryLegalActionInOrder) {
  const Json answer = Must(Ask("pretrained", R"("id": [7])"));
  EXPECT_EQ(answer["id"][0], 7);
  EXPECT_EQ(answer["rules_disagree"], false);
  EXPECT_EQ(answer["action"], answer["ranked"][0]["action"]);
  ASSERT_EQ(answer["ranked"].size(), 13);
  double total = 0;
  double previous = 1;
  for (const Json& ranked : answer["ranked"]) {
    EXPECT_LE(ranked["probability"].get<double>(), previous);
    total += previous = ranked["probability"];
  }
  EXPECT_NEAR(total, 1, 1e-5);
}

TEST(DecideTest, TheHostsListHasTheLastWord) {
  const Json answer =
      Must(Ask("pretrained", R"("legal": ["discard 1m", "discard 9p"])"));
  EXPECT_TRUE(answer["action"] == "discard 1m" ||
              answer["action"] == "discard 9p");
  EXPECT_EQ(answer["ranked"].size(), 2);
  EXPECT_EQ(answer["rules_disagree"], true);
  EXPECT_EQ(answer["legal_by_rules"].size(), 13);
  // Even a list that makes no sense.
  EXPECT_EQ(AnswerOf("pretrained", R"("legal": ["pung C"])"), "pung C");
}

TEST(DecideTest, TakesAWinOrAChowThatOnlyTheHostAllows) {
  EXPECT_EQ(AnswerOf("pretrained", R"("legal": ["discard E", "win"])"), "win");
  EXPECT_EQ(Greedy(Offering("9p") + R"("hand": "123m 456m 78p 55s 67s C",
                                       "legal": ["chow 7p", "pass"])"),
            "chow 7p");
}

TEST(DecideTest, APassAfterADrawMeansGoingOnToDiscard) {
  EXPECT_EQ(Greedy(R"("hand": "123m 456m 78p 55s EEEE",
                      "legal": ["kong E", "pass"])"),
            "kong E");
  EXPECT_EQ(Greedy(R"("hand": "1111m 23m 789p 55s 67s C",
                      "legal": ["kong 1m", "pass"])"),
            "pass");
  EXPECT_EQ(Greedy(R"("legal": ["discard 1m", "pass"])"), "discard 1m");
}

TEST(DecideTest, OnlyTheSeedVariesAWeakLevel) {
  std::set<std::string> actions;
  for (int seed = 0; seed < 20; ++seed) {
    const std::string fields =
        Cat(R"("hand": "147m 258p 369s ESWCF", "seed": )", seed);
    const std::string action = AnswerOf("greedy@1", fields);
    EXPECT_EQ(AnswerOf("greedy", fields + R"(, "level": 1)"), action);
    actions.insert(action);
  }
  EXPECT_GT(actions.size(), 3);
}

TEST(DecideTest, BadRequestsAndNamesAreRefused) {
  EXPECT_TRUE(Refused(Ask("greedy", R"("level": 6)"), "level"));
  EXPECT_TRUE(Refused(Ask("greedy", R"("seed": "x")"), "seed"));
  EXPECT_TRUE(Refused(Ask("greedy", R"("rules": null)"), "rules"));
  EXPECT_TRUE(Refused(Ask("greedy", R"("legal": "win")"), "legal"));
  EXPECT_TRUE(
      Refused(Ask("pretrained", R"("rules": {"preset": "ningdu", "players": 2,
                                     "tiles": "123456789m E S W N C F P"})"),
              "has not learnt suits=1"));
  EXPECT_TRUE(Refused(ServiceOf("greedy@0"), "from 1 to 5"));
  EXPECT_TRUE(Refused(ServiceOf("gredy@3"), "no agent or file"));
}

}  // namespace
}  // namespace zimo
