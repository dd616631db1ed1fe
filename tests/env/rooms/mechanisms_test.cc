// What the language of rules files can say beyond the presets, one thing a
// test.

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "env/query/json_fields.h"
#include "env/rules/fact_test.h"
#include "env/rules/presets.h"
#include "env/rules/rules_json.h"
#include "env/scoring/playable.h"
#include "env/table/match.h"
#include "env/table/table.h"
#include "gtest/gtest.h"
#include "tests/env/table/scripted_hands.h"
#include "tests/support/hands.h"
#include "tests/support/results.h"
#include "tests/support/rooms.h"
#include "tests/support/script.h"

namespace zimo {
namespace {

bool Holds(const std::string& text, const Facts& facts) {
  return Must(FactTest::Compile({&text, 1}, kPaymentScope)).Passes(facts, {});
}

TEST(FactTestTest, AndBindsTighterThanOrAndBracketsTighterStill) {
  for (int bits = 0; bits < 8; ++bits) {
    Facts facts;
    const bool a = (facts[Fact::kStraight] = bits & 1) != 0;
    const bool b = (facts[Fact::kDealer] = bits >> 1 & 1) != 0;
    const bool c = (facts[Fact::kKongs] = bits >> 1 & 2) >= 2;
    EXPECT_EQ(Holds("straight or dealer and kongs>=2", facts), a || (b && c));
    EXPECT_EQ(Holds("(straight OR dealer) and not kongs >= 2", facts),
              (a || b) && !c);
    EXPECT_EQ(Holds("not (straight and not(dealer or kongs = 2))", facts),
              !a || b || c);
    EXPECT_FALSE(Holds("payer.dealer", facts));
  }
}

TEST(RowsTest, WhatCannotBeReadIsRefusedWithItsCause) {
  const std::string deep = std::string(40, '(') + "sets" + std::string(40, ')');
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"("conditions": [{"name": "a", "when": "sets dealer"}])", "join tests"},
      {R"("conditions": [{"name": "a", "when": "(sets"}])", "not closed"},
      {R"("conditions": [{"name": "a", "when": ")" + deep + "\"}]",
       "too deeply"},
      {R"("conditions": [{"name": "a", "when": "no_rival_wilds"}])",
       "not known at this point"},
      {R"("conditions": [{"name": "a", "when": "scores b"}])",
       "no row of patterns"},
      {R"("conditions": [{"name": "a"}])", "needs a test"},
      {R"("conditions": [{"name": "a", "when": "declared"}])",
       "needs a ready_call"},
      {R"("payments": [{"name": "a", "when": "dealer"}])", "does nothing"},
      {R"("payments": [{"name": "a", "when": "payer.straight", "plus": 1}])",
       "not known"},
      {R"("payments": [{"name": "a", "tims": 2}])", "unknown field 'tims'"},
      {R"("settlements": [{"name": "a", "per": "kongs"}])", "cannot count"},
      {R"("settlements": [{"name": "a", "per": "tile", "role": "turned"}])",
       "turn_after_win"},
      {R"("settlements": [{"name": "a"}, {"name": "a"}])", "two rows"},
      {R"("tiles": "123456789m 123456789p CCCCCCCC")", "C is listed 8 times"},
      {R"("ready_face_down": true)", "ready_call"},
  };
  for (const auto& [fields, cause] : cases) {
    EXPECT_TRUE(
        Refused(ParseRules(R"({"preset": "shaanxi", )" + fields + "}"), cause))
        << fields;
  }
}

TEST(RowsTest, ATableHas128RowsAtMost) {
  Rules rules = Must(ParsePreset("hongzhong"));
  rules.combine = Combine::kSum;
  rules.cap = 0;
  rules.patterns.clear();
  for (int row = 0; row < 128; ++row) {
    rules.patterns.push_back({Cat("row", row)});
  }
  const Json score =
      Scored(PrintJson(RulesToJson(rules)),
             R"("hand": "123456789m 234s 55p", "how": ["self_draw"])");
  EXPECT_EQ(score["value"], 128);
  EXPECT_EQ(score["items"].size(), 128);
  rules.patterns.push_back({"one_more"});
  EXPECT_TRUE(Refused(Room::Create(rules), "128 is the most"));
}

