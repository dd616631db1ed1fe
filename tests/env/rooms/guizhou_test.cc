// The worked examples of the Mahjong International League's Guizhou book, and
// then its other rules. Seat 0 deals.

#include <string>
#include <string_view>
#include <vector>

#include "env/query/position.h"
#include "env/query/snapshot_json.h"
#include "env/table/table.h"
#include "gtest/gtest.h"
#include "tests/env/table/scripted_hands.h"
#include "tests/support/hands.h"
#include "tests/support/rooms.h"
#include "tests/support/script.h"

namespace zimo {
namespace {

// What seat 1 collects from each seat for its own chickens and kongs.
Scores Collected(const WallPlan& plan, std::string_view script) {
  std::vector<Payment> log;
  EXPECT_TRUE(After("guizhou", plan, script, &log).done());
  Scores from = {};
  for (const Payment& payment : log) {
    if (payment.to == 1 && payment.reason != PaidFor::kWin &&
        !payment.working[0].name.starts_with("owed")) {
      from[payment.from] += payment.points;
    }
  }
  return from;
}

constexpr std::string_view kRoundToSeatOne =
    "2: discard 2p, 3: discard 2p, 0: discard 3p, ";

TEST(GuizhouBookTest, TheKindAfterTheTurnedTileIsAChicken) {
  const auto collected = [](std::string_view turned) {
    return Collected({.hands = {"", "123m 666m 789m 11p 45p"},
                      .draws = Cat("2p 6p ", turned)},
                     "0: discard 2p, 1: win");
  };
  EXPECT_EQ(collected("5m"), (Scores{3, 0, 3, 3}));
  EXPECT_EQ(collected("9p"), (Scores{2, 0, 2, 2}));
  EXPECT_EQ(collected("3s"), Scores{});
}

TEST(GuizhouTest, ABonusTileIsNotTheTurnedTile) {
  const auto scores = [](std::string_view bonus) {
    return After(
               R"({"preset": "guizhou", "turn_after_win": false, "bonus_tiles": 1, "bonus_kinds": "9s"})",
               {.hands = {"", "123m 666m 789m 11p 45p"},
                .draws = "2p 6p",
                .bonus = bonus},
               "0: discard 2p, 1: win")
        .scores();
  };
  EXPECT_GT(scores("5m")[1], 0);
  EXPECT_EQ(scores("5m"), scores("3s"));
}

TEST(GuizhouBookTest, APungOfTheFirstChickenCostsItsFeederFiveAndTheRestThree) {
  const auto collected = [](std::string_view turned) {
    return Collected({.hands = {"1s", "11s 123456789m 5p 9s"},
                      .draws = Cat("2p 2p 2p 3p 5p ", turned)},
                     Cat("0: discard 1s, 1: pung 1s, 1: discard 9s, ",
                         kRoundToSeatOne, "1: win"));
  };
  EXPECT_EQ(collected("3s"), (Scores{5, 0, 3, 3}));
  EXPECT_EQ(collected("9s"), (Scores{10, 0, 6, 6})) << "golden";
}

TEST(GuizhouBookTest, TheFirstChickenDiscardedIsThreeAndAGoldenOneDouble) {
  const auto collected = [](std::string_view last_draws) {
    return Collected(
        {.hands = {"", "123456789m 234s 5p"},
         .draws = Cat("2p 8p 2p 2p 3p 5p ", last_draws)},
        Cat("0: discard 2p, 1: discard 8p, ", kRoundToSeatOne, "1: win"));
  };
  EXPECT_EQ(collected("7s"), (Scores{3, 0, 3, 3}));
  EXPECT_EQ(collected("7p"), (Scores{6, 0, 6, 6}));
}

TEST(GuizhouBookTest, AChickenInTheHandIsOneAndAGoldenOneTwo) {
  const auto collected = [](std::string_view turned) {
    return Collected(
        {.hands = {"", "123456789m 123s 5p"}, .draws = Cat("2p 5p ", turned)},
        "0: discard 2p, 1: win");
  };
  EXPECT_EQ(collected("7s"), (Scores{1, 0, 1, 1}));
  EXPECT_EQ(collected("9s"), (Scores{2, 0, 2, 2}));
}

TEST(GuizhouBookTest, AConcealedKongOfChickensIsSevenFromEach) {
  EXPECT_EQ(Collected({.hands = {"", "111s 123456789m 5p"},
                       .draws = "2p 1s 3s",
                       .from_end = "5p"},
                      "0: discard 2p, 1: kong 1s, 1: win"),
            (Scores{7, 0, 7, 7}));
}

TEST(GuizhouBookTest,
     AnAddedKongOfChickensIsNineFromTheFeederAndSevenFromTheRest) {
  EXPECT_EQ(Collected({.hands = {"1s", "11s 123456789m 5p 9s"},
                       .draws = "2p 2p 2p 3p 1s 3s",
                       .from_end = "5p"},
                      Cat("0: discard 1s, 1: pung 1s, 1: discard 9s, ",
                          kRoundToSeatOne, "1: kong 1s, 1: win")),
            (Scores{9, 0, 7, 7}));
}

TEST(GuizhouBookTest,
     ADirectKongOfChickensIsNineFromTheFeederAndFourFromTheRest) {
  EXPECT_EQ(Collected({.hands = {"1s", "111s 123456789m 5p"},
                       .draws = "2p 3s",
                       .from_end = "5p"},
                      "0: discard 1s, 1: kong 1s, 1: win"),
            (Scores{9, 0, 4, 4}));
}

TEST(GuizhouBookTest, APureSuitAddsToAllPungsOrToALoneWait) {
  EXPECT_EQ(
      Scored(R"("guizhou")",
             R"("hand": "111m 333m 555m 77m 99m", "tile": "9m")")["value"],
      21);
  EXPECT_EQ(
      Scored(
          R"("guizhou")",
          R"("hand": "[111m] [333m] [555m] [777m] 9m", "tile": "9m")")["value"],
      26);
}

// Seat 1 has these tiles at the wall's end, once it has discarded `last`.
bool IsPaidAsReady(std::string_view hand, std::string_view melds,
                   std::string_view last) {
  const Room& room = RoomOf("guizhou");
  const Json json = Must(
      ParseJson(Cat(R"({"seat": 1, "tiles_left": 0, "hand": ")", hand, " ",
                    last, R"(", "drawn": ")", last,
                    R"(", "seats": [{}, {"melds": [)", melds, "]}, {}, {}]}")));
  const Position position = Must(PositionFromJson(room, json));
  Random random(1);
  Table table = Must(Table::FromPosition(position, {}, random));
  Play(table, Cat("1: discard ", last));
  EXPECT_TRUE(table.done() && table.outcome().drawn());
  return table.scores()[1] > 0;
}

TEST(GuizhouBookTest, AWaitCountsUnlessTheSeatHoldsAllFourConcealed) {
  EXPECT_TRUE(
      IsPaidAsReady("111p 9m", R"("pung 8m", "pung 9m", "pung 4p")", "1m"));
  EXPECT_FALSE(
      IsPaidAsReady("9999m", R"("pung 8m", "pung 1p", "pung 4p")", "1m"));
  EXPECT_FALSE(IsPaidAsReady("1111s 23s 4444s", R"("pung 9p")", "1m"));
  EXPECT_TRUE(
      IsPaidAsReady("345p 66p 35s", R"("pung 9p", "concealed_kong 4s")", "1m"));
}

TEST(GuizhouBookTest,
     ASeatMayPungAKindThatItHasJustDiscardedOnlyIfItIsAChicken) {
  for (const std::string tile : {"1s", "2s"}) {
    Table table = After(
        "guizhou", {.hands = {Cat(tile, tile, tile)}, .draws = "2p " + tile},
        "0: discard " + tile);
    PlayOne(table, "discard " + tile);
    EXPECT_EQ(table.seat_to_act() == 0 && May(table, "pung " + tile),
              tile == "1s");
  }
}

TEST(GuizhouTest, APlainHandNeedsAKongToWinOnADiscard) {
  EXPECT_EQ(Scored(R"("guizhou")",
                   R"("hand": "123456789m 234s 5p", "tile": "5p")")["unmet"],
            "permit");
  EXPECT_EQ(
      Scored(R"("guizhou")",
             R"("hand": "123456789m 5p", "melds": ["kong 2s"], "tile": "5p")")
          ["value"],
      3);
  EXPECT_EQ(
      Scored(
          R"("guizhou")",
          R"("hand": "123456789m 234s 5p", "tile": "5p", "how": ["after_kong"])")
          ["value"],
      4);
}

TEST(GuizhouTest, AKongThatWasHeldBackIsNotPaid) {
  EXPECT_EQ(Collected({.hands = {"", "222s 123456789m 9s"},
                       .draws = "2p 2s 2p 2p 3p 5p 3s",
                       .from_end = "5p"},
                      Cat("0: discard 2p, 1: discard 9s, ", kRoundToSeatOne,
                          "1: kong 2s, 1: win")),
            Scores{});
}

TEST(GuizhouTest, AHotDiscardMustBeTakenAndVoidsItsFeedersChickens) {
  std::vector<Payment> log;
  const Room& room = RoomOf("guizhou");
  Table table(
      room,
      BuildDeal(room, {.hands = {"1111s 123456789p", "123456789m 234s 5s"},
                       .draws = "9m 7s",
                       .from_end = "5s"}),
      &log);
  Play(table, "0: kong 1s");
  PlayOne(table, "discard 5s");
  EXPECT_EQ(ActionsText(table.legal()), "win");
  Play(table, "1: win");
  for (const Payment& payment : log) {
    EXPECT_TRUE(payment.to != 0 || payment.working[0].name.starts_with("owed"));
  }
}

TEST(GuizhouTest,
     ACallOnTheDealtTilesIsWorth26AndAPassedWinLeavesOnlySelfDraws) {
  const WallPlan plan = {.hands = {"5p", "123456789m 234s 5p"},
                         .draws = "2p 2p 5p 2p 3p 5p"};
  Table table =
      After("guizhou", plan, "1: ready, 0: discard 5p, 1: discard 2p");
  PlayOne(table, "discard 5p");
  EXPECT_FALSE(May(table, "win"));
  std::vector<Payment> log;
  After("guizhou", plan, "1: ready, 0: discard 5p, 1: win", &log);
  EXPECT_EQ(log[0].points, 26);
}

}  // namespace
}  // namespace zimo
