#include "agents/planner/planner.h"

#include <string>
#include <string_view>
#include <utility>

#include "agents/greedy.h"
#include "agents/roster.h"
#include "env/notation.h"
#include "env/query/position.h"
#include "env/query/snapshot.h"
#include "env/table/table.h"
#include "eval/arena.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/hands.h"
#include "tests/support/must.h"
#include "tests/support/play.h"
#include "tests/support/rooms.h"
#include "tests/support/script.h"

namespace zimo {
namespace {

template <typename Player = PlannerAgent>
std::string Choice(const Table& table) {
  Random random;
  return ActionText(Player().Decide(table.view(), random));
}

Table Dealt(const Room& room, const WallPlan& plan) {
  return {room, BuildDeal(room, plan)};
}

TEST(PlannerTest, IsOnTheRoster) {
  const auto agent = Must(MakeAgent("planner", RoomOf("xian").rules()));
  EXPECT_NE(dynamic_cast<const PlannerAgent*>(agent.get()), nullptr);
}

TEST(PlannerTest, TakesACostlyWin) {
  EXPECT_EQ(Choice(Dealt(RoomOf("ningdu"),
                         {.hands = {"1199m2288p33sEEC"}, .draws = "C"})),
            "win");
}

TEST(PlannerTest, KeepsTheWiderWait) {
  EXPECT_EQ(Choice(Dealt(RoomOf("ningdu"),
                         {.hands = {"123m789m123p99s45s"}, .draws = "7s"})),
            "discard 7s");
}

TEST(PlannerTest, ChoosesAShapeByTheRoomsValues) {
  // Without a 3s it is ready for a plain win. With both it has five pairs.
  const auto choice = [](int seven_pairs) {
    Rules rules = RoomOf("ningdu").rules();
    rules.kong_payments = {};
    rules.ladder.all_pungs = rules.ladder.lone_wait = rules.ladder.plain;
    rules.ladder.seven_pairs = rules.ladder.luxury_seven_pairs = seven_pairs;
    const Room room = Must(Room::Create(rules));
    return Choice(Dealt(room, {.hands = {"112233m78p334sEE"}, .draws = "5s"}));
  };
  EXPECT_EQ(choice(2), "discard 3s");
  EXPECT_THAT(choice(50), testing::AnyOf("discard 7p", "discard 8p",
                                         "discard 4s", "discard 5s"));
}

TEST(PlannerTest, DoesNotPungAwaySevenPairs) {
  Table table = Dealt(RoomOf("ningdu"), {.hands = {"E", "1122m4488p335sEE"}});
  PlayOne(table, "discard E");
  ASSERT_TRUE(table.legal().Has(ActionOf("pung E")));
  EXPECT_EQ(Choice(table), "pass");
}

TEST(PlannerTest, MakesAKongForItsPayment) {
  // The kong breaks a run, which sets the hand back.
  const Table table =
      Dealt(RoomOf("ningdu"), {.hands = {"111123m456p78sEC"}, .draws = "E"});
  EXPECT_EQ(Choice<GreedyAgent>(table), "discard C");
  EXPECT_EQ(Choice(table), "kong 1m");
}

TEST(PlannerTest, GivesUpAReadyHandForAPureSuit) {
  const Table table =
      Dealt(RoomOf("hefei"), {.hands = {"23445567788m55p"}, .draws = "4m"});
  EXPECT_EQ(Choice(table), "discard 5p");
}

TEST(PlannerTest, DeclinesACheapDiscardWhenMostDrawsWin) {
  Table table = Dealt(RoomOf("xian"), {.hands = {"P", "9s", "123456789m234pE"},
                                       .indicator = "E"});
  Play(table, "0: discard P");
  PlayOne(table, "discard 9s");
  ASSERT_TRUE(table.legal().Has(Action::Win()));
  EXPECT_EQ(Choice(table), "pass");
}

// Other seats play loosely, so that the planner meets odd positions too.
TEST(PlannerTest, PlaysLegallyFromWhatItSeesInEveryRoom) {
  const PlannerAgent planner;
  Random random(100);
  for (const Room* room : EveryRoom()) {
    Table table(*room, ShuffleDeal(*room, random));
    const int seat = random.Below(room->players());
    const auto style = static_cast<Style>(random.Below(kStyles));
    while (!table.done()) {
      if (table.seat_to_act() != seat) {
        table.Apply(ChooseAction(table.view(), style, random));
        continue;
      }
      const Action action = planner.Decide(table.view(), random);
      ASSERT_TRUE(table.legal().Has(action)) << ActionText(action);
      const Position position =
          Must(Position::From(*room, TakeSnapshot(table.view())));
      ASSERT_EQ(planner.Decide(position.view(), random), action);
      table.Apply(action);
    }
  }
}

PlayStats AgainstGreedy(std::string_view rules, int deals) {
  return Must(Evaluate(RoomOf(rules), PlannerAgent(), GreedyAgent(),
                       {.deals = deals, .seed = 100}));
}

TEST(PlannerTest, LeadsGreedyOnAFewWalls) {
  EXPECT_GT(AgainstGreedy("ningdu", 400).PointsPerHand(), 0);
  EXPECT_GT(AgainstGreedy("xian", 100).PointsPerHand(), 0);
}

// There a win is one of many, and a seat that keeps its void suit is fined.
TEST(PlannerTest, BeatsGreedyInBloodFlow) {
  const PlayStats stats = AgainstGreedy("xueliu", 200);
  EXPECT_GT(stats.PointsPerHand(), stats.Ci95());
}

TEST(PlannerStrengthTest, BeatsGreedyBeyondChance) {
  for (const auto& [rules, deals] : {std::pair{"ningdu", 800},
                                     {"ningdu:players=2", 1200},
                                     {"ningdu:players=3", 1000},
                                     {"xian", 1000},
                                     {"hefei", 4000}}) {
    const PlayStats stats = AgainstGreedy(rules, deals);
    EXPECT_GT(stats.PointsPerHand(), stats.Ci95()) << rules;
  }
}

}  // namespace
}  // namespace zimo
