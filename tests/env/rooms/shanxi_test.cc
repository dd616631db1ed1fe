// The worked examples of the Mahjong International League's Shanxi book, and
// then its other rules. Seat 0 deals.

#include <string_view>
#include <vector>

#include "env/table/table.h"
#include "gtest/gtest.h"
#include "tests/env/table/scripted_hands.h"
#include "tests/support/hands.h"
#include "tests/support/rooms.h"
#include "tests/support/script.h"

namespace zimo {
namespace {

constexpr std::string_view kWaitsOn7p = "123m 456m 789s 22s 89p";
constexpr std::string_view kWaitsOn6m9m = "111p 222p 333s 44s 78m";

Scores Shanxi(const WallPlan& plan, std::string_view script) {
  const Table table = After("shanxi", plan, script);
  EXPECT_TRUE(table.done());
  return table.scores();
}

TEST(ShanxiBookTest, TheDealerWinsFromASeatThatHasDeclared) {
  EXPECT_EQ(
      Shanxi({.hands = {kWaitsOn7p, kWaitsOn6m9m}, .draws = "E S W N C 7p"},
             "0: ready, 0: discard E, 1: ready, 1: discard S, 2: discard W, 3: "
             "discard N, "
             "0: discard C, 1: discard 7p, 0: win"),
      (Scores{36, -12, -12, -12}));
}

TEST(ShanxiBookTest, AnUndeclaredFeederPaysTheDealersWinAndEveryKongButItsOwn) {
  EXPECT_EQ(
      Shanxi(
          {.hands = {"33m 456s 789s 22s 89p E", "2222m 3m 9m 7p", "999m"},
           .draws = "N W W S 3m S",
           .from_end = "P F C"},
          "0: discard N, 1: kong 2m, 1: discard 3m, 0: pung 3m, 0: ready, 0: "
          "discard E, "
          "1: discard 9m, 2: kong 9m, 2: discard F, 3: discard S, 0: kong 3m, "
          "0: discard C, 1: discard 7p, 0: win"),
      (Scores{45, -72, 27, 0}));
}

TEST(ShanxiBookTest, ADealerThatHasDeclaredFeedsAnotherSeat) {
  EXPECT_EQ(Shanxi({.hands = {kWaitsOn6m9m, kWaitsOn7p}, .draws = "E S W N 7p"},
                   "0: ready, 0: discard E, 1: ready, 1: discard S, 2: discard "
                   "W, 3: discard N, "
                   "0: discard 7p, 1: win"),
            (Scores{-12, 26, -7, -7}));
}

TEST(ShanxiBookTest, AnUndeclaredDealerPaysForAWinWithAConcealedKong) {
  EXPECT_EQ(Shanxi({.hands = {"", "333m 456m 789s 22s 89p"},
                    .draws = "E 3m W N 7p",
                    .from_end = "S"},
                   "0: discard E, 1: kong 3m, 1: ready, 1: discard S, 2: "
                   "discard W, 3: discard N, "
                   "0: discard 7p, 1: win"),
            (Scores{-44, 44, 0, 0}));
}

TEST(ShanxiBookTest, TheDealerPaysNoMoreWhenTwoOthersMeet) {
  EXPECT_EQ(Shanxi({.hands = {"", kWaitsOn7p, kWaitsOn6m9m},
                    .draws = "E S W N C F 7p"},
                   "0: discard E, 1: ready, 1: discard S, 2: ready, 2: discard "
                   "W, 3: discard N, "
                   "0: discard C, 1: discard F, 2: discard 7p, 1: win"),
            (Scores{-7, 21, -7, -7}));
}

TEST(ShanxiBookTest, AnUndeclaredFeederPaysForAThirdSeatsKong) {
  EXPECT_EQ(Shanxi({.hands = {"333m", "456m 456s 789s 22s 89p"},
                    .draws = "E 3m S 7p",
                    .from_end = "W"},
                   "0: discard E, 1: discard 3m, 0: kong 3m, 0: discard W, 1: "
                   "ready, 1: discard S, "
                   "2: discard 7p, 1: win"),
            (Scores{9, 21, -30, 0}));
}

TEST(ShanxiBookTest, ASelfDrawDoublesEveryShare) {
  EXPECT_EQ(
      Shanxi(
          {.hands = {"", kWaitsOn7p}, .draws = "E S W N C 7p"},
          "0: discard E, 1: ready, 1: discard S, 2: discard W, 3: discard N, "
          "0: discard C, 1: win"),
      (Scores{-24, 52, -14, -14}));
  EXPECT_EQ(Shanxi({.hands = {kWaitsOn7p}, .draws = "E S W N 7p"},
                   "0: ready, 0: discard E, 1: discard S, 2: discard W, 3: "
                   "discard N, 0: win"),
            (Scores{72, -24, -24, -24}));
}

TEST(ShanxiBookTest, AKongAddedLongAfterItsPungIsPaid) {
  // The kong is 7 from each seat, and the self-draw 14, or 24 from the dealer.
  EXPECT_EQ(Shanxi({.hands = {"7m", "777m 8m 123s 456s 22p 8p"},
                    .draws = "E W N C 9p S F P 7p",
                    .from_end = "E"},
                   "0: discard 7m, 1: pung 7m, 1: discard 8m, 2: discard W, 3: "
                   "discard N, 0: discard C, "
                   "1: kong 7m, 1: ready, 1: discard E, 2: discard S, 3: "
                   "discard F, 0: discard P, 1: win"),
            (Scores{-31, 73, -21, -21}));
}

TEST(ShanxiTest, ASeatDeclaresOnlyOnALiveWaitOfSixOrMore) {
  const auto may_declare = [](std::string_view hand) {
    return May(After("shanxi", {.hands = {hand}, .draws = "E"}, ""), "ready");
  };
  EXPECT_FALSE(may_declare("123m 456m 789s 22s 34p"));
  EXPECT_TRUE(may_declare("123m 456m 789s 22s 45p"));
  EXPECT_FALSE(May(
      After("shanxi",
            {.hands = {"7777p", kWaitsOn7p}, .draws = "E S", .from_end = "W"},
            "0: kong 7p, 0: discard W"),
      "ready"));
}

TEST(ShanxiTest, AWinNeedsTheCallAndAHighEnoughTile) {
  const auto unmet = [](std::string_view fields) {
    return Scored(R"("shanxi")",
                  Cat(R"("hand": "123m 456m 789s 22s 34p", )", fields))
        .value("unmet", "");
  };
  EXPECT_EQ(unmet(R"("tile": "5p", "how": ["self_draw"])"), "declared");
  EXPECT_EQ(
      unmet(R"("tile": "5p", "how": ["self_draw"], "declared": "in_play")"),
      "");
  EXPECT_EQ(
      unmet(R"("tile": "2p", "how": ["self_draw"], "declared": "in_play")"),
      "high_tile");
  EXPECT_EQ(unmet(R"("tile": "5p", "declared": "in_play")"), "high_tile");
}

TEST(ShanxiTest, TheCallsDiscardCannotBeClaimedAndFixesTheHand) {
  Table table =
      After("shanxi", {.hands = {kWaitsOn7p, "EE"}, .draws = "E S W N C"},
            "0: ready");
  EXPECT_EQ(ActionsText(table.legal()), "discard E");
  PlayOne(table, "discard E");
  EXPECT_FALSE(table.view().offered());
  EXPECT_EQ(table.public_state().face_up.size(), 0);
  Play(table, "1: discard S, 2: discard W, 3: discard N");
  EXPECT_EQ(ActionsText(table.legal()), "discard C");
}

TEST(ShanxiTest, SevenWholeStacksStayAndAKongPassesTheDealOn) {
  Table plain = After("shanxi", {}, "");
  EXPECT_EQ(plain.public_state().tiles_left, 136 - 14 - 53);
  Drift(plain);
  EXPECT_EQ(plain.outcome().next, (Dealership{0, 2}));

  Table kongs = After("shanxi", {.hands = {"1111m 2222m"}}, "0: kong 1m");
  EXPECT_EQ(kongs.public_state().tiles_left, 136 - 15 - 54);
  Play(kongs, "0: kong 2m");
  EXPECT_EQ(kongs.public_state().tiles_left, 136 - 14 - 55);
  Drift(kongs);
  EXPECT_EQ(kongs.scores(), Scores{});
  EXPECT_EQ(kongs.outcome().next, (Dealership{1, 1}));
}

}  // namespace
}  // namespace zimo
