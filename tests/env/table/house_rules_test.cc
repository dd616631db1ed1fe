// The house rules, the opening, and the ways that rows combine, one a test. The
// cases cover the presets themselves.

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"
#include "env/observation/features.h"
#include "env/query/hand_query_json.h"
#include "env/query/json_fields.h"
#include "env/query/snapshot_json.h"
#include "env/table/table.h"
#include "gtest/gtest.h"
#include "tests/env/table/scripted_hands.h"
#include "tests/support/hands.h"
#include "tests/support/results.h"
#include "tests/support/rooms.h"
#include "tests/support/script.h"

namespace zimo {
namespace {

constexpr WallPlan kSelfDraw = {.hands = {"", kWaitsOnEast}, .draws = "9s E"};
constexpr std::string_view kSeatOneWins = "0: discard 9s, 1: win";

Json Seen(const Table& table) {
  return SnapshotToJson(table.room().rules(), TakeSnapshot(table.view()));
}

TEST(HouseRulesTest, ACapLimitsTheValueBeforeAnythingIsAdded) {
  const WallPlan pairs = {.hands = {"", "1199m2288p33sEEC"}, .draws = "9s C"};
  EXPECT_EQ(After("ningdu", pairs, kSeatOneWins).scores()[1], 30);
  EXPECT_EQ(
      After("ningdu:cap=4,self_draw_extra=1", pairs, kSeatOneWins).scores()[1],
      15);
}

TEST(HouseRulesTest, EachStepOfAPaymentIsInItsWorking) {
  std::vector<Payment> log;
  WallPlan plan = kSelfDraw;
  plan.bonus = "2s 6s 3s";
  const Table table = After(
      "ningdu:dealer_extra=1,self_draw_multiplier=3,self_draw_extra=2,bonus_"
      "tiles=3,base_points=10",
      plan, kSeatOneWins, &log);
  EXPECT_EQ(table.scores(), (Scores{-330, 810, -240, -240}));
  EXPECT_EQ(WorkingText(WorkingToJson(log[0].working)),
            "value 2, dealer +1 = 3, self_draw x3 = 9, self_draw +2 = 11, 2 "
            "hits = 33, base_points x10 = 330");
}

TEST(HouseRulesTest, HitsAddMultiplyOrDouble) {
  WallPlan plan = kSelfDraw;
  plan.bonus = "2s 6s 2s 3s 3s 3s 4s 4s";
  const auto paid = [&](std::string_view effect) {
    return After(Cat("ningdu:bonus_tiles=8,bonus_effect=", effect), plan,
                 kSeatOneWins)
        .scores()[0];
  };
  EXPECT_EQ(paid("add"), -5);
  EXPECT_EQ(paid("add,bonus_points=2"), -8);
  EXPECT_EQ(paid("multiply"), -8);
  EXPECT_EQ(paid("double"), -16);
  EXPECT_EQ(
      After(R"({"preset": "ningdu", "bonus_tiles": 8, "bonus_kinds": "4s"})",
            plan, kSeatOneWins)
          .scores()[0],
      -6);
}

TEST(HouseRulesTest, TheSeatThatFedAKongPaysForAllOnItsReplacement) {
  const WallPlan plan = {.hands = {"5s", "555s 123456789m E"}, .from_end = "E"};
  constexpr std::string_view kScript = "0: discard 5s, 1: kong 5s, 1: win";
  EXPECT_EQ(After("ningdu", plan, kScript).scores(), (Scores{-9, 21, -6, -6}));
  EXPECT_EQ(After("ningdu:kong_feeder_pays_all=true", plan, kScript).scores(),
            (Scores{-21, 21, 0, 0}));
}

TEST(HouseRulesTest, ARobbedSeatPaysForAll) {
  const WallPlan plan = {.hands = {"5s", "555s", "123456789m 11p 46s"}};
  EXPECT_EQ(After("ningdu:robbed_pays_all=true", plan,
                  "0: discard 5s, 1: kong 5s, 2: win")
                .scores(),
            (Scores{0, -36, 36, 0}));
}

TEST(HouseRulesTest, APassedWinBarsTheNextUntilTheSeatDraws) {
  const WallPlan plan = {.hands = {"8s", "8s", kWaitsOn8s, "8s"},
                         .draws = "N N N N",
                         .indicator = "C"};
  const auto asked = [](Table table) {
    PlayOne(table, "discard 8s");
    while (table.view().offered() && table.seat_to_act() != 2) {
      table.Apply(Action::Pass());
    }
    return table.view().offered() && table.legal().Has(Action::Win());
  };
  EXPECT_TRUE(asked(After("xian", plan, "0: discard 8s")));
  EXPECT_FALSE(
      asked(After("xian:passed_win=until_draw", plan, "0: discard 8s")));
  EXPECT_TRUE(asked(After("xian:passed_win=until_draw", plan,
                          "0: discard 8s, 1: discard N, 2: discard N")));
}

TEST(HouseRulesTest, ACompulsoryWinIsTheOnlyActionAndAHostAgrees) {
  const Table table = After("ningdu:must_win=true", kSelfDraw, "0: discard 9s");
  EXPECT_EQ(ActionsText(table.legal()), "win");
  Json snapshot = Seen(table);
  snapshot["legal"] = {"win"};
  EXPECT_FALSE(Must(PositionFromJson(table.room(), snapshot)).rules_disagree());
}

TEST(HouseRulesTest, AWinBelowTheLeastValueIsNotOffered) {
  EXPECT_FALSE(After("ningdu:min_value=3", kSelfDraw, "0: discard 9s")
                   .legal()
                   .Has(Action::Win()));
  constexpr std::string_view kRules =
      R"({"preset": "shaanxi", "min_claim_value": 2})";
  EXPECT_EQ(
      Scored(kRules, R"("hand": "123456789m 123p E", "tile": "E")")["wins"],
      false);
  EXPECT_EQ(
      Scored(
          kRules,
          R"("hand": "123456789m 123p E", "tile": "E", "how": ["self_draw"])")
          ["wins"],
      true);
}

auto FeatureBytes(const SeatView& view) {
  Features features;
  EncodeFeatures(view, features);
  return std::bit_cast<std::array<std::uint8_t, sizeof(Features)>>(features);
}

TEST(HouseRulesTest, AHiddenKongShowsNothingEvenIfAHostNamesIt) {
  const Table table = After("ningdu:hidden_kongs=true",
                            {.hands = {"5555s N", "123456789m 123p E"}},
                            "0: kong 5s, 0: discard N");
  Json snapshot = Seen(table);
  EXPECT_EQ(snapshot["seats"][0]["melds"][0], "concealed_kong ?");
  EXPECT_EQ(table.view().Unseen().Count(TileOf("5s")), 4);
  EXPECT_EQ(table.ViewOf(0).Unseen().Count(TileOf("5s")), 0);
  EXPECT_TRUE(
      Refused(PositionFromJson(RoomOf("ningdu"), snapshot), "hidden_kongs"));
  snapshot["seats"][0]["melds"][0] = "concealed_kong 5s";
  EXPECT_EQ(FeatureBytes(Must(PositionFromJson(table.room(), snapshot)).view()),
            FeatureBytes(table.view()));
}

TEST(HouseRulesTest, ThreeReadingsOfTheZuiAreSwitches) {
  const auto gain = [](std::string_view option, std::string_view win) {
    return Scored(Cat("\"xian:", option, "=true\""), win)["value"].get<int>() -
           Scored("\"xian\"", win)["value"].get<int>();
  };
  EXPECT_EQ(
      gain(
          "chow_twins",
          R"("hand": "345m 99m 234p 67s", "tile": "8s", "melds": ["chow 3m"])"),
      2);
  EXPECT_EQ(
      gain(
          "chow_twins",
          R"("hand": "456m 99m 234p 67s", "tile": "8s", "melds": ["chow 3m"])"),
      0);
  EXPECT_EQ(gain("two_pair_single_wait",
                 R"("hand": "123456789m 22p 55s", "tile": "5s")"),
            1);
  EXPECT_EQ(gain("two_pair_single_wait",
                 R"("hand": "123456789m 22p 56s", "tile": "7s")"),
            0);
  EXPECT_EQ(gain("more_than_ten",
                 R"("hand": "555m 456m 555p 555s 9m", "tile": "9m")"),
            -100);
}

TEST(PatternsTest, RowsCombineInFourWaysAndReplaceOthers) {
  const auto value = [](std::string_view combine) {
    const std::string rules = Cat(R"({"preset": "shaanxi", "combine": ")",
                                  combine, R"(", "patterns": [
        {"name": "win", "value": 2},
        {"name": "pairs", "when": "seven_pairs", "value": 7},
        {"name": "fours", "when": ["seven_pairs", "not self_draw"], "per": "four_alikes", "value": 3, "replaces": "pairs"},
        {"name": "three_suits", "when": "suits > 2", "value": 9}]})");
    return Scored(rules,
                  R"("hand": "11115555m 2299p 4p", "tile": "4p")")["value"]
        .get<int>();
  };
  EXPECT_EQ(value("highest"), 6);
  EXPECT_EQ(value("sum"), 8);
  EXPECT_EQ(value("fan"), 256);
  EXPECT_EQ(value("product"), 18);
}