TEST(RowsTest, ARoomOfFormat1IsStillWrittenAsOne) {
  EXPECT_EQ(RulesToJson(Must(ParsePreset("sichuan")))["format_version"], 1);
  EXPECT_EQ(RulesToJson(Must(ParsePreset("guizhou")))["format_version"], 2);
}

TEST(RowsTest, ASeatThatFedThreeMeldsIsLiableForASelfDraw) {
  std::vector<Payment> log;
  const Table table = After(
      R"({"preset": "shaanxi", "dealer_doubles": false,
          "liable": [{"name": "three_melds", "when": "payer.fed_melds >= 3"}],
          "payments": [{"name": "open", "per": "open_melds", "plus": 1}]})",
      {.hands = {"1m 2m 3m", "112233m 456p 9p E S W"},
       .draws = "C C C C F F F F P P 9p"},
      "0: discard 1m, 1: pung 1m, 1: discard E, 2: discard C, 3: discard C, 0: "
      "discard 2m, 1: pung 2m, "
      "1: discard S, 2: discard F, 3: discard F, 0: discard 3m, 1: pung 3m, 1: "
      "discard W, 2: discard F, "
      "3: discard P, 0: discard P, 1: win",
      &log);
  EXPECT_EQ(table.scores(), (Scores{-15, 15, 0, 0}));
  EXPECT_EQ(
      WorkingText(WorkingToJson(log.back().working)),
      "value 1, self_draw x2 = 2, open +3 = 5, three_melds: liable for seat 3");
}

TEST(RowsTest, AKongsMoneyCanPassToTheWinner) {
  const Table table = After(
      R"({"preset": "shaanxi", "dealer_doubles": false, "settlements": [{"name": "passed",
          "at": "win", "from": "fed", "to": "wins", "per": "last_kong_money"}]})",
      {.hands = {"9999s", kWaitsOnEast}, .from_end = "E"},
      "0: kong 9s, 0: discard E, 1: win");
  EXPECT_EQ(table.scores(), (Scores{-1, 5, -2, -2}));
}

TEST(RowsTest, WordsTellWhereTheWinningTileLiesAndWhichKindsAreHeld) {
  const auto counts = [](std::string_view word, std::string_view hand) {
    const std::string rules = Cat(
        R"({"preset": "blank", "scoring": "patterns", "combine": "sum", "marked_tiles": "C F",)",
        R"("wild_tiles": "P", "patterns": [{"name": "a", "value": 1, ")",
        word.ends_with("wait") ? "when" : "per", R"(": ")", word, "\"}]}");
    return Scored(
        rules, Cat(R"("how": ["self_draw"], "hand": ")", hand, "\""))["value"];
  };
  EXPECT_EQ(counts("closed_wait", "123456m 789p EE 13s 2s"), 1);
  EXPECT_EQ(counts("closed_wait", "123456m 789p EE 12s 3s"), 0);
  EXPECT_EQ(counts("closed_wait", "123456m 789p EE 12s P"), 0);
  EXPECT_EQ(counts("closed_wait", "123456m 789p EE 13s P"), 1);
  EXPECT_EQ(counts("edge_wait", "123456m 789p EE 12s 3s"), 1);
  EXPECT_EQ(counts("edge_wait", "123456m 789p EE 89s 7s"), 1);
  EXPECT_EQ(counts("edge_wait", "123456m 789p EE 45s 3s"), 0);
  EXPECT_EQ(counts("pair_wait", "123456m 789p 123s EE"), 1);
  EXPECT_EQ(counts("pair_wait", "123456m 789p 11s EEE"), 0);
  EXPECT_EQ(counts("marked", "123456m 789p CCP FF"), 4);
  EXPECT_EQ(counts("marked_triplets", "123456m 789p CCC FF"), 1);
  EXPECT_EQ(counts("natural_fours", "1111m 22p PP 3355s EE"), 1);
  EXPECT_EQ(counts("four_alikes", "1111m 22p PP 3355s EE"), 2);
}

