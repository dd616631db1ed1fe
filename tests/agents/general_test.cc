// The general bot, and the rooms that it learns from and is tested on.

#include <string>
#include <string_view>

#include "agents/bot/bot.h"
#include "agents/greedy.h"
#include "agents/roster.h"
#include "env/rules/mechanisms.h"
#include "env/rules/presets.h"
#include "eval/arena.h"
#include "eval/random_rooms.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/effort.h"
#include "tests/support/must.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

bool IsGeneral(const std::string& name, std::string_view rules,
               Coverage coverage = Coverage::kRequired) {
  return Must(FindBotFile(name, RoomOf(rules).rules(), coverage))
      .rooms.is_general();
}

TEST(GeneralBotTest, PretrainedIsThePresetsBotWhereThatCoversTheRoom) {
  EXPECT_FALSE(IsGeneral("pretrained", "ningdu:players=3"));
  EXPECT_TRUE(IsGeneral("pretrained", "ningdu:min_value=6"));
  for (const Preset& preset : Presets()) {
    EXPECT_FALSE(IsGeneral("pretrained", preset.name)) << preset.name;
  }
  EXPECT_TRUE(IsGeneral("General", "ningdu"));
  EXPECT_FALSE(
      IsGeneral("pretrained", "ningdu:min_value=6", Coverage::kWaived));
}

TEST(GeneralBotTest, CoversEveryPresetButChineseOfficial) {
  for (const Preset& preset : Presets()) {
    const auto agent = MakeAgent("general", preset.rules);
    EXPECT_EQ(agent.ok(), preset.rules.scoring != Scoring::kOfficial)
        << preset.name;
  }
}

TEST(GeneralBotTest, RefusesWhatItHasNotLearntAndNamesIt) {
  const Rules& rules =
      RoomOf(R"({"preset": "shaanxi", "tiles": "123456789p E S W N C F P",
                 "players": 2, "chow": true})")
          .rules();
  const auto refused = MakeAgent("pretrained", rules);
  ASSERT_FALSE(refused.ok());
  EXPECT_THAT(std::string(refused.status().message()),
              testing::HasSubstr("(it has not learnt suits=1)"));
  EXPECT_EQ(DefaultAgentFor(rules), "planner");
  EXPECT_TRUE(MakeAgent("general", rules, Coverage::kWaived).ok());
}

TEST(GeneralBotTest, MechanismsLeaveOutAmountsAndNames) {
  const auto of = [](std::string_view rules) {
    return MechanismsOf(RoomOf(rules).rules());
  };
  EXPECT_EQ(of("sichuan:cap=3,base_points=5"), of("sichuan:cap=5"));
  EXPECT_THAT(of("sichuan"),
              testing::IsSupersetOf({"after_win=out", "cap", "test all_pungs",
                                     "settlement per best_wait"}));
}

TEST(GeneralBotTest, NoRoomToTrainOnHasTheMixOfOneToTestOn) {
  for (int seed = 0; seed < WithEffort(100); ++seed) {
    EXPECT_FALSE(IsHeldOut(RandomRules(seed)));
  }
  EXPECT_TRUE(IsHeldOut(HeldOutRules(1)));
  EXPECT_EQ(RandomRules(7), RandomRules(7));
}

TEST(GeneralBotTest, BeatsGreedyInARoomThatItNeverSaw) {
  if (Effort() < 1) GTEST_SKIP() << "it takes thousands of hands";
  const Room room = Must(Room::Create(HeldOutRules(1)));
  const auto bot = Must(MakeAgent("pretrained", room.rules()));
  const PlayStats stats =
      Must(Evaluate(room, *bot, GreedyAgent(), {.deals = 1500, .threads = 2}));
  EXPECT_GT(stats.PointsPerHand(), stats.Ci95());
}

}  // namespace
}  // namespace zimo
