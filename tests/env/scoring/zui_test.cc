// The 21 published zui items. Items 10 and 21 are payments between seats.

#include <string_view>

#include "env/query/hand_query.h"
#include "env/scoring/jing_points.h"
#include "env/scoring/win_payment.h"
#include "gtest/gtest.h"
#include "tests/support/hands.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

constexpr WinWay kDiscard = {};
constexpr WinWay kDrawn = {.self_draw = true};
// Won with 8s, it scores nothing but the win.
constexpr std::string_view kBare = "123m 456m 99m 234p 67s";

// C and F are the jing.
Score Zui(std::string_view hand, std::string_view tile, WinWay way = kDiscard,
          std::string_view melds = "", std::string_view rules = "xian") {
  return Must(ScoreHand(RoomOf(rules),
                        {BagOf(hand), MeldsOf(melds), TileOf("C")},
                        TileOf(tile), way));
}

TEST(ZuiTest, Item1Win) {
  EXPECT_EQ(Zui(kBare, "8s").value, 15);
  EXPECT_EQ(Zui(kBare, "8s")[Item::kWin], 15);
  EXPECT_FALSE(Zui(kBare, "9s").wins);
}

TEST(ZuiTest, Item2LongSuit) {
  EXPECT_EQ(Zui("123456789m 55p 67s", "8s")[Item::kLongSuit], 1);
  EXPECT_EQ(Zui("456789m 55p 67s", "8s", kDiscard, "kong 1m")[Item::kLongSuit],
            2);
  EXPECT_FALSE(Zui("123456m 99p 234p 67s", "8s").wins);
}

TEST(ZuiTest, Item3MissingSuit) {
  EXPECT_EQ(Zui("123456m 99m 234p 67p", "8p")[Item::kMissingSuit], 2);
  EXPECT_EQ(Zui("123456m 99m EEE 67p", "8p")[Item::kMissingSuit], 2);
  EXPECT_EQ(Zui("123456m 99m EEE 67m", "8m")[Item::kMissingSuit], 2);
}

TEST(ZuiTest, Item4SameRank) {
  EXPECT_EQ(Zui("444m 123m 78m 444p 44s", "9m")[Item::kSameRank], 4);
}

TEST(ZuiTest, Item5ConcealedTriplet) {
  constexpr Item kItem = Item::kConcealedTriplet;
  EXPECT_EQ(Zui("444m 123m 78m 444p 44s", "9m")[kItem], 2);
  EXPECT_EQ(Zui("444m 123m 789m 44p 44s", "4p")[kItem], 2);
  EXPECT_EQ(Zui("444m 123m 78m 44s", "9m", kDiscard, "pung 4p")[kItem], 1);
}

TEST(ZuiTest, Item6ConcealedKong) {
  const Score score =
      Zui("456m 99m 234p 67s", "8s", kDiscard, "concealed_kong 1m");
  EXPECT_EQ(score[Item::kConcealedKong], 4);
  EXPECT_EQ(score[Item::kConcealedTriplet] + score[Item::kFourAlike], 0);
}

TEST(ZuiTest, Item7FourAlike) {
  EXPECT_EQ(Zui("111123m 99m 234p 67s", "8s")[Item::kFourAlike], 4);
  EXPECT_EQ(
      Zui("123m 99m 234p 67s", "8s", kDiscard, "pung 1m")[Item::kFourAlike], 4);
  EXPECT_EQ(Zui("1111557799m 22p 4s", "4s")[Item::kFourAlike], 4);
}

TEST(ZuiTest, Item8SingleWait) {
  EXPECT_EQ(Zui("123456m 99m 234p 68s", "7s")[Item::kSingleWait], 1);
  EXPECT_EQ(Zui("123456m 99m 234p 23s", "4s")[Item::kSingleWait], 1);
  EXPECT_EQ(Zui("123456m 99m 234p 78s", "6s")[Item::kSingleWait], 1);
  EXPECT_EQ(Zui("123456m 99m 234p 23s", "1s")[Item::kSingleWait], 0);
  EXPECT_EQ(
      Zui("123456m 99m 67s", "8s", kDiscard, "kong 5s")[Item::kSingleWait], 1);
}

