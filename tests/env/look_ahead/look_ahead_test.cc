#include "env/look_ahead/look_ahead.h"

#include <cstdint>
#include <string>
#include <string_view>

#include "agents/greedy.h"
#include "env/hand/outlook.h"
#include "env/notation.h"
#include "env/query/hand_query.h"
#include "env/table/match.h"
#include "env/table/table.h"
#include "gtest/gtest.h"
#include "tests/support/hands.h"
#include "tests/support/must.h"
#include "tests/support/play.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

// A plain win needs a 2-5-8 pair, and a big one does not, as in Changsha.
constexpr std::string_view kEyes = R"({
  "preset": "shaanxi", "honours": false, "chow": true, "combine": "sum", "min_value": 1,
  "patterns": [{"name": "small", "label": "小胡", "when": "pair_258", "value": 2},
               {"name": "all_pungs", "when": "all_pungs", "value": 8, "replaces": "small"},
               {"name": "pure_suit", "when": "pure_suit", "value": 8, "replaces": "small"},
               {"name": "seven_pairs", "when": "seven_pairs", "value": 8}]})";

constexpr std::string_view kStraightOrDragons = R"({
  "preset": "shaanxi", "chow": true, "combine": "fan", "min_value": 3,
  "patterns": [{"name": "self_draw", "when": "self_draw", "value": 1},
               {"name": "straight", "when": "straight", "value": 3},
               {"name": "dragon", "per": "dragon_triplets", "value": 1}]})";

const Room& RoomWhere(std::string_view condition, bool seven_pairs = false) {
  return RoomOf(Cat(R"({"preset": "shaanxi", "chow": true, "seven_pairs": )",
                    seven_pairs ? "true" : "false", R"(,
                        "patterns": [{"name": "win", "value": 2}],
                        "conditions": [{"name": "c", "when": ")",
                    condition, R"("}]})"));
}

Hint HintOf(const Room& room, std::string_view tiles,
            std::string_view melds = "") {
  return Must(HintHand(room, {BagOf(tiles), MeldsOf(melds)}));
}

// As in "1: 4s 5s".
std::string Standing(const Hint& hint) {
  return Cat(hint.shanten, ": ", KindsText(hint.accepts));
}

std::string RoutesOf(const Hint& hint) {
  return Join(hint.routes, ", ", [](const Hint::Route& route) {
    return Cat(Join(route.words, "+", &RouteWord::name), " ", route.value,
               " in ", route.best.shanten);
  });
}

TEST(RouteBookTest, KeepsOnlyTheRoutesThatMakeADifference) {
  const RouteBook& book = RoomOf("ningdu").routes();
  ASSERT_EQ(book.routes().size(), 3);
  EXPECT_EQ(book.plain_value(), 2);
  RouteBook::Scratch scratch;
  EXPECT_EQ(Join(book.For(UsualSeat(), scratch), ", ",
                 [](const Appraisal& each) {
                   return Cat(each.value, " in tier ", int{each.tier});
                 }),
            "2 in tier 0, 10 in tier 3, 6 in tier 2");
}

TEST(RouteBookTest, ThePlainWinIsTheCheapestThatIsLegal) {
  EXPECT_EQ(RoomOf(kEyes).routes().plain_value(), 2);
  EXPECT_EQ(RoomOf(kStraightOrDragons).routes().plain_value(), 8);
}

TEST(LookAheadTest, MakesForThePairThatAMinimumAsksFor) {
  const Hint hint = HintOf(RoomOf(kEyes), "123m 456m 789p 55s 6s 9s");
  EXPECT_EQ(Standing(hint), "1: 4s 5s 6s 7s 8s 9s");
  EXPECT_EQ(hint.routes[0].words[0].label, "小胡");
}

TEST(LookAheadTest, JoinsRowsThatAreEachBelowTheMinimum) {
  const Room& room = RoomOf(kStraightOrDragons);
  EXPECT_EQ(Standing(HintOf(room, "123m 456p 99s CC FF 5s")), "1: C F");
  EXPECT_EQ(RoutesOf(HintOf(room, "1245789p 3356s C C")),
            "self_draw+dragon 8 in 4, self_draw+straight 16 in 2, "
            "self_draw+straight+dragon 32 in 2");
}

TEST(LookAheadTest, CountsTheSeatsOwnMelds) {
  const Room& room = RoomOf(kStraightOrDragons);
  EXPECT_EQ(Standing(HintOf(room, "45789p 333s 99m", "chow 1p")), "0: 6p");
  EXPECT_EQ(HintOf(room, "2299m", "chow 2p, chow 3s, pung 5m").shanten,
            Hint::kNoWayToWin);
  // The kong's fan is enough for a plain hand.
  EXPECT_EQ(
      HintOf(RoomOf("sichuan:min_value=1"), "123m 456m 78p 22p", "kong 9m")
          .shanten,
      0);
  EXPECT_GT(
      HintOf(RoomOf("sichuan:min_value=1"), "123m 456m 78p 22p", "pung 9m")
          .shanten,
      0);
}