TEST(RowsTest, ARoomThatReadsTheStreakCountsItWhenTheWinnerDeals) {
  const WallPlan plan = {.hands = {kWaitsOnEast}, .draws = "E"};
  const char* reads =
      R"({"preset": "shaanxi", "payments": [{"name": "a", "per": "streak", "plus": 1}]})";
  EXPECT_EQ(After(reads, plan, "0: win").outcome().next.streak, 2);
  EXPECT_EQ(After("shaanxi", plan, "0: win").outcome().next.streak, 1);
}

TEST(FlowTest, ASeatMakesNoMoreChowsThanTheRoomAllows) {
  const WallPlan plan = {.hands = {"1m 4p", "23m 56p E"}, .draws = "C F P N"};
  for (const int most : {1, 2}) {
    Table table = After(
        Cat(R"({"preset": "blank", "chow": true, "most_chows": )", most, "}"),
        plan,
        "0: discard 1m, 1: chow 1m, 1: discard E, 2: discard F, 3: discard P");
    table.Apply(ActionOf("discard 4p"));
    EXPECT_EQ(table.legal().Has(ActionOf("chow 4p")), most == 2);
  }
}

TEST(WallTest, EachSeatDrawsFromItsOwnWall) {
  const Room& room = RoomOf(kPrivateWallsRoom);
  const Deal deal = BuildDeal(room, {.hands = {"1111m"}});
  Table table(room, deal);
  Play(table, "0: kong 1m");
  EXPECT_EQ(table.view().own().drawn, deal.wall[53]);
  Drift(table, 81);
  EXPECT_EQ(table.view().own().drawn, deal.wall[52 + 21]);
  // The dealer has drawn one more than the others, so its wall ends first.
  Drift(table);
  EXPECT_EQ(table.public_state().notes[0].wall_left, 0);
  EXPECT_EQ(table.public_state().tiles_left, 3);
}

TEST(WallTest, TheRoundWindMovesOnWithEachQuarterOfAMatch) {
  for (std::uint64_t hand = 0; hand < 20; ++hand) {
    EXPECT_EQ(
        DealHand(RoomOf(kPrivateWallsRoom), Dealing::kMatches, {.hand = hand})
            .round_wind,
        hand / 4 % 4);
  }
}

TEST(WallTest, HonoursFollowInTheRoomsOrder) {
  const auto after = [](std::string_view order, std::string_view tile) {
    return TileText(
        RoomOf(Cat(R"({"preset": "xian", "honour_order": ")", order, "\"}"))
            .NextKind(TileOf(tile)));
  };
  EXPECT_EQ(after("apart", "N") + after("apart", "C"), "EF");
  EXPECT_EQ(after("ring", "N") + after("ring", "P"), "CE");
  EXPECT_EQ(after("dragons_reversed", "C") + after("dragons_reversed", "P"),
            "PF");
}

TEST(WallTest, BonusTilesAreListedBySeatAndCountOnlyWhenTheirTestHolds) {
  const char* rules =
      R"({"preset": "shaanxi", "dealer_doubles": false, "bonus_tiles": 2,
      "seat_bonus_kinds": {"second": "7s"}, "bonus_when": "self_draw"})";
  const WallPlan plan = {
      .hands = {"E", kWaitsOnEast}, .draws = "9s E", .bonus = "7s 2s"};
  EXPECT_EQ(After(rules, plan, "0: discard 9s, 1: win").scores()[1], 3 * 2 * 2);
  EXPECT_EQ(After(rules, plan, "0: discard E, 1: win").scores()[1], 1);
}