TEST(PatternsTest, ScoreShowsTheFanAndTheCap) {
  const Json score = Scored(
      "\"sichuan\"",
      R"("hand": "1111335577m 88m 9m", "tile": "9m", "how": ["self_draw"])");
  EXPECT_EQ(WorkingText(score["working"]),
            "fan 5, cap 3, value 8, self_draw +1 = 9");
}

TEST(PatternsTest, JingCanEarnPointsWithoutBeingWild) {
  const WallPlan plan = {
      .hands = {"", "123456789m 123p C"}, .draws = "9s E", .indicator = "C"};
  EXPECT_TRUE(After("xian", plan, "0: discard 9s").legal().Has(Action::Win()));
  constexpr std::string_view kRules =
      R"({"preset": "xian", "jing_wild": "none"})";
  std::vector<Payment> log;
  Table table = After(kRules, plan, "0: discard 9s", &log);
  EXPECT_FALSE(table.legal().Has(Action::Win()));
  Drift(table);
  ASSERT_FALSE(log.empty());
  EXPECT_EQ(log.back().reason, PaidFor::kJing);
  EXPECT_NE(WorkingText(WorkingToJson(log.back().working)).find("_jing = "),
            std::string::npos);
}

TEST(OpeningTest, NoSeatSeesAChoiceUntilAllHaveChosen) {
  const Room& room = RoomOf("sichuan:exchange=true");
  Random random(1);
  Table one(room, ShuffleDeal(room, random));
  // In each phase, two tables differ in every choice made before the last
  // seat's.
  for (const Phase phase : {Phase::kExchange, Phase::kVoid}) {
    Table other = one;
    while (one.seat_to_act() != 3) {
      one.Apply(*one.legal().begin());
      Action last;
      for (const Action action : other.legal()) last = action;
      other.Apply(last);
    }
    ASSERT_EQ(one.public_state().phase, phase);
    EXPECT_TRUE(one.ViewOf(0).tiles() != other.ViewOf(0).tiles() ||
                one.ViewOf(0).void_kinds() != other.ViewOf(0).void_kinds());
    EXPECT_EQ(Seen(one), Seen(other));
    EXPECT_EQ(FeatureBytes(one.view()), FeatureBytes(other.view()));
    while (one.public_state().phase == phase) one.Apply(*one.legal().begin());
  }
  EXPECT_EQ(Seen(one)["seats"][2]["void"], "m");
}