TEST(LookAheadTest, ACompleteHandThatAConditionBarsIsNotReady) {
  const Room& room = RoomWhere("pair_258");
  EXPECT_EQ(HintOf(room, "123m 456m 789p 111s 99s").shanten, 1);
  EXPECT_EQ(HintOf(room, "123m 456m 789p 111s 88s").shanten, -1);
}

TEST(LookAheadTest, ListsCompletionsWhereNoRouteIsSure) {
  // The 6p wins with no terminal, and no tile makes a triplet at once.
  EXPECT_EQ(
      Standing(HintOf(RoomWhere("not no_terminals"), "234m 456m 78p 234s 55s")),
      "0: 9p");
  EXPECT_EQ(HintOf(RoomWhere("not all_runs"), "234m 456m 78p 234s 55s").shanten,
            1);
}

TEST(LookAheadTest, CountsACallThatTheRoomRequires) {
  const Room& room = RoomWhere("open_melds");
  EXPECT_EQ(HintOf(room, "234m 456m 78p 234s 55s").shanten, 1);
  EXPECT_EQ(Standing(HintOf(room, "456m 78p 234s 55s", "chow 2m")), "0: 6p 9p");
}

TEST(LookAheadTest, PlansAClaimWhereThatIsNearerThanAWinWithNone) {
  const Room& room =
      RoomWhere("open_melds or seven_pairs", /*seven_pairs=*/true);
  const Hint hint = HintOf(room, "123456m 789p 55p 23s");
  EXPECT_EQ(hint.shanten, 1);
  EXPECT_EQ(hint.routes[0].calls, 1);
  EXPECT_EQ(Standing(HintOf(room, "1144m 2277p 3399s E")), "0: E");
  EXPECT_EQ(
      HintOf(RoomWhere("open_melds >= 2 or pure_suit"), "123456m 789p 55p 23s")
          .shanten,
      2);
  // Only a chow will do, so the pair is no tile to wait for.
  EXPECT_EQ(Standing(HintOf(RoomWhere("chows or pure_suit"),
                            "111m 555p 999p EE 23s")),
            "1: 1s 4s");
}

TEST(LookAheadTest, SteersAwayFromHonoursThatTheRoomBars) {
  const Room& room = RoomWhere("honours = 0");
  EXPECT_EQ(HintOf(room, "EEE SSS WWW 123m 5p").shanten, 9);
  EXPECT_EQ(HintOf(room, "123456m 55p 23s", "pung E").shanten,
            Hint::kNoWayToWin);
}

TEST(LookAheadTest, KnowsWhatTheSeatsMeldsHaveSettled) {
  EXPECT_EQ(
      HintOf(RoomWhere("not dragon_triplets"), "123456m 55p 23s", "pung C")
          .shanten,
      Hint::kNoWayToWin);
  EXPECT_EQ(HintOf(RoomWhere("honours <= 5"), "123m 55p 23s", "pung C, pung E")
                .shanten,
            Hint::kNoWayToWin);
  const Room& room = RoomOf(R"({
    "preset": "shaanxi", "chow": true, "seven_pairs": false, "combine": "sum",
    "patterns": [{"name": "win", "value": 20},
                 {"name": "dragon", "per": "dragon_triplets", "value": 1},
                 {"name": "no_honours", "when": "honours = 0", "value": 20}]})");
  EXPECT_EQ(RoutesOf(HintOf(room, "123456m 55p 23s", "pung C")),
            "win+dragon 21 in 0");
}

TEST(LookAheadTest, FindsFourRunsThroughOneTile) {
  EXPECT_EQ(HintOf(RoomWhere("four_alikes"), "12233334455m 9p E").shanten, 1);
  EXPECT_EQ(HintOf(RoomWhere("twin_runs = 2"), "1111222233m 99p E").shanten, 1);
}

TEST(LookAheadTest, ARouteHasItsOwnTilesAndNotThoseOfItsTier) {
  const Room& room = RoomOf(R"({
    "preset": "shaanxi", "chow": true, "seven_pairs": false, "combine": "sum",
    "patterns": [{"name": "win", "value": 2},
                 {"name": "dragon", "per": "dragon_triplets", "value": 2},
                 {"name": "wind", "per": "wind_triplets", "value": 2}]})");
  const Hint hint = HintOf(room, "123456m 789p EE CC");
  EXPECT_EQ(Standing(hint), "0: E C");
  EXPECT_EQ(Join(hint.routes[1].words, "+", &RouteWord::name), "win+dragon");
  EXPECT_EQ(KindsText(hint.routes[1].best.accepts), "C");
}