TEST(FlowTest, APurseIsNeverOverdrawnAndABrokeSeatDrawsNoMore) {
  Table table = After(R"({"preset": "xueliu", "purse": 2, "exchange": false})",
                      {.hands = {"5m", "", "555m"}, .from_end = "9p"},
                      "0: void s, 1: void s, 2: void s, 3: void s, 0: discard "
                      "5m, 2: kong 5m, 2: discard 9p");
  EXPECT_EQ(table.scores(), (Scores{-2, 0, 2, 0}));
  EXPECT_EQ(table.public_state().states[0], SeatState::kBroke);
  Drift(table);
  EXPECT_EQ(table.public_state().rivers[0].size(), 0);
  EXPECT_EQ(table.scores()[0], -2);
}

Status Playable(std::string_view rules) {
  return CheckPlayable(Must(ParseRules(rules)));
}

TEST(PlayableTest, EveryPresetsRowsCanAllApply) {
  for (const Preset& preset : Presets()) {
    Rules rules = preset.rules;
    rules.preset = "blank";  // Or its rows would be excused.
    EXPECT_EQ(CheckPlayable(rules).message(), "") << preset.name;
  }
}

TEST(PlayableTest, EvenVeryRareRowsAreFound) {
  for (const char* test :
       {"wind_triplets = 4 and dragon_pair and concealed_kongs = 4 and "
        "replacement",
        "pure_suit and twin_runs = 2 and terminal_in_every_group and sets and "
        "heavenly",
        "straight and dragon_triplets and wind_pair and chows = 3 and "
        "after_kong and single_wait",
        "seven_pairs and only_terminals and four_alikes = 3 and wins_on_four "
        "and last_tile",
        "knitted_straight and kongs and seat_wind_triplet and "
        "round_wind_triplet",
        "thirteen_orphans and not single_wait and tile_rank = 9",
        "longest_suit = 18"}) {
    Rules rules = RoomOf(kPrivateWallsRoom).rules();
    rules.patterns.push_back({"rare", "", {test}});
    EXPECT_EQ(CheckPlayable(rules).message(), "");
  }
}

TEST(PlayableTest, ARowThatAConditionOrItsMomentRulesOutIsRefused) {
  EXPECT_TRUE(Refused(
      Playable(
          R"({"preset": "shaanxi", "conditions": [{"name": "a", "when": "open_melds"}],
      "patterns": [{"name": "x", "value": 2, "when": "no_open_meld"}]})"),
      "'x' could never apply"));
  EXPECT_TRUE(Refused(
      Room::Parse(
          R"({"preset": "shaanxi", "settlements": [{"name": "x", "at": "draw", "to": "won"}]})"),
      "'x' could never apply"));
}

TEST(PlayableTest, ARoomThatNobodyCanWinOrARowThatNeverAppliesIsRefused) {
  EXPECT_TRUE(Refused(
      Playable(
          R"({"preset": "shaanxi", "seven_pairs": false, "min_value": 4})"),
      "the best win found counts 2"));
  EXPECT_TRUE(Refused(Playable("xian:min_value=10000"), "nobody can win"));
  EXPECT_TRUE(Refused(
      Playable(
          R"({"preset": "sichuan", "patterns": [{"name": "x", "value": 2, "when": "suits = 3"}]})"),
      "'x' could never apply"));
  EXPECT_TRUE(Refused(
      Playable(
          R"({"preset": "sichuan", "conditions": [{"name": "a", "when": "straight"},
                                   {"name": "b", "when": "only_258"}]})"),
      "all the conditions together"));
  EXPECT_TRUE(Refused(
      Playable(R"({"preset": "shaanxi", "payments": [{"name": "x", "plus": 1,
                                   "when": "dealer and payer.dealer"}]})"),
      "'x' could never apply"));
}

}  // namespace
}  // namespace zimo
