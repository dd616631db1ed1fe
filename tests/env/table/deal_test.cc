#include "env/table/deal.h"

#include <array>
#include <span>
#include <string>
#include <vector>

#include "base/json.h"
#include "env/rules/presets.h"
#include "env/rules/rule_fields.h"
#include "env/table/match.h"
#include "env/table/record.h"
#include "gtest/gtest.h"
#include "tests/support/hands.h"
#include "tests/support/play.h"
#include "tests/support/results.h"
#include "tests/support/rooms.h"
#include "tests/support/script.h"

namespace zimo {
namespace {

WallBreak Break(std::string_view rules, Seat dealer, Roll first,
                Roll second = {}) {
  Deal deal;
  deal.dealership.dealer = dealer;
  deal.wall_dice = first;
  deal.second_wall_dice = second;
  return BreakOf(RoomOf(rules), deal);
}

TEST(DiceTest, ThreeAndSixOpenTheDealersOwnSideAtTheFourthStack) {
  EXPECT_EQ(Break("xian", 2, {{3, 6}}), (WallBreak{2, 3}));
  EXPECT_EQ(Break("xian", 2, {{6, 3}}), (WallBreak{2, 3}));
}

TEST(DiceTest, SumsPickThePublishedSeats) {
  std::string picked;
  for (std::uint8_t sum = 2; sum <= 12; ++sum) {
    const std::uint8_t half = sum / 2;
    picked += Cat(Roll{{half, static_cast<std::uint8_t>(sum - half)}}.Picks(0));
  }
  EXPECT_EQ(picked, "12301230123");
}

TEST(DiceTest, ASecondRollCountsStacksAndRunsOnClockwise) {
  EXPECT_EQ(Break("xian", 0, {{1, 1}}, {{6, 6}}), (WallBreak{1, 12}));
  EXPECT_EQ(Break("hefei", 0, {{1, 1}}, {{6, 6}}), (WallBreak{0, 2}));
  EXPECT_EQ(Break("hefei", 0, {{1, 2}}, {{5, 5}}), (WallBreak{2, 10}));
  EXPECT_EQ(Break("hefei", 0, {{1, 2}}, {{5, 6}}), (WallBreak{1, 0}));
}

TEST(MatchTest, ARollPicksTheFirstDealerAndLaterHandsFollowOn) {
  const Room& room = RoomOf("xian");
  unsigned dealers = 0;
  for (std::uint64_t hand = 0; hand < 640; ++hand) {
    const Deal deal = DealHand(room, Dealing::kMatches, {.hand = hand}, {3, 7});
    if (hand % 16 != 0) {
      EXPECT_EQ(deal.dealership, (Dealership{3, 7}));
      continue;
    }
    EXPECT_EQ(deal.dealership, (Dealership{deal.dealer_dice.Picks(0), 1}));
    dealers |= 1U << deal.dealership.dealer;
  }
  EXPECT_EQ(dealers, 15);
  EXPECT_EQ(
      DealHand(RoomOf("ningdu"), Dealing::kMatches, {}, {3, 1}).dealership,
      Dealership{});
}

TEST(MatchTest, SampledStreaksAreMostlyOneToFour) {
  std::array<int, 17> streaks = {};
  for (std::uint64_t hand = 0; hand < 1000; ++hand) {
    ++streaks.at(DealHand(RoomOf("hefei"), Dealing::kSampled, {.hand = hand})
                     .dealership.streak);
  }
  EXPECT_GT(streaks[1] + streaks[2] + streaks[3] + streaks[4], 950);
  EXPECT_GT(streaks[4], 0);
}

TEST(DealTest, AWallMustBeTheRoomsTileSet) {
  const Room& room = RoomOf("hefei");
  const Deal deal = BuildDeal(room, {.hands = {"2m"}});
  std::vector<Tile> wall(deal.wall.begin(), deal.wall.begin() + 84);
  EXPECT_TRUE(Refused(MakeDeal(room, deal.wall, {}, 0), "has 136 tiles"));
  EXPECT_TRUE(Refused(MakeDeal(room, wall, {4, 1}, 0), "dealer"));
  EXPECT_TRUE(Refused(MakeDeal(room, wall, {0, 0}, 0), "streak"));
  wall[0] = TileOf("3m");
  EXPECT_TRUE(Refused(MakeDeal(room, wall, {}, 0), "has 5 of 3m"));
  wall[0] = TileOf("E");
  EXPECT_TRUE(Refused(MakeDeal(room, wall, {}, 0), "E is not in the tile set"));
}

TEST(RecordTest, ABadScriptIsRefusedWithItsPlace) {
  const Room& room = RoomOf("xian");
  const Deal deal = BuildDeal(
      room, {.hands = {"123456789m 123p E"}, .draws = "E", .indicator = "C"});
  const Json good = RecordToJson(room, {deal, {Action::Win()}});
  const auto with = [&good](std::string_view changes) {
    Json json = good;
    json.update(Must(ParseJson(changes)));
    return AnswerReplay(json);
  };
  EXPECT_EQ(PrintJson(Must(with(R"({"id": 7})")).at("id")), "7");
  EXPECT_TRUE(Refused(with(R"({"actions": ["discard 9s"]})"),
                      "action 1: 'discard 9s' is illegal; seat 0 may: disc"));
  EXPECT_TRUE(Refused(with(R"({"actions": ["jump"]})"), "action 1: 'jump'"));
  EXPECT_TRUE(Refused(with(R"({"actions": []})"), "too few"));
  EXPECT_TRUE(Refused(with(R"({"actions": ["win", "pass"]})"), "too many"));
  EXPECT_TRUE(Refused(with(R"({"jing_roll": null})"), "jing_roll: is missing"));
  EXPECT_TRUE(Refused(with(R"({"wall": "1m"})"), "wall: has 1 tiles"));
  EXPECT_TRUE(Refused(with(R"({"dice": {"wall": [7, 1]}})"), "dice: wall"));
  EXPECT_TRUE(Refused(with(R"({"format_version": 2})"), "newer"));
}

std::string PlayedRecord(const Room& room, std::uint64_t hand) {
  Record record = {DealHand(room, Dealing::kSampled, {.hand = hand}), {}};
  Random random(hand);
  const Style style = hand % 2 == 0 ? Style::kEager : Style::kPatient;
  for (Table table(room, record.deal); !table.done();) {
    table.Apply(
        record.actions.emplace_back(ChooseAction(table.view(), style, random)));
  }
  Json json = RecordToJson(room, record);
  json.erase("rules");
  return PrintJson(json);
}

bool PlayDiffers(const Room& a, const Room& b) {
  for (std::uint64_t hand = 0; hand < 5000; ++hand) {
    if (PlayedRecord(a, hand) != PlayedRecord(b, hand)) return true;
  }
  return false;
}

TEST(OptionsTest, EveryValueOfEveryOptionChangesSomeHand) {
  for (const Preset& preset : Presets()) {
    // The last room has every option on, so none hides another.
    const Room& base = *RoomsOfPreset(preset.name).back();
    for (const std::string_view option : preset.options) {
      Rules rules = base.rules();
      const RuleField field = FieldOf(rules, option);
      std::vector<std::string> values = field.Values();
      if (values.empty()) values = {"2"};
      std::erase(values, field.Text());
      for (const std::string& value : values) {
        Must(field.Set(value));
        EXPECT_TRUE(PlayDiffers(base, Must(Room::Create(rules))))
            << preset.name << ":" << option << "=" << value;
      }
    }
  }
}

}  // namespace
}  // namespace zimo
