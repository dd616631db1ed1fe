// What the trainer asks of a device, counted on the stand-in.

#include <memory>
#include <string>

#include "agents/greedy.h"
#include "agents/roster.h"
#include "base/json.h"
#include "env/rules/rules_json.h"
#include "eval/arena.h"
#include "gtest/gtest.h"
#include "tests/support/results.h"
#include "tests/training/second_device.h"
#include "tests/training/small_runs.h"
#include "training/first_checkpoint.h"
#include "training/trainer.h"

namespace zimo {
namespace {

class DeviceTrafficTest : public testing::Test {
 protected:
  // Each half of the tables visits the policy and the critic at each step.
  static constexpr int kVisits = 32 * 2 * 2;

  void Start(const std::string& changes) {
    proto::Checkpoint first = Must(FirstCheckpoint(SmallConfig(changes)));
    first.mutable_config()->set_device(kSecondDevice);
    trainer_ = Must(Trainer::Create(first, alone_));
  }

  DeviceTraffic TrafficOfAnUpdate() {
    TakeDeviceTraffic();
    Must(trainer_->Update(0));
    return TakeDeviceTraffic();
  }

  ProcessGroup alone_;
  std::unique_ptr<Trainer> trainer_;
};

TEST_F(DeviceTrafficTest, AVisitIsOneCopyEachWayAndLearningWaitsOnce) {
  for (const std::string& changes :
       {std::string("threads: 1"), std::string("threads: 5 tables: 40"),
        std::string("ppo { minibatch: 32 epochs: 2 }"),
        std::string("anchor { bot: 'pretrained' } "
                    "opponents { share: 0.2 agents: 'general' }"),
        std::string(kSmallResnet)}) {
    Start(changes);
    const TrainConfig& config = trainer_->state().config();
    const int minibatches = MinibatchesPerEpoch(config) * config.ppo().epochs();
    const DeviceTraffic traffic = TrafficOfAnUpdate();
    EXPECT_EQ(traffic.copies_in, kVisits + minibatches) << changes;
    EXPECT_EQ(traffic.waits, kVisits + 1) << changes;
  }
}

TEST_F(DeviceTrafficTest, TheDefaultNetworksNeedFewLaunches) {
  Start("ppo { minibatch: 512 }");
  const int with_one_minibatch = TrafficOfAnUpdate().launches;
  Start("ppo { minibatch: 256 }");
  const int per_minibatch = TrafficOfAnUpdate().launches - with_one_minibatch;
  EXPECT_LE(per_minibatch, 260);
  EXPECT_LE((with_one_minibatch - per_minibatch) / kVisits, 16);
}

TEST_F(DeviceTrafficTest, BatchSizesSettleInTheFirstUpdate) {
  Start("tables: 64");
  const DeviceTraffic first = TrafficOfAnUpdate();
  const DeviceTraffic second = TrafficOfAnUpdate();
  for (const auto rows : second.rows_of_layers) {
    EXPECT_TRUE(first.rows_of_layers.contains(rows)) << rows;
  }
  // A batch's decisions and choices, for both networks, in play and learning.
  EXPECT_LE(second.rows_of_layers.size(), 2 * 2 * 2);
  EXPECT_GE(second.rows_of_layers.size(), 2);
}

TEST_F(DeviceTrafficTest, BotsThatAreConsultedRunOnTheDevice) {
  Start("teacher { agent: 'greedy' }");
  // Only the critic is waited for.
  EXPECT_EQ(TrafficOfAnUpdate().waits, kVisits / 2 + 1);
  Start("teacher { agent: 'pretrained' }");
  EXPECT_EQ(TrafficOfAnUpdate().waits, kVisits + 1);

  Start("");
  const int alone = TrafficOfAnUpdate().launches;
  for (const char* changes : {"anchor { bot: 'pretrained' }",
                              "opponents { share: 0.5 agents: 'pretrained' }",
                              "opponents { share: 0.5 past_versions: 1 "
                              "updates_between_versions: 1 }"}) {
    Start(changes);
    Must(trainer_->Update(0));
    EXPECT_GT(TrafficOfAnUpdate().launches, alone + kVisits) << changes;
  }
}

TEST_F(DeviceTrafficTest, AMatchIsPlayedInBatchesWithTheBotsOwnMoves) {
  Start("");
  const Room room = Must(Room::Create(Must(ParseRules("ningdu"))));
  const BatchableBot bot = Must(BatchableBot::Create(
      Must(FindBotFile("pretrained", room.rules(), Coverage::kRequired))));
  const Player player = Must(trainer_->PlayerOf(bot));
  const GreedyAgent greedy;
  const ArenaOptions options = {.deals = 300, .threads = 2};
  TakeDeviceTraffic();
  const PlayStats batched =
      Must(Evaluate(room, player, Player{&greedy}, options));
  const int waits = TakeDeviceTraffic().waits;
  EXPECT_GT(waits, 0);
  EXPECT_LT(waits, 100);
  EXPECT_EQ(batched.ToJson(),
            Must(Evaluate(room, bot.bot(), greedy, options)).ToJson());
}

TEST(PrecisionTest, IsTf32OnAGpuAndIsRefusedOnACpu) {
  EXPECT_EQ(SmallConfig("device: 'cuda'").precision(), "tf32");
  EXPECT_EQ(Must(PrecisionOf(SmallConfig("device: 'cuda' precision: 'BF16'"))),
            Precision::kBf16);
  EXPECT_FALSE(SmallConfig().has_precision());
  const auto resolve = [](const char* text) {
    const TrainConfig chosen = Must(ParseConfig(text));
    TrainConfig config = DefaultConfig();
    Overlay(chosen, config);
    return ResolveConfig(config, chosen);
  };
  EXPECT_TRUE(Refused(resolve("precision: 'bf16'"), "the device is the CPU"));
  EXPECT_TRUE(Refused(resolve("device: 'cuda' precision: 'half'"),
                      "choose from tf32, bf16, float32"));
}

}  // namespace
}  // namespace zimo