TEST(OpeningTest, AWinnerThatIsOutShowsNeitherItsHandNorItsDraw) {
  const Table table = After(
      "sichuan", {.hands = {"9s", "123456789m 123p 5p"}, .draws = "9s 5p"},
      "0: void s, 1: void s, 2: void s, 3: void s, 0: discard 9s, 1: win");
  EXPECT_EQ(table.scores(), (Scores{-2, 6, -2, -2}));
  EXPECT_EQ(
      PrintJson(Seen(table)["seats"][1]),
      R"({"melds":[],"discards":"","fed_by":[],"from_draw":[],"void":"s","state":"out","won_on":""})");
  EXPECT_EQ(table.public_state().face_up.size(), 1);
}

TEST(OpeningTest, AnImpossibleSnapshotIsRefusedByItsField) {
  const auto read = [](std::string_view fields) {
    return PositionFromJson(
        RoomOf("sichuan"),
        Must(ParseJson(Cat(
            R"({"seat": 0, "tiles_left": 40, "hand": "123456789m 12345p", )",
            fields, "}"))));
  };
  EXPECT_EQ(
      ActionsText(Must(read(R"("opening": "void", "seats": [{}, {}, {}, {}])"))
                      .allowed()),
      "void m, void p, void s");
  EXPECT_TRUE(Refused(read(R"("seats": [{}, {}, {}, {}])"), "void: is needed"));
  EXPECT_TRUE(
      Refused(read(R"("opening": "exchange", "seats": [{}, {}, {}, {}])"),
              "no exchange"));
  EXPECT_TRUE(Refused(
      read(R"("opening": "void", "seats": [{}, {"discards": "1s"}, {}, {}])"),
      "nothing has been played"));
  EXPECT_TRUE(
      Refused(read(R"("seats": [{"void": "s", "state": "out"}, {}, {}, {}])"),
              "decides nothing"));
  EXPECT_TRUE(Refused(
      read(R"("seats": [{"void": "s", "state": "locked"}, {}, {}, {}])"),
      "ever locked"));
  EXPECT_TRUE(Refused(
      read(
          R"("seats": [{"void": "s"}, {"void": "s", "melds": ["pung 1s"]}, {}, {}])"),
      "of the void suit"));
}

}  // namespace

}  // namespace zimo
