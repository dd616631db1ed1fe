// The flow of Nanchang. The cases have its scores.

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

TEST(NanchangTest, AnyThreeWindsAreAChow) {
  Table table =
      After("nanchang", {.hands = {"E", "S W N"}, .indicator = "1m"}, "");
  PlayOne(table, "discard E");
  for (const char* chow : {"chow E S W", "chow E S N", "chow E W N"}) {
    EXPECT_TRUE(May(table, chow));
  }
  EXPECT_FALSE(May(table, "chow S W N"));
  Play(table, "1: chow N E S");
  EXPECT_EQ(table.view().melds().Tiles(), BagOf("E S N"));
}

TEST(NanchangTest, AHandThatWaitsOnAnythingDeclaresBeforeItsDrawAndMustWin) {
  const WallPlan plan = {.hands = {"", "123456789p 234s 1m"},
                         .draws = "9m 9m 9m E E N",
                         .indicator = "1m"};
  Table table = After("nanchang", plan,
                      "0: discard 9m, 1: discard 9m, 2: discard 9m, 3: discard "
                      "E, 0: discard E, 1: ready");
  EXPECT_EQ(ActionsText(table.legal()), "win");
  Play(table, "1: win");
  // One fan, doubled for the self-draw and for the dealer, and 5 more. Its one
  // main jing is the only jing held, and so is 4 from each seat.
  EXPECT_EQ(table.scores(), (Scores{-17, 43, -13, -13}));
}

TEST(NanchangTest, TheFeederOfAJingPaysForTheSurgeThatItSetsOff) {
  // Two main jing are 4. The third makes 6, which surges to 18: the feeder pays
  // the 12 over for all three seats.
  std::vector<Payment> log;
  Table table =
      After("nanchang",
            {.hands = {"1m 2222m", "11m"}, .indicator = "1m", .jing_roll = 3},
            "0: discard 1m, 1: pung 1m", &log);
  Scores from = {};
  Drift(table);
  ASSERT_EQ(table.public_state().rivers.Counts(1)[TileOf("1m")] +
                table.public_state().rivers.Counts(1)[TileOf("2m")],
            0);
  for (const Payment& payment : log) {
    if (payment.to == 1) from[payment.from] += payment.points;
  }
  EXPECT_EQ(from, (Scores{42, 0, 6, 6}));
}

TEST(NanchangTest, KongsArePaidEvenIfNobodyWins) {
  std::vector<Payment> log;
  Table table = After("nanchang", {.hands = {"2222m 9999p"}, .indicator = "1m"},
                      "0: kong 2m, 0: kong 9p", &log);
  Drift(table);
  Points kongs = 0;
  for (const Payment& payment : log) {
    if (payment.reason == PaidFor::kKong) kongs += payment.points;
  }
  EXPECT_EQ(kongs, 3 * (10 + 2));
}

}  // namespace
}  // namespace zimo
