#include "training/rollout/hand_plan.h"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/file.h"
#include "env/notation.h"
#include "env/rules/presets.h"
#include "gtest/gtest.h"
#include "tests/support/must.h"
#include "tests/training/small_runs.h"
#include "training/first_checkpoint.h"
#include "training/rollout/rare_hands.h"
#include "training/room_list.h"

namespace zimo {
namespace {

constexpr char kDealtWin[] =
    R"({"seat":0,"dealer":0,"tiles_left":83,"seats":[{},{},{},{}],)"
    R"("hand":"222555m66667777m","drawn":"6m"})";

std::string StartingFrom(const std::string& lines) {
  const std::string path = testing::TempDir() + "/positions.jsonl";
  EXPECT_TRUE(WriteFile(path, lines).ok());
  return Cat("starts { positions: 0.3 positions_file: '", path, "' }");
}

TEST(RareHands, BigHandsUseTheRoomsTilesAndAreOftenDealtWins) {
  for (const Preset& preset : Presets()) {
    const Room room = Must(Room::Create(preset.rules));
    Random random;
    int dealt_wins = 0;
    for (int hand = 0; hand < 1000; ++hand) {
      Deal deal = ShuffleDeal(room, random);
      DealBigHand(room, random, deal);
      ASSERT_TRUE(MakeDeal(room, std::span(deal.wall).first(room.wall_size()),
                           {}, deal.jing_roll)
                      .ok());
      dealt_wins += Table(room, deal).legal().Has(Action::Win());
    }
    // With a void suit, no win is offered before the opening choices, and in
    // Shanxi none before the ready call.
    EXPECT_EQ(dealt_wins > 20,
              !preset.rules.void_suit && preset.name != "shanxi")
        << preset.name;
  }
}

TEST(RareHands, PlayReachesTheLastTilesWithoutFinishing) {
  for (const Preset& preset : Presets()) {
    const Room room = Must(Room::Create(preset.rules));
    Random random;
    for (int hand = 0; hand < 100; ++hand) {
      Table table(room, ShuffleDeal(room, random));
      for (const Action action : ActionsToLastTiles(table, random)) {
        ASSERT_TRUE(table.legal().Has(action));
        table.Apply(action);
      }
      ASSERT_FALSE(table.done());
      const bool must_win = table.legal() == ActionSet::Only(Action::Win());
      if (must_win && !preset.rules.must_win_when.empty()) continue;
      EXPECT_LE(table.public_state().tiles_left, 16) << preset.name;
    }
  }
}

TEST(HandPlan, EachKindOfStartGetsItsShare) {
  const proto::Checkpoint checkpoint = Must(FirstCheckpoint(SmallConfig(
      StartingFrom(kDealtWin).insert(9, "big_hands: 0.1 last_tiles: 0.2 "))));
  const std::vector<Room> room_list = {Must(Room::Parse("ningdu"))};
  const HandStarts planner = Must(HandStarts::Create(checkpoint, room_list));
  int positions = 0;
  int big_hands = 0;
  int last_tiles = 0;
  for (std::uint64_t hand = 0; hand < 2000; ++hand) {
    const HandPlan plan = planner.PlanFor({.hand = hand});
    last_tiles += !plan.played.empty();
    if (!plan.start) continue;
    ++(std::holds_alternative<Deal>(*plan.start) ? big_hands : positions);
  }
  EXPECT_NEAR(big_hands, 200, 50);
  EXPECT_NEAR(last_tiles, 400, 70);
  EXPECT_NEAR(positions, 600, 80);
}

TEST(HandPlan, AStoredPositionOfFormat1KeepsItsMeaning) {
  const std::vector<Room> room_list = {Must(Room::Parse("sichuan"))};
  proto::Checkpoint checkpoint;
  checkpoint.mutable_config()->mutable_starts()->set_positions(1);
  checkpoint.add_start_positions(R"({"rules":"sichuan","seat":0,"dealer":0,
      "streak":1,"tiles_left":40,"hand":"1m 2m 3m 4m 5m 6m 5p 5p 6p 7p 8p",
      "seats":[{"melds":["pung 9p"],"void":"s"},{"void":"s"},{"void":"s"},
      {"void":"s"}],"passed_win":0})");
  const HandPlan plan =
      Must(HandStarts::Create(checkpoint, room_list)).PlanFor({});
  const Table table =
      Must(StartTable(room_list[0], plan.start.value_or(Deal())));
  EXPECT_EQ(table.view().own().passed_win, 0);
  EXPECT_EQ(table.view().own().drawn, kNoTile);
}

TEST(HandPlan, ALateKongStartMostlyHasAKongAmongTheLastTiles) {
  const Room room = Must(Room::Parse("ningdu"));
  Random random;
  int found = 0;
  for (int hand = 0; hand < 100; ++hand) {
    Deal deal = ShuffleDeal(room, random);
    const std::vector<Action> actions = DealLateKong(room, random, deal);
    if (actions.empty()) continue;
    ++found;
    Table table(room, deal);
    for (const Action action : actions) table.Apply(action);
    EXPECT_LE(table.public_state().tiles_left, 16);
    EXPECT_NE(ActionsText(table.legal()).find("kong"), std::string::npos);
  }
  EXPECT_GT(found, 60);
}

TEST(HandPlan, ARunWithEveryKindOfStartResumesBitForBit) {
  const proto::Checkpoint start = Must(FirstCheckpoint(
      SmallConfig(StartingFrom(kDealtWin).insert(
                      9, "big_hands: 0.2 last_tiles: 0.2 late_kongs: 0.2 ") +
                  " all_rooms: true init: 'pretrained'")));
  const proto::Checkpoint halfway =
      Must(ParseCheckpoint(SerializeCheckpoint(Train(start, 8))));
  EXPECT_TRUE(halfway.tables(0).planned());
  EXPECT_TRUE(SerializeCheckpoint(Train(halfway, 4)) ==
              SerializeCheckpoint(Train(start, 12)));
}

TEST(HandPlan, ABadPositionIsRefusedByItsLine) {
  const auto refusal = [](const std::string& lines) {
    return FirstCheckpoint(SmallConfig(StartingFrom(lines))).status().message();
  };
  EXPECT_NE(refusal(Cat(kDealtWin, "\n{\"rules\":\"xian\"}"))
                .find("line 2: the run does not train on xian"),
            std::string::npos);
  EXPECT_NE(refusal("\n").find("has no positions"), std::string::npos);
}

TEST(HandPlan, ABotClaimsOnlyTheRoomsThatItPlayed) {
  const proto::Checkpoint start = Must(FirstCheckpoint(
      SmallConfig("all_rooms: true tables: 2 rollout_steps: 500")));
  const RoomFamily all = Must(FamilyOf(start.config()));
  const std::vector<Rules> room_list =
      RoomList(all, start.config().base_room_share());

  const proto::Checkpoint brief = Train(start, 1);
  std::vector<Rules> played;
  for (const int place : brief.rooms_played()) {
    played.push_back(room_list[place]);
  }
  EXPECT_GT(played.size(), 2);
  const RoomFamily claimed = Must(BotIn(brief)).rooms;
  EXPECT_NE(claimed, all);
  for (const Rules& room : claimed.Rooms()) {
    EXPECT_GT(std::ranges::count(played, room), 0);
  }
  // Even two tables get round to every room.
  EXPECT_EQ(Must(BotIn(Train(brief, 70))).rooms, all);
}

}  // namespace
}  // namespace zimo