TEST(LookAheadTest, AHighMinimumKeepsItsLongRoutesAmongManyRows) {
  std::string rows;
  for (const char* word :
       {"all_pungs", "all_runs", "no_terminals", "terminal_in_every_group",
        "only_258", "pair_258", "dragon_pair", "wind_pair", "half_suit",
        "pure_suit", "straight", "dragon_triplets", "wind_triplets",
        "seat_wind_triplet", "honours >= 6", "longest_suit >= 9",
        "concealed_triplets", "twin_runs", "four_alikes"}) {
    rows += Cat(R"({"name": "row_)", rows.size(), R"(", "when": ")", word,
                R"(", "value": 1},)");
  }
  const Room& room = RoomOf(Cat(
      R"({"preset": "shaanxi", "chow": true, "combine": "sum", "min_value": 7, "patterns": [)",
      rows, R"({"name": "win", "value": 1}]})"));
  // A win, all runs, one long suit, a straight, twin runs and an eye of 5s.
  EXPECT_EQ(Standing(HintOf(room, "112233m 456m 89m 55m")), "0: 7m");
  EXPECT_EQ(HintOf(room, "112233m 46m 89m 55m E").shanten, 1);
}

TEST(LookAheadTest, PlansAKongOnceAChowHasClosedEveryOtherWay) {
  const Room& room = RoomOf(R"({
    "preset": "shaanxi", "chow": true, "combine": "sum", "min_value": 2,
    "patterns": [{"name": "win", "value": 1},
                 {"name": "all_pungs", "when": "all_pungs", "value": 2},
                 {"name": "kong", "per": "kongs", "value": 1}]})");
  EXPECT_EQ(HintOf(room, "111p 456p 67s 99m", "chow 1m").shanten, 1);
}

TEST(LookAheadTest, PlansMeldsOfMixedKindsAndAddedKongs) {
  EXPECT_EQ(
      HintOf(RoomWhere("chows and kongs"), "111m 456m 78p 234s 55s").shanten,
      2);
  const Room& room = RoomWhere("kongs");
  EXPECT_EQ(HintOf(room, "9s", "pung 1m, pung 2m, pung 3p, pung 4s").shanten,
            1);
  EXPECT_EQ(HintOf(room, "9s", "chow 1m, chow 2m, chow 3p, chow 4s").shanten,
            Hint::kNoWayToWin);
}

TEST(LookAheadTest, FindsRoutesThatOnlyASeatWithSeveralMeldsMayTake) {
  const Room& room = RoomWhere("open_melds >= 2 and melds <= 3 and self_draw");
  EXPECT_EQ(Standing(HintOf(room, "333s 67s 99m", "pung 1m, pung 2p")),
            "0: 5s 8s");
}

TEST(LookAheadTest, GivesUpARouteWhoseTileCanNoLongerCome) {
  const Room& room = RoomWhere("straight");
  const Win holding = {BagOf("12346789m 555p 99s"), {}, 0, kNoTile, {}};
  const TileBag gone = TileBag::AllOf(kAllKinds & ~KindsOf("5m"));
  EXPECT_EQ(LookAhead(room, holding, 0, kEffortToPlay).WinNow().missing, 1);
  EXPECT_GT(LookAhead(room, holding, 0, kEffortToPlay, &gone).WinNow().missing,
            4);
}

TEST(LookAheadTest, WhereEveryCompleteHandWinsItIsTheDistanceToOne) {
  Random random(1);
  int compared = 0;
  for (const Room* room : EveryRoom()) {
    if (room->routes().bars_wins()) continue;
    Table table(*room,
                DealHand(*room, Dealing::kSampled, {.hand = random.Next()}));
    for (; !table.done() && !HasFailure();
         table.Apply(ChooseAction(table.view(), Style::kEager, random))) {
      const SeatView view = table.view();
      const KindSet discards = view.legal().discards();
      if (discards == 0 || random.Below(4) != 0) continue;
      const Win holding = view.Holding();
      const LookAhead ahead(*room, holding, discards, kEffortToHint);
      HandAnalysis analysis(*room, view.hand());
      for (const Tile tile : SetBits(discards)) {
        ++compared;
        EXPECT_EQ(ahead.win()[ahead.LaneOf(tile)],
                  analysis.WinAfterDiscard(tile))
            << TilesText(view.tiles()) << " less " << TileText(tile);
      }
    }
  }
  EXPECT_GT(compared, 10000);
}

double DrawnShareOfGreedy(const Room& room) {
  constexpr int kHands = 200;
  Random random;
  int drawn = 0;
  for (std::uint64_t hand = 0; hand < kHands; ++hand) {
    Table table(room, DealHand(room, Dealing::kSampled, {.hand = hand}));
    bool won = false;
    while (!table.done()) {
      const Action action = GreedyAgent().Decide(table.view(), random);
      won |= action == Action::Win();
      table.Apply(action);
    }
    drawn += !won;
  }
  return static_cast<double>(drawn) / kHands;
}

TEST(LookAheadTest, GreedyFindsTheWinsThatARoomAllows) {
  EXPECT_LT(DrawnShareOfGreedy(RoomOf(kEyes)), 0.05);
  EXPECT_LT(DrawnShareOfGreedy(RoomOf(kStraightOrDragons)), 0.4);
  EXPECT_LT(
      DrawnShareOfGreedy(RoomWhere(
          "open_melds and suits = 3 and not no_terminals and not all_runs")),
      0.2);
}

}  // namespace
}  // namespace zimo
