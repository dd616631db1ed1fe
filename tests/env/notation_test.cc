#include "env/notation.h"

#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "gtest/gtest.h"
#include "tests/support/hands.h"
#include "tests/support/results.h"

namespace zimo {
namespace {

std::string Read(std::string_view text) {
  return TilesText(Must(ParseTiles(text)));
}

TEST(NotationTest, EveryTileAndActionReadsBackAsPrinted) {
  for (Tile tile = 0; tile < kKinds; ++tile) {
    EXPECT_EQ(TileOf(TileText(tile)), tile);
  }
  for (int id = 0; id < kMaxActions; ++id) {
    EXPECT_EQ(ActionOf(ActionText(Action(id))).id(), id);
  }
  EXPECT_EQ(KindsText(kHonourKinds), "E S W N C F P");
}

TEST(NotationTest, ReadsShortFormsCapitalsAndCommas) {
  EXPECT_EQ(Read("123m45p6s"), "1m 2m 3m 4p 5p 6s");
  EXPECT_EQ(Read("1M,2P, 3S;e"), "1m 2p 3s E");
  EXPECT_EQ(Read("1234567z"), "E S W N P F C");
  EXPECT_EQ(Read(" "), "");
}

TEST(NotationTest, ALetterStraightAfterADigitIsASuit) {
  EXPECT_EQ(Read("5SS5PP"), "5s S 5p P");
}

TEST(NotationTest, ReadsFullWidthCharacters) {
  EXPECT_EQ(Read("１２ｍ，３Ｐ　Ｅ、７ｚ"), "1m 2m 3p E C");
}

TEST(NotationTest, ReadsChineseNames) {
  EXPECT_EQ(Read("一万 5筒 五饼 3条 九索 伍萬"), "1m 5p 5p 3s 9s 5m");
  EXPECT_EQ(Read("东東南西北中发發白"), "E E S W N C F F P");
  EXPECT_EQ(Read("红中白板发财东风一二三万"), "C P F E 1m 2m 3m");
}

TEST(NotationTest, ReadsEveryTileGlyph) {
  EXPECT_EQ(Read("🀇🀈🀉🀊🀋🀌🀍🀎🀏🀙🀚🀛🀜🀝🀞🀟🀠🀡🀐🀑🀒🀓🀔🀕🀖🀗🀘🀀🀁🀂🀃🀄\uFE0F🀅🀆"),
            KindsText(kAllKinds));
}

TEST(NotationTest, BadTilesAreRefusedWithTheCause) {
  EXPECT_TRUE(Refused(ParseTiles("1m xm"), "cannot read a tile at 'xm'"));
  EXPECT_TRUE(Refused(ParseTiles("0z"), "0z is not a tile"));
  EXPECT_TRUE(Refused(ParseTiles("1w 2t"), "write tiles like 123m"));
  EXPECT_TRUE(Refused(ParseTiles("1-9m"), "has no suit"));
  EXPECT_TRUE(Refused(ParseTiles("W1 J4"), "'W1 J4' has no suit"));
  EXPECT_TRUE(Refused(ParseTiles("123"), "has no suit"));
  EXPECT_TRUE(Refused(ParseTiles("1 m"), "has no suit"));
  EXPECT_TRUE(Refused(ParseTiles("8z"), "8z is not a tile"));
  EXPECT_TRUE(Refused(ParseTiles("红"), "cannot read a tile"));
  EXPECT_TRUE(Refused(ParseTiles("\xB6\xAB"), "cannot read a tile"));
  EXPECT_TRUE(Refused(ParseTile("12m"), "expected one tile"));
  EXPECT_TRUE(Refused(ParseTileBag("11111m"), "five or more of 1m"));
}

TEST(NotationTest, ReadsMeldsAndActions) {
  EXPECT_EQ(Join(MeldsOf("Chow 3M, pung 东, kong 5p, concealed_kong 5z"), ", ",
                 MeldText),
            "chow 3m, pung E, kong 5p, concealed_kong P");
  EXPECT_EQ(ActionText(ActionOf(" DISCARD 五万 ")), "discard 5m");
  EXPECT_TRUE(Refused(ParseMeld("run 1m"), "is not a meld"));
  EXPECT_TRUE(Refused(ParseMeld("chow 8m"), "no run starts at 8m"));
  EXPECT_TRUE(Refused(ParseAction("chow E"), "no run starts at E"));
  EXPECT_TRUE(Refused(ParseAction("win 5m"), "is not an action"));
  EXPECT_TRUE(Refused(ParseAction("discard"), "expected one tile"));
}

TEST(NotationTest, ReadsOtherProgramsAndNicknames) {
  EXPECT_EQ(Read("406p 5mr"), "4p 5p 6p 5m");
  EXPECT_EQ(Read("幺鸡 二条 小雞 么筒"), "1s 2s 1s 1p");
  EXPECT_EQ(Read("W1 b4 T9,F1F4 J1 J2 J3"), "1m 4p 9s E N C F P");
  EXPECT_EQ(Read("W1m F1p"), "W 1m F 1p");
  EXPECT_EQ(Read("12m/3p|4s-E"), "1m 2m 3p 4s E");
}

TEST(NotationTest, ReadsAMeldByAnyWordAndAllOfItsTiles) {
  for (const auto& [typed, meant] : {std::pair("pung 555m", "pung 5m"),
                                     {"碰 五万", "pung 5m"},
                                     {"碰东", "pung E"},
                                     {"PON: 055m", "pung 5m"},
                                     {"EEE", "pung E"},
                                     {"[111m]", "pung 1m"},
                                     {"435s", "chow 3s"},
                                     {"吃 三四五万", "chow 3m"},
                                     {"明杠 5555p", "kong 5p"},
                                     {"concealed kong 5p", "concealed_kong 5p"},
                                     {"【暗杠 中】", "concealed_kong C"}}) {
    EXPECT_EQ(MeldText(Must(ParseMeld(typed))), meant);
  }
  EXPECT_EQ(ActionText(ActionOf("chi 354m")), "chow 3m");
  EXPECT_EQ(ActionText(ActionOf("暗杠五万")), "kong 5m");
  EXPECT_EQ(ActionText(ActionOf("自摸")), "win");
}

TEST(NotationTest, AnAmbiguousMeldIsQuotedWithTheValidForm) {
  EXPECT_TRUE(Refused(ParseMeld("5555m"), "kong 5m or concealed_kong 5m"));
  EXPECT_TRUE(Refused(ParseMeld("吃 四万"), "'吃 四万' could be any run"));
  EXPECT_TRUE(Refused(ParseMeld("pung 556m"), "'pung 556m' are not a pung"));
  EXPECT_TRUE(Refused(ParseMeld("chow 89m1p"), "are not a chow"));
  EXPECT_TRUE(Refused(ParseMeld("ESC"), "is not a meld"));
}

TEST(NotationTest, AHandHasMeldsInBracketsAndItsNewestTileAfterAPlus) {
  const WrittenHand hand =
      Must(ParseHand("[111m] 45p（吃234s）77p＋6p (kong E)"));
  EXPECT_EQ(TilesText(hand.tiles), "4p 5p 7p 7p 6p");
  EXPECT_EQ(Join(hand.melds, ", ", MeldText), "pung 1m, chow 2s, kong E");
  EXPECT_EQ(TileText(hand.newest), "6p");
  EXPECT_TRUE(Refused(ParseHand("[111m 45p"), "is not closed"));
  EXPECT_TRUE(Refused(ParseHand("[11m] 45p"), "'11m' is not a meld"));
  EXPECT_TRUE(Refused(ParseHand("1m+23m"), "must come before the last tile"));
  EXPECT_TRUE(Refused(ParseHand("1m\xFF[111p]"), "cannot read a tile"));
}

TEST(ActionTest, Version1NumbersNeverChange) {
  EXPECT_EQ(kActionVersion, 1);
  EXPECT_EQ(Join(std::array{0, 33, 34, 67, 68, 101, 102, 109, 122, 123, 124},
                 ", ", [](int id) { return ActionText(Action(id)); }),
            "discard 1m, discard P, kong 1m, kong P, pung 1m, pung P, chow 1m, "
            "chow 1p, chow 7s, win, pass");
}

TEST(ActionTest, AMaskMarksEachMemberAndStaysInItsRow) {
  for (int id = 0; id < kActions; ++id) {
    ActionSet set;
    set.Add(Action(id));
    std::array<std::uint8_t, kActions + 1> mask;
    mask.fill(9);
    set.WriteMask(mask.data());
    std::array<std::uint8_t, kActions + 1> expected = {};
    expected[id] = 1;
    expected.back() = 9;
    EXPECT_EQ(mask, expected);
  }
}

TEST(ActionTest, SamplingIsUniformOverTheMembers) {
  ActionSet set;
  for (const int id : {0, 63, 64, 124}) set.Add(Action(id));
  std::array<int, kActions> counts = {};
  Random random;
  for (int i = 0; i < 4000; ++i) ++counts[set.Sample(random).id()];
  for (const Action action : set) EXPECT_NEAR(counts[action.id()], 1000, 100);
}

}  // namespace
}  // namespace zimo