TEST(ZuiTest, Item9TwinRuns) {
  EXPECT_EQ(Zui("334455m 99m 234p 67s", "8s")[Item::kTwinRuns], 4);
  EXPECT_EQ(Zui("33445m 99m 234p 678s", "5m")[Item::kTwinRuns], 2);
  EXPECT_EQ(
      Zui("345m 99m 234p 67s", "8s", kDiscard, "chow 3m")[Item::kTwinRuns], 0);
}

TEST(ZuiTest, Item9SelfDraw) {
  EXPECT_EQ(Zui("334455m 99m 234p 67s", "8s", kDrawn)[Item::kSelfDraw], 10);
  EXPECT_EQ(Zui(kBare, "8s", kDrawn).value, 15);
  EXPECT_EQ(Zui(kBare, "8s", kDrawn, "", "xian:self_draw_bonus=always").value,
            25);
}

Points Owed(std::string_view rules, bool self_draw, bool with_dealer,
            int streak) {
  return UsualShare<Points>(RoomOf(rules).rules(), RoomOf(rules).rows(), 15,
                            self_draw, with_dealer, streak);
}

TEST(ZuiTest, Item10DealerWinsAndLosesMore) {
  EXPECT_EQ(Owed("xian:streak_bonus=false", false, true, 3), 30);
  EXPECT_EQ(Owed("xian", false, true, 1), 32);
  EXPECT_EQ(Owed("xian", false, false, 3), 15);
}

TEST(ZuiTest, Item11SevenPairs) {
  EXPECT_EQ(Zui("1133557799m 22p 4s", "4s")[Item::kSevenPairs], 10);
  EXPECT_EQ(Zui("1111557799m 22p 4s", "4s")[Item::kSevenPairs], 50);
  EXPECT_EQ(Zui("1111555599m 22p 4s", "4s")[Item::kSevenPairs], 100);
  const Score also_sets = Zui("223344m 667788m 5p", "5p");
  EXPECT_EQ(also_sets[Item::kSevenPairs], 10);
  EXPECT_EQ(also_sets[Item::kTwinRuns], 8);
}

TEST(ZuiTest, Item12PureSuit) {
  const Score score = Zui("123456789m 234m 5m", "5m");
  EXPECT_EQ(score[Item::kPureSuit], 100);
  EXPECT_EQ(score[Item::kMissingSuit], 0);
  EXPECT_EQ(Zui("123456789m 234m E", "E")[Item::kPureSuit], 0);
}

TEST(ZuiTest, Item13Sea) {
  EXPECT_EQ(Zui(kBare, "8s", {.sea = true})[Item::kSea], 15);
}

TEST(ZuiTest, Item14Heavenly) {
  EXPECT_EQ(Zui(kBare, "8s", {.heavenly = true}).value, 215);
}

TEST(ZuiTest, Item15Earthly) {
  EXPECT_EQ(Zui(kBare, "8s", {.earthly = true}).value, 165);
}

TEST(ZuiTest, Item16ReplacementDoublesTheTotal) {
  EXPECT_EQ(
      Zui("456m 99m 234p 67s", "8s", {.replacement = true}, "concealed_kong 1m")
          .value,
      2 * (15 + 1 + 4));
}

TEST(ZuiTest, Item17LinkedTriplets) {
  EXPECT_EQ(Zui("222333444m 99p 67s", "8s")[Item::kLinkedTriplets], 100);
  EXPECT_EQ(Zui("222333m 99p 67s", "8s", kDiscard,
                "concealed_kong 4m")[Item::kLinkedTriplets],
            0);
  EXPECT_EQ(Zui("888999m 111p 11m 67s", "8s")[Item::kLinkedTriplets], 0);
}

