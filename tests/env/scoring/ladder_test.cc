// The published Ningdu score table, row by row.

#include <ostream>
#include <string>
#include <string_view>

#include "env/query/hand_query.h"
#include "env/scoring/bonus_tiles.h"
#include "gtest/gtest.h"
#include "tests/support/hands.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

struct Row {
  std::string_view name;
  std::string_view hand;  // It waits on E.
  std::string_view melds;
  WinWay way;
  int normal;
  int raised;
};

void PrintTo(const Row& row, std::ostream* out) { *out << row.name; }

constexpr WinWay kSelfDrawn = {.self_draw = true};
constexpr WinWay kAfterKong = {.replacement = true};
constexpr std::string_view kFourMelds =
    "pung 1m, pung 5p, kong 9s, concealed_kong C";

constexpr auto kRows = std::to_array<Row>({
    {"plain", "123m 456m 789p 222s E", "", kSelfDrawn, 2, 2},
    {"all_pungs", "111m 555p 222s E", "pung C", kSelfDrawn, 6, 6},
    {"heavenly", "123m 456m 789p 222s E", "", {.heavenly = true}, 10, 10},
    {"seven_pairs", "1144m 2299p 3377s E", "", kSelfDrawn, 10, 12},
    {"luxury_seven_pairs", "1111m 2299p 3377s E", "", kSelfDrawn, 12, 16},
    {"lone_wait", "E", kFourMelds, kSelfDrawn, 10, 12},
    {"robbed_kong", "123m 456m 789p 23s SS", "", {.rob = true}, 12, 16},
    {"replacement", "123m 456m 789p E", "kong C", kAfterKong, 6, 6},
    {"replacement_all_pungs", "111m 555p 222s E", "kong C", kAfterKong, 12, 12},
    {"replacement_lone_wait", "E", kFourMelds, kAfterKong, 20, 24},
});

Score ScoreOf(std::string_view rules, std::string_view hand, WinWay way,
              std::string_view melds = "") {
  // A robbed kong holds all four copies, so it can only complete a run.
  const Tile tile = way.rob ? TileOf("4s") : kEast;
  return Must(
      ScoreHand(RoomOf(rules), {BagOf(hand), MeldsOf(melds)}, tile, way));
}

class LadderRowTest : public testing::TestWithParam<Row> {};

TEST_P(LadderRowTest, PaysThePublishedAmounts) {
  Row row = GetParam();
  const auto value = [&row](std::string_view rules) {
    return ScoreOf(rules, row.hand, row.way, row.melds).value;
  };
  EXPECT_EQ(value("ningdu"), row.normal);
  EXPECT_EQ(value("ningdu:raised=true"), row.raised);
  EXPECT_EQ(value("ningdu:last_tile=true"), row.normal);
  const Score score = ScoreOf("ningdu", row.hand, row.way, row.melds);
  ASSERT_EQ(score.Items().size(), 1);
  EXPECT_EQ(score.Items()[0].name, row.name);
  EXPECT_EQ(score.Items()[0].value, row.normal);

  if (row.way.heavenly || row.way.rob) return;
  row.way.last = true;
  EXPECT_EQ(value("ningdu"), row.normal);
  EXPECT_EQ(value("ningdu:last_tile=true"), 2 * row.normal);
  EXPECT_EQ(value("ningdu:last_tile=true,raised=true"), 2 * row.raised + 2);
}

INSTANTIATE_TEST_SUITE_P(Ningdu, LadderRowTest, testing::ValuesIn(kRows),
                         testing::PrintToStringParamName());

TEST(LadderTest, OnlyTheHighestRowIsPaid) {
  EXPECT_EQ(ScoreOf("ningdu", "1111m 2299p 3377s E", {.heavenly = true}).value,
            12);
  EXPECT_EQ(ScoreOf("ningdu", "112233m 445566p E", kSelfDrawn).value, 10);
  EXPECT_EQ(ScoreOf("ningdu", "111222333m 555p E", kSelfDrawn).value, 6);
}

TEST(LadderTest, FourRunsAndAPairAreAPlainWin) {
  EXPECT_EQ(ScoreOf("ningdu", "123456789m 123p E", kSelfDrawn).value, 2);
}

TEST(LadderTest, ADiscardDoesNotWin) {
  EXPECT_FALSE(ScoreOf("ningdu", "123456789m 123p E", {}).wins);
}

TEST(BonusTilesTest, EachSeatHasThePublishedKinds) {
  const Room& room = RoomOf("ningdu:bonus_tiles=2");
  EXPECT_EQ(LuckyKinds(room, 3, 3), KindsOf("159m 159p 159s E C"));
  EXPECT_EQ(LuckyKinds(room, 3, 0), KindsOf("26m 26p 26s S F"));
  EXPECT_EQ(LuckyKinds(room, 3, 1), KindsOf("37m 37p 37s W P"));
  EXPECT_EQ(LuckyKinds(room, 3, 2), KindsOf("48m 48p 48s N"));
  EXPECT_EQ(LuckyKinds(RoomOf("ningdu:bonus_tiles=2,players=3"), 2, 0),
            KindsOf("26m 26p 26s S F"));
  EXPECT_EQ(LuckyKinds(RoomOf("ningdu:bonus_tiles=2,bonus_mode=dealer"), 3, 1),
            KindsOf("159m 159p 159s E C"));
}

}  // namespace
}  // namespace zimo
