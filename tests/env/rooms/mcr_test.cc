// Chinese Official as the Botzone judge plays it. cases/mcr_wins.jsonl has
// every fan. Seat 0 deals, and the first draws are all from its own wall.

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "agents/greedy.h"
#include "env/notation.h"
#include "env/query/hand_query.h"
#include "env/scoring/scorer.h"
#include "env/table/match.h"
#include "env/table/table.h"
#include "env/view/seat_history.h"
#include "gtest/gtest.h"
#include "tests/env/table/scripted_hands.h"
#include "tests/support/hands.h"
#include "tests/support/must.h"
#include "tests/support/play.h"
#include "tests/support/rooms.h"
#include "tests/support/script.h"

namespace zimo {
namespace {

// On a discard: mixed triple chow 8, concealed hand 2 and a closed wait 1.
constexpr std::string_view kTripleChowOn5s = "456m 456p 46s 789m EE";

std::string FanOf(std::string_view hand, std::string_view tile, WinWay way = {},
                  std::string_view melds = "") {
  const Score score = ScoreWin(
      RoomOf("mcr"), {BagOf(hand), MeldsOf(melds), 0, TileOf(tile), way});
  return Join(score.Items(), ", ", [](const ScoredItem& item) {
    return Cat(item.name, " ", item.value);
  });
}

TEST(McrFanTest, ASetJoinsTheOthersOnlyOnce) {
  // The fourth chow makes a fan with two of the straight's, and one counts.
  EXPECT_EQ(FanOf("123456789m 12m EE", "3m"),
            "pure_straight 16, half_flush 6, concealed_hand 2, "
            "pure_double_chow 1, edge_wait 1");
  // Four chows in a ring make four fan, and three count.
  EXPECT_EQ(FanOf("123456m 12356p EE", "4p"),
            "concealed_hand 2, mixed_double_chow 2, short_straight 1, "
            "one_voided_suit 1");
}

TEST(McrFanTest, AWaitOnAKindThatTheSeatHoldsAllOfIsStillAWait) {
  EXPECT_EQ(FanOf("678m 1111222567s", "3s", {.self_draw = true}),
            "fully_concealed 4, tile_hog 2, pung_of_terminals 1, "
            "one_voided_suit 1, no_honours 1");
}

TEST(McrFanTest, NineGatesAreOfASuit) {
  EXPECT_EQ(FanOf("EE S WW NN CC FF PP", "S"),
            "all_honours 64, seven_pairs 24");
}

TEST(McrFanTest, AWayThatTheTilesRuleOutDoesNotScore) {
  EXPECT_EQ(FanOf("456p 789s 55s 78m", "6m",
                  {.self_draw = true, .replacement = true}, "chow 1p")
                .find("replacement"),
            std::string::npos);
  EXPECT_EQ(FanOf("789p 88s NN", "8s", {.last_copy = true}, "chow 4m, chow 3s"),
            "chicken_hand 8");
}

TEST(McrTest, EverySeatPaysEightAndTheFeederTheFanToo) {
  EXPECT_EQ(After("mcr", {.hands = {"5s", "", kTripleChowOn5s}, .draws = "N"},
                  "0: discard 5s, 2: win")
                .scores(),
            (Scores{-20, -8, 36, -8}));
  EXPECT_EQ(After("mcr", {.hands = {kTripleChowOn5s}, .draws = "5s"}, "0: win")
                .scores(),
            (Scores{66, -22, -22, -22}));
}

TEST(McrTest, OnlyTheNearestSeatWins) {
  EXPECT_EQ(
      After("mcr",
            {.hands = {"5s", "123m 123p 123s 46s SS", "", kTripleChowOn5s},
             .draws = "N"},
            "0: discard 5s, 1: win, 3: win")
          .scores(),
      (Scores{-20, 36, -8, -8}));
}

TEST(McrTest, ACompleteHandOfSevenFanOrFewerMayNotWin) {
  const WallPlan plan = {.hands = {"5s", "123m 567p 789m 46s EE"},
                         .draws = "N"};
  for (const bool has_minimum : {true, false}) {
    const Room& room = RoomOf(has_minimum ? "mcr" : "mcr:min_value=0");
    Table table(room, BuildDeal(room, plan));
    PlayOne(table, "discard 5s");
    ASSERT_EQ(table.seat_to_act(), 1);
    EXPECT_EQ(table.legal().Has(Action::Win()), !has_minimum);
  }
}

TEST(McrTest, NothingIsMeldedOnceTheNextSeatHasNoTileToDraw) {
  const Room& room = RoomOf("mcr");
  Random random(1);
  int last_turns = 0;
  for (std::uint64_t hand = 0; hand < 400; ++hand) {
    Table table(room, DealHand(room, Dealing::kSampled, {.hand = hand}));
    for (; !table.done();
         table.Apply(ChooseAction(table.view(), Style::kPatient, random))) {
      const SeatView view = table.view();
      if (!IsLastTurn(room, view.table(),
                      view.offered() ? view.table().offer.seat : view.seat())) {
        continue;
      }
      ++last_turns;
      for (const Action action : view.legal()) {
        EXPECT_TRUE(action.kind() == ActionKind::kDiscard ||
                    action == Action::Win() || action == Action::Pass())
            << ActionText(action);
      }
    }
  }
  EXPECT_GT(last_turns, 100);
}

TEST(McrTest, TheDealPassesOnEvenWhenTheDealerWins) {
  EXPECT_EQ(After("mcr", {.hands = {kTripleChowOn5s}, .draws = "5s"}, "0: win")
                .outcome()
                .next.dealer,
            1);
}

Hint McrHint(std::string_view tiles, std::string_view melds = "") {
  return Must(HintHand(RoomOf("mcr"), {BagOf(tiles), MeldsOf(melds)}));
}

TEST(McrHintTest, MakesForAFanAndNotForTheNearestCompleteHand) {
  // 2s and 5s complete it, and only the 5s makes the mixed shifted chows.
  const Hint hint = McrHint("234p 34s 789m 99p", "chow 1m");
  EXPECT_EQ(hint.shanten, 0);
  EXPECT_EQ(KindsText(hint.accepts), "5s");
  EXPECT_TRUE(std::ranges::any_of(hint.routes, [](const Hint::Route& route) {
    return route.best.shanten == 0 &&
           Join(route.words, "+", &RouteWord::label) == "平和+三色三步高";
  }));
}

TEST(McrHintTest, AllTypesNeedsEverySuit) {
  const Hint hint = McrHint("123m 456p 78s EE", "pung C");
  EXPECT_EQ(KindsText(hint.accepts), "6s 9s");
  EXPECT_GT(McrHint("123m 456p 78p EE", "pung C").shanten, 0);
}

TEST(McrHintTest, FindsWinsThatOnlyADiscardMakesLegal) {
  EXPECT_EQ(KindsText(McrHint("789p 88s NN", "chow 4m, chow 3s").accepts),
            "8s");
  // Self-drawn, this one would have two concealed pungs.
  EXPECT_EQ(KindsText(McrHint("444p 678s 88m WW", "chow 2m").accepts), "8m");
  const LoneHand melded = {BagOf("8p"),
                           MeldsOf("pung 2m, chow 3p, chow 6p, pung 7m")};
  EXPECT_EQ(
      Must(HintHand(RoomOf(R"({"preset": "mcr", "ready_call": "any_turn"})"),
                    melded))
          .shanten,
      0);
}

TEST(McrHintTest, FindsAKnittedStraight) {
  EXPECT_EQ(KindsText(McrHint("147m 258p 36s 234m EE").accepts), "9s");
}

TEST(McrTest, GreedyWinsMostHands) {
  const Room& room = RoomOf("mcr");
  constexpr int kHands = 40;
  Random random;
  int drawn = 0;
  for (std::uint64_t hand = 0; hand < kHands; ++hand) {
    Table table(room, DealHand(room, Dealing::kSampled, {.hand = hand}));
    while (!table.done()) {
      table.Apply(GreedyAgent().Decide(table.view(), random));
    }
    drawn += table.outcome().drawn();
  }
  EXPECT_LT(drawn, kHands / 5);
}

}  // namespace
}  // namespace zimo