TEST(ZuiTest, Item18FourTriplets) {
  EXPECT_EQ(Zui("222555888m 99p 44s", "4s", kDrawn)[Item::kFourTriplets], 100);
  EXPECT_EQ(Zui("222555888m 99p 44s", "4s")[Item::kFourTriplets], 0);
}

TEST(ZuiTest, Item19TenOfARank) {
  EXPECT_EQ(Zui("555m 456m 555p 555s 9m", "9m")[Item::kTenOfARank], 100);
  EXPECT_EQ(Zui("555m 123m 555p 555s 9m", "9m")[Item::kTenOfARank], 0);
}

TEST(ZuiTest, Item20DoubleTwin) {
  const Score score = Zui("223344m 667788m 5p", "5p", kDrawn);
  EXPECT_EQ(score[Item::kDoubleTwin], 100);
  EXPECT_EQ(score[Item::kTwinRuns], 0);
  EXPECT_EQ(Zui("223344m 667788m 5p", "5p")[Item::kDoubleTwin], 0);
  EXPECT_EQ(Zui("223344m 66778m 55p", "8m", kDrawn)[Item::kTwinRuns], 6);
}

TEST(ZuiTest, Item21Streak) {
  EXPECT_EQ(Owed("hefei", true, true, 3), 15 + 12);
  EXPECT_EQ(Owed("hefei", false, true, 3), 15 + 6);
  EXPECT_EQ(Owed("xian", true, true, 3), 30 + 12);
}

TEST(JingTest, AWildTileCountsAsWhatItStandsFor) {
  EXPECT_EQ(Zui("123456789m 23m C 5m", "5m")[Item::kPureSuit], 100);
  EXPECT_TRUE(Zui("12345m C 99m 234p 67s", "8s").wins);
}

TEST(JingTest, ADiscardedOrMeldedJingIsOnlyItself) {
  EXPECT_TRUE(Zui(kBare, "C", kDrawn).wins);
  EXPECT_FALSE(Zui(kBare, "C").wins);
  EXPECT_EQ(Zui("123456789m 5m", "5m", kDiscard, "pung C")[Item::kPureSuit], 0);
}

TEST(JingTest, AllEightWildTilesGetTheirBestReading) {
  // Twelve 5m and a pair: four triplets that are also seven pairs.
  EXPECT_EQ(Zui("CCCC FFFF 5555m 4m", "4m", kDrawn).value,
            15 + 6 + 8 + 4 + 4 + 100 + 100 + 100 + 100);
}

TEST(JingTest, TheSecondJingWrapsAround) {
  const Room& room = RoomOf("xian");
  EXPECT_EQ(room.JingKinds(TileOf("3s")), KindsOf("34s"));
  EXPECT_EQ(room.JingKinds(TileOf("9m")), KindsOf("91m"));
  EXPECT_EQ(room.JingKinds(TileOf("N")), KindsOf("N E"));
  EXPECT_EQ(room.JingKinds(TileOf("P")), KindsOf("P C"));
  EXPECT_EQ(RoomOf("hefei").NextKind(TileOf("8p")), TileOf("2p"));
}

TEST(JingTest, PointsSurgeFromFiveAndDoubleForASoleHolder) {
  const auto collected = [](int mains, int seconds, bool sole) {
    return JingPayment({}, mains, seconds, sole, /*working=*/nullptr);
  };
  EXPECT_EQ(collected(0, 0, false), 0);
  EXPECT_EQ(collected(1, 1, false), 3);
  EXPECT_EQ(collected(2, 0, false), 4);
  EXPECT_EQ(collected(2, 1, false), 10);
  EXPECT_EQ(collected(1, 1, true), 6);
  EXPECT_EQ(collected(4, 4, true), 216);
}

}  // namespace
}  // namespace zimo
