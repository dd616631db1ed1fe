#include "eval/soak.h"

#include <string>
#include <string_view>
#include <vector>

#include "env/rules/official_fan.h"
#include "env/rules/presets.h"
#include "env/table/match.h"
#include "eval/invariants.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/must.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsSubsetOf;
using testing::Not;

RoomFamily AllRooms(std::string_view preset) {
  return Must(RoomFamily::AllRooms(RoomOf(preset).rules()));
}

TEST(SoakTest, AShortSoakReachesAllButTheRarestItems) {
  const std::vector<std::string> rarest = {"item heavenly",
                                           "item earthly",
                                           "item double_twin",
                                           "item ten_of_a_rank",
                                           "item four_triplets",
                                           "item linked_triplets",
                                           "item replacement_lone_wait",
                                           "item only_terminals",
                                           "item pairs_258",
                                           "item triple_dragon_pairs",
                                           "item double_dragon_258",
                                           "item four_kongs",
                                           "item triple_dragon_258"};
  for (const Preset& preset : Presets()) {
    if (preset.rules.scoring == Scoring::kOfficial) continue;  // See below.
    const RoomFamily family = AllRooms(preset.name);
    const Tally tally = Must(Soak(family, {.hands = 100'000, .threads = 2}));
    EXPECT_EQ(tally.hands(), 100'000);
    EXPECT_THAT(tally.Unseen(family), IsSubsetOf(rarest)) << preset.name;
  }
}

// Its dearer fan come once in millions of hands, so cases/mcr_wins.jsonl has
// them all instead.
TEST(SoakTest, ChineseOfficialMeetsEveryActionAndItsCheaperFan) {
  const RoomFamily family = AllRooms("mcr");
  const Tally tally = Must(Soak(family, {.hands = 8000, .threads = 2}));
  std::vector<std::string> dearer;
  for (const FanRow& row : kFanRows) {
    if (row.points > 4) dearer.push_back(Cat("item ", row.name));
  }
  EXPECT_THAT(tally.Unseen(family), IsSubsetOf(dearer));
}

TEST(SoakTest, TheTallyDependsOnTheSeedAndNotOnTheThreads) {
  const RoomFamily family = AllRooms("xian");
  const Tally one = Must(Soak(family, {.hands = 500, .threads = 1}));
  EXPECT_TRUE(one == Must(Soak(family, {.hands = 500, .threads = 3})));
  EXPECT_FALSE(one == Must(Soak(family, {.hands = 500, .seed = 1})));
}

TEST(SoakTest, UnseenListsOnlyWhatTheRulesAllow) {
  const std::vector<std::string> hefei = Tally().Unseen(AllRooms("hefei"));
  EXPECT_THAT(hefei, Contains("action kong 5m"));
  EXPECT_THAT(hefei, Contains("item pure_suit"));
  EXPECT_THAT(hefei, Not(Contains("action discard 1m")));
  EXPECT_THAT(hefei, Not(Contains("action pung 5m")));
  EXPECT_THAT(hefei, Not(Contains("item plain")));
  EXPECT_THAT(hefei, Not(Contains("payment jing")));
  EXPECT_THAT(Tally().Unseen(AllRooms("ningdu")), Contains("item last_tile"));
}

TEST(InvariantsTest, ADoubledTileIsNoticed) {
  const Room& room = RoomOf("ningdu");
  Deal deal = DealHand(room, Dealing::kFixed, {});
  EXPECT_TRUE(CheckTiles(Table(room, deal)).ok());
  Tile& last = deal.wall[room.wall_size() - 1];
  last = (last + 1) % kKinds;
  EXPECT_THAT(CheckTiles(Table(room, deal)).message(), HasSubstr("there are"));
}

TEST(InvariantsTest, AnEarlyEndAndAStrayPaymentAreNoticed) {
  const Room& room = RoomOf("ningdu");
  std::vector<Payment> payments;
  Table table(room, DealHand(room, Dealing::kFixed, {}), &payments);
  EXPECT_THAT(CheckEnd(table, payments).message(), HasSubstr("tiles left"));
  Random random;
  while (!table.done()) table.Apply(table.legal().Sample(random));
  EXPECT_TRUE(CheckEnd(table, payments).ok());
  payments.push_back({0, 1, 3, PaidFor::kKong});
  EXPECT_THAT(CheckEnd(table, payments).message(), HasSubstr("do not add up"));
}

}  // namespace
}  // namespace zimo
