// The flow of a hand and its payments, one rule a test.

#include "env/table/table.h"

#include <string>
#include <string_view>

#include "gtest/gtest.h"
#include "tests/env/table/scripted_hands.h"
#include "tests/support/hands.h"
#include "tests/support/rooms.h"
#include "tests/support/script.h"

namespace zimo {
namespace {

constexpr std::string_view kWaitsOn5s = "123456789m 11p 46s";
constexpr std::string_view kAlsoWaitsOn5s = "123456789p 22m 46s";
constexpr std::string_view kAlsoWaitsOn8s = "123456p 99p 234m 67s";

Table Dealt(std::string_view rules, const WallPlan& plan) {
  return {RoomOf(rules), BuildDeal(RoomOf(rules), plan)};
}

std::string Turn(const Table& table) {
  return Cat(table.seat_to_act(), ": ", ActionsText(table.legal()));
}

std::string Next(const Table& table) {
  if (!table.done()) return "unfinished";
  const Dealership next = table.outcome().next;
  return Cat("seat ", next.dealer, ", streak ", next.streak);
}

TEST(NingduTest, EachOtherSeatPaysASelfDrawAndTheWinnerDeals) {
  const WallPlan plan = {.hands = {"", kWaitsOnEast}, .draws = "9s E"};
  const Table table = After("ningdu", plan, "0: discard 9s, 1: win");
  EXPECT_EQ(table.scores(), (Scores{-2, 6, -2, -2}));
  EXPECT_EQ(Next(table), "seat 1, streak 1");
  EXPECT_EQ(After("ningdu:players=3", plan, "0: discard 9s, 1: win").scores(),
            (Scores{-2, 4, -2, 0}));
}

TEST(NingduTest, ADiscardCanBeNeitherChowedNorWonOn) {
  Table table = Dealt(
      "ningdu", {.hands = {"5s", kWaitsOn5s, "5s", "5s"}, .from_end = "5s"});
  PlayOne(table, "discard 5s");
  EXPECT_FALSE(table.view().offered());
}

TEST(NingduTest, BonusTilesMultiplyByOnePlusHitsAndAreNeverDrawn) {
  const WallPlan plan = {
      .hands = {"", kWaitsOnEast}, .draws = "9s E", .bonus = "2m 6s F 5p"};
  constexpr std::string_view kScript = "0: discard 9s, 1: win";
  EXPECT_EQ(After("ningdu:bonus_tiles=4", plan, kScript).scores()[0], -8);
  EXPECT_EQ(After("ningdu:bonus_tiles=4,bonus_mode=dealer", plan, kScript)
                .scores()[0],
            -4);
  EXPECT_EQ(Dealt("ningdu:bonus_tiles=4", plan).undrawn().size(), 79);
}

TEST(NingduTest, TheLastTileRaisesAWinBeforeBonusTilesMultiplyIt) {
  // With two tiles set aside, the last draw is seat 1's.
  Table table =
      Dealt("ningdu:last_tile=true,raised=true,bonus_tiles=2",
            {.hands = {"", kWaitsOnEast}, .from_end = "E", .bonus = "2s 3s"});
  Drift(table, 0);
  Play(table, "1: win");
  EXPECT_EQ(table.scores(), (Scores{-12, 36, -12, -12}));
}

TEST(NingduTest, KongsArePaidAtOnceAndKeptInADrawnHand) {
  EXPECT_EQ(
      After("ningdu", {.hands = {"5s", "555s"}}, "0: discard 5s, 1: kong 5s")
          .scores(),
      (Scores{-3, 3, 0, 0}));
  Table table =
      After("ningdu", {.hands = {"5555s"}, .from_end = "N"}, "0: kong 5s");
  EXPECT_EQ(table.view().own().drawn, TileOf("N"));
  Drift(table);
  EXPECT_EQ(table.scores(), (Scores{6, -2, -2, -2}));
  EXPECT_EQ(Next(table), "seat 2, streak 1");  // The last to draw.
}

Table AboutToAddToAPung() {
  Table table = After("ningdu",
                      {.hands = {"5s", "55s N", kWaitsOn5s, kAlsoWaitsOn5s},
                       .draws = "W 1s 2s 9s 5s"},
                      "0: discard 5s, 1: pung 5s, 1: discard N");
  Drift(table, 79);
  return table;
}

TEST(NingduTest, AnAddedKongThatNobodyRobsIsPaidByAll) {
  Table table = AboutToAddToAPung();
  Play(table, "1: kong 5s");
  EXPECT_EQ(table.scores(), (Scores{-1, 3, -1, -1}));
}

TEST(NingduTest, TheMakerPaysEachRobberAndDealsIfThereAreSeveral) {
  Table table = AboutToAddToAPung();
  Play(table, "1: kong 5s, 2: win, 3: win");
  EXPECT_EQ(table.scores(), (Scores{0, -24, 12, 12}));
  EXPECT_EQ(Next(table), "seat 1, streak 1");
}

TEST(NingduTest, ADirectKongCanBeRobbedButNotByTheDiscarder) {
  Table table = Dealt(
      "ningdu", {.hands = {kWaitsOn5s, "555s", kAlsoWaitsOn5s}, .draws = "5s"});
  PlayOne(table, "discard 5s");
  PlayOne(table, "kong 5s");
  EXPECT_EQ(Turn(table), "2: win, pass");
  PlayOne(table, "win");
  EXPECT_EQ(table.scores(), (Scores{0, -12, 12, 0}));
  EXPECT_EQ(Next(table), "seat 2, streak 1");
}

TEST(NingduTest, APassedPungIsBarredUntilTheSeatDraws) {
  Table barred =
      After("ningdu", {.hands = {"5s", "5s", "", "55s"}}, "0: discard 5s");
  PlayOne(barred, "discard 5s");
  EXPECT_FALSE(barred.view().offered());

  Table later =
      After("ningdu", {.hands = {"55s", "", "", "55s"}}, "0: discard 5s");
  Drift(later, 79);
  PlayOne(later, "discard 5s");
  EXPECT_EQ(Turn(later), "3: pung 5s, pass");
}

TEST(NingduTest, APungInPlaceOfAKongCanNeverBeAddedTo) {
  for (const std::string_view rules : {"ningdu", "xian"}) {
    Table table = After(rules, {.hands = {"5s", "555s N"}},
                        "0: discard 5s, 1: pung 5s, 1: discard N");
    Drift(table, 79);
    EXPECT_EQ(table.seat_to_act(), 1);
    EXPECT_EQ(table.legal().Has(ActionOf("kong 5s")), rules == "xian");
  }
}

TEST(NingduTest, TheLastFourTilesAllowKongsButNoPungs) {
  const auto offer_with = [](int left, std::string_view from_end) {
    Table table = Dealt("ningdu", {.hands = {"555s"}, .from_end = from_end});
    Drift(table, left);
    PlayOne(table, "discard 5s");
    return table.done() ? "nothing" : Turn(table);
  };
  EXPECT_EQ(offer_with(5, "12345m 5s"), "0: kong 5s, pung 5s, pass");
  EXPECT_EQ(offer_with(4, "1234m 5s"), "0: kong 5s, pass");
  EXPECT_EQ(offer_with(0, "5s"), "nothing");
}

constexpr std::string_view kAllFollow =
    "0: discard N, 1: discard N, 2: discard N, 3: discard N";

TEST(NingduTest, AFollowedDealerPaysEachSeatUnlessAMeldCameFirst) {
  const WallPlan plan = {.hands = {"N 5555s", "N", "N", "N"}};
  EXPECT_EQ(After("ningdu", plan, kAllFollow).scores(), (Scores{-3, 1, 1, 1}));
  EXPECT_EQ(After("ningdu", plan, Cat("0: kong 5s, ", kAllFollow)).scores(),
            (Scores{6, -2, -2, -2}));
}

TEST(XianTest, EachClaimantIsAskedInTurnAndTheStrongestClaimWins) {
  Table table =
      Dealt("xian", {.hands = {"8s", "79s 1111s 2222s EEE", "88s", kWaitsOn8s},
                     .indicator = "C"});
  PlayOne(table, "discard 8s");
  EXPECT_EQ(Turn(table), "1: chow 7s, pass");
  PlayOne(table, "chow 7s");
  EXPECT_EQ(Turn(table), "2: pung 8s, pass");
  PlayOne(table, "pung 8s");
  EXPECT_EQ(Turn(table), "3: win, pass");
  Table won = table;
  PlayOne(won, "win");
  EXPECT_TRUE(won.outcome().Won(3));
  PlayOne(table, "pass");
  EXPECT_EQ(table.seat_to_act(), 2);
  EXPECT_EQ(Join(table.view().melds(), ", ", MeldText), "pung 8s");
}

TEST(XianTest, OnlyTheFirstSeatWinsADiscardUnlessTheRoomPaysSeveral) {
  const WallPlan plan = {.hands = {"8s", kWaitsOn8s, "", kAlsoWaitsOn8s},
                         .indicator = "C"};
  constexpr std::string_view kScript = "0: discard 8s, 1: win, 3: win";
  EXPECT_EQ(After("xian", plan, kScript).scores(), (Scores{-32, 32, 0, 0}));
  EXPECT_EQ(After("xian:multiple_winners=true", plan, kScript).scores(),
            (Scores{-64, 32, 0, 32}));
}

TEST(XianTest, OnASelfDrawOnlyTheDealerPaysMoreAndTheDealMovesOn) {
  Table table = Dealt("xian:base_points=10", {.hands = {"", "", kWaitsOn8s},
                                              .draws = "E S W N E S 8s",
                                              .indicator = "C",
                                              .dealership = {0, 3}});
  Drift(table, 77);
  Play(table, "2: win");
  EXPECT_EQ(table.scores(), (Scores{-420, -150, 720, -150}));
  EXPECT_EQ(Next(table), "seat 1, streak 1");
}

TEST(XianTest, TheDealerStaysAfterAWinOrADrawnHand) {
  const WallPlan plan = {.hands = {"", "", kWaitsOn8s},
                         .draws = "8s",
                         .indicator = "C",
                         .dealership = {2, 2}};
  const Table heavenly = After("xian", plan, "2: win");
  EXPECT_EQ(heavenly.scores()[0], -(2 * 215 + 8));
  EXPECT_EQ(Next(heavenly), "seat 2, streak 3");
  Table drawn = Dealt("xian", plan);
  Drift(drawn);
  EXPECT_EQ(Next(drawn), "seat 2, streak 3");
}

TEST(XianTest, AFollowedDealerPaysNothingButLosesTheDeal) {
  Table table = After("xian", {.hands = {"N", "N", "N", "N"}}, kAllFollow);
  EXPECT_EQ(table.scores(), Scores{});
  Drift(table);
  EXPECT_EQ(Next(table), "seat 1, streak 1");
}

TEST(XianTest, AnyMeldCancelsEarthly) {
  const WallPlan plan = {
      .hands = {"1111s", kWaitsOn8s}, .draws = "N 8s", .indicator = "C"};
  EXPECT_EQ(After("xian", plan, "0: discard N, 1: win").scores()[2], -165);
  EXPECT_EQ(After("xian", plan, "0: kong 1s, 0: discard N, 1: win")
                .WinOf(1)
                .way.earthly,
            false);
}

TEST(XianTest, TheFaceUpIndicatorCanBeDrawnAndCountsAsAReplacement) {
  Table table = Dealt("xian", {.indicator = "C", .jing_roll = 3});
  Drift(table, 5);
  EXPECT_FALSE(table.public_state().indicator_taken);
  Drift(table, 4);
  EXPECT_EQ(table.view().own().drawn, TileOf("C"));
  EXPECT_TRUE(table.view().PendingWin().way.replacement);
  EXPECT_TRUE(table.public_state().indicator_taken);
}

TEST(XianTest, JingPointsAreCollectedFromEverySeatWithNoDealerDoubling) {
  const Table table = After(
      "xian", {.hands = {"8s", kWaitsOn8s, "C C F", "F"}, .indicator = "C"},
      "0: discard 8s, 1: win");
  EXPECT_EQ(table.scores(), (Scores{-32 - 11, 32 - 11, 30 - 1, 3 - 10}));
}

TEST(XianTest, ADiscardedJingCountsForItsOwnerUnlessItIsWonOn) {
  const Table table = After(
      "xian",
      {.hands = {"9s", kWaitsOn8s, "8s"}, .draws = "E S W", .indicator = "8s"},
      "0: discard 9s, 1: discard S, 2: discard 8s, 1: win");
  EXPECT_EQ(table.scores(), (Scores{3 - 2, 15 + 6 - 1, -15 - 3, -3}));
}

TEST(XianTest, LowerJingIsPaidOnTheDealtHandsAndIsNotWild) {
  const Table table = Dealt(
      "xian:lower_jing=true",
      {.hands = {"S"}, .draws = "E", .indicator = "C", .lower_indicator = "E"});
  EXPECT_EQ(table.scores(), (Scores{18, -6, -6, -6}));
  EXPECT_EQ(table.public_state().wild_kinds, KindsOf("C F"));
}

TEST(HefeiTest, SeaTilesAreDrawnWithoutDiscardsAndAWinMayBeDeclined) {
  Table table = Dealt("hefei", {.hands = {"", "234567m 88m 234p 67s"},
                                .from_end = "2s 2s 8s 2s"});
  Drift(table, 3);
  EXPECT_EQ(Turn(table), "1: win, pass");
  EXPECT_EQ(table.public_state().face_up.size(), 28);
  Table declined = table;
  PlayOne(declined, "pass");
  EXPECT_EQ(Next(declined), "seat 0, streak 2");
  PlayOne(table, "win");
  EXPECT_EQ(table.scores(), (Scores{-34, 94, -30, -30}));
}

TEST(HefeiTest, NoKongIsMadeIntoTheSeaZone) {
  Table table = Dealt("hefei", {.hands = {"", "", "5555s", "6666s"}});
  Drift(table, 5);
  EXPECT_TRUE(table.legal().Has(ActionOf("kong 5s")));
  Drift(table, 4);
  EXPECT_EQ(table.seat_to_act(), 3);
  EXPECT_FALSE(table.legal().Has(ActionOf("kong 6s")));
}

}  // namespace
}  // namespace zimo
