#include "training/trainer.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "agents/bot/bot.h"
#include "agents/greedy.h"
#include "agents/roster.h"
#include "env/rules/presets.h"
#include "env/scoring/stake.h"
#include "eval/arena.h"
#include "google/protobuf/util/message_differencer.h"
#include "gtest/gtest.h"
#include "tests/support/must.h"
#include "tests/support/results.h"
#include "tests/training/small_runs.h"
#include "training/config.h"
#include "training/cpu/cpu_model.h"
#include "training/first_checkpoint.h"
#include "training/run/run_folder.h"

namespace zimo {
namespace {

std::string WeightsOf(const proto::Checkpoint& checkpoint) {
  const proto::LearnerState& learner = checkpoint.learner();
  return learner.policy().tensors() + learner.critic().tensors();
}

// Its points a hand against the other, at the low end of the interval.
double SureGain(const Agent& agent, const Agent& against) {
  const PlayStats stats = Must(Evaluate(Must(Room::Parse("ningdu")), agent,
                                        against, {.deals = 150, .threads = 2}));
  return stats.PointsPerHand() - stats.Ci95();
}

class EveryConfig : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(, EveryConfig,
                         testing::Values("rules: 'ningdu'", "rules: 'xian'",
                                         "rules: 'hefei'", "rules: 'sichuan'",
                                         Cat(kSmallResnet, "rules: 'sichuan' ",
                                             "teacher { agent: 'greedy' }")));

TEST_P(EveryConfig, ExportedBotMatchesLibTorchOnTenThousandPositions) {
  const proto::Checkpoint trained =
      Train(Must(FirstCheckpoint(SmallConfig(GetParam()))), 30);
  const Bot bot = BotOf(trained);
  const Room room = Must(Room::Parse(trained.config().rules()));
  const LoadedNetwork policy = Must(LoadNetworks(trained)).policy;
  Batch batch(policy.checked, policy.inputs);
  std::vector<float> runtime;
  std::vector<std::uint8_t> row(bot.encoder().bytes);
  Random random;
  for (std::uint64_t hand = 0; batch.decisions() < 10000; ++hand) {
    for (Table table(room, DealHand(room, Dealing::kSampled, {7, 0, hand}));
         !table.done();
         table.Apply(GreedyAgent().Decide(table.view(), random))) {
      bot.encoder().encode(table.view(), row.data());
      batch.AddDecision(row.data());
      for (int slot = 0; const Action action : table.legal()) {
        batch.AddChoice(row.data(), slot++, action);
      }
      const Logits logits = bot.network().Evaluate(row.data(), table.legal());
      runtime.insert(runtime.end(), logits.begin(), logits.end());
    }
  }
  std::vector<float> libtorch;
  Must(Must(MakeAutogradModel(policy, 1))->Predict(0, batch, libtorch));
  ASSERT_EQ(libtorch.size(), runtime.size());
  for (std::size_t i = 0; i < runtime.size(); ++i) {
    ASSERT_NEAR(runtime[i], libtorch[i], 1e-4) << i;
  }
  EXPECT_GT(std::ranges::max(runtime) - std::ranges::min(runtime), 1);
}

TEST(Trainer, LearnsToPlayFarBetterThanItStarted) {
  const proto::Checkpoint start =
      Must(FirstCheckpoint(SmallConfig("tables: 64")));
  EXPECT_GT(SureGain(BotOf(Train(start, 60)), BotOf(start)), 1);
}

// With no head start and no teacher, points are all that it has to go on.
TEST(Trainer, LearnsFromRewardsAlone) {
  const proto::Checkpoint start = Must(
      FirstCheckpoint(SmallConfig("tables: 64 ppo { head_start_updates: 0 }")));
  EXPECT_GT(SureGain(BotOf(Train(start, 400)), BotOf(start)), 1);
}

TEST(Trainer, ATeacherGetsANetworkWithNoLookAheadStarted) {
  const proto::Checkpoint start = Must(FirstCheckpoint(
      SmallConfig(Cat(kSmallResnet, "teacher { agent: 'greedy' }"))));
  EXPECT_GT(SureGain(BotOf(Train(start, 150)), BotOf(start)), 1);
}

TEST(Trainer, AResnetResumesBitForBit) {
  const proto::Checkpoint start = Must(FirstCheckpoint(
      SmallConfig(Cat(kSmallResnet, "teacher { agent: 'pretrained' }"))));
  const proto::Checkpoint halfway =
      Must(ParseCheckpoint(SerializeCheckpoint(Train(start, 2))));
  EXPECT_TRUE(SerializeCheckpoint(Train(halfway, 2)) ==
              SerializeCheckpoint(Train(start, 4)));
}

TEST(Trainer, ResumesBitForBit) {
  const proto::Checkpoint start = Must(FirstCheckpoint(SmallConfig(R"(
      rules: "xian" all_rooms: true
      opponents { share: 0.5 agents: "greedy" past_versions: 2 updates_between_versions: 1 })")));
  const proto::Checkpoint halfway =
      Must(ParseCheckpoint(SerializeCheckpoint(Train(start, 3))));
  EXPECT_EQ(halfway.past_versions_size(), 2);
  std::string report;
  google::protobuf::util::MessageDifferencer differ;
  differ.ReportDifferencesToString(&report);
  EXPECT_TRUE(differ.Compare(Train(halfway, 3), Train(start, 6)))
      << report.substr(0, 300);
}

TEST(Trainer, EverySettingChangesTheWeights) {
  std::set<std::string> seen;
  for (const std::string change :
       {"",
        "seed: 1",
        "all_rooms: true",
        "all_rooms: true base_room_share: 0.8",
        "tables: 18",
        "rollout_steps: 40",
        "network { critic_sees_hands: false }",
        "network { critic_sees_wall: false }",
        "ppo { learning_rate: 0.01 }",
        "ppo { log_barrier: 0.5 }",
        "ppo { entropy: 0.5 }",
        "ppo { lambda: 0.5 }",
        "ppo { remove_draw_luck: false }",
        "ppo { surprise_weight: 0 }",
        "ppo { head_start_updates: 0 }",
        "ppo { muon: false }",
        "ppo { clip: 0.001 }",
        "ppo { epochs: 2 }",
        "ppo { minibatch: 64 }",
        "ppo { max_gradient_norm: 0.001 }",
        "opponents { share: 0.5 agents: 'greedy' }",
        "opponents { share: 1 agents: 'greedy' }",
        "opponents { share: 1 agents: 'random' }",
        "opponents { share: 1 past_versions: 1 updates_between_versions: 1 }",
        "teacher { agent: 'greedy' }",
        "teacher { agent: 'greedy' exploration: 0.5 }",
        "teacher { agent: 'pretrained' }",
        "teacher { agent: 'pretrained' temperature: 3 }",
        "network { architecture: 'resnet' depth: 1 }",
        "network { architecture: 'resnet' depth: 2 }",
        "network { architecture: 'resnet' depth: 1 width: 8 }",
        "network { observation: 'features' }",
        "network { observation: 'features' } value_scale: 4",
        "init: 'pretrained'",
        "init: 'pretrained' ppo { least_odds: 0.5 }",
        "init: 'pretrained' ppo { critic_warmup_updates: 0 }"}) {
    const TrainConfig config = SmallConfig(change);
    EXPECT_TRUE(
        seen.insert(WeightsOf(Train(Must(FirstCheckpoint(config)), 2, 0.1)))
            .second)
        << change;
  }
}

TEST(Trainer, InitKeepsTheBotWhileTheCriticWarmsUp) {
  const proto::Checkpoint start =
      Must(FirstCheckpoint(SmallConfig("init: 'pretrained'")));
  const proto::Checkpoint warm = Train(start, 2);
  EXPECT_NE(WeightsOf(warm), WeightsOf(start));
  EXPECT_TRUE(
      Must(BotIn(warm)).network ==
      Must(FindBotFile("pretrained", Must(ParsePreset("ningdu")))).network);
}

TEST(Trainer, LossesStayFiniteWithEmptySlots) {
  ProcessGroup alone;
  const auto trainer =
      Must(Trainer::Create(Must(FirstCheckpoint(SmallConfig())), alone));
  const Losses losses = Must(trainer->Update(0)).losses;
  const double entropy = losses.entropy / losses.learnable;
  EXPECT_GT(entropy, 1);
  EXPECT_LT(entropy, std::log(kMaxLegalActions));
  EXPECT_TRUE(std::isfinite(losses.policy + losses.value + losses.kl));
}

TEST(Trainer, ARunsFolderHandsOnItsCritic) {
  const proto::Checkpoint earlier =
      Train(Must(FirstCheckpoint(SmallConfig())), 2);
  const std::string folder = testing::TempDir() + "earlier";
  Must(Must(RunFolder::Open(folder, /*resume=*/false))
           .Write(earlier, /*keep_bot=*/false));
  EXPECT_TRUE(WeightsOf(Must(FirstCheckpoint(SmallConfig(
                  Cat("init: '", folder, "'"))))) == WeightsOf(earlier));
}

// Otherwise what the seat is paid after such a decision would be dropped. If no
// forced move is valued, that befalls 1.1% of the decisions.
TEST(Trainer, NearlyEveryDecisionHasANextStateThoughItsSeatIsLocked) {
  ProcessGroup alone;
  const auto trainer =
      Must(Trainer::Create(Must(FirstCheckpoint(SmallConfig(
                               "rules: 'sichuan:blood_flow=true' init: "
                               "'pretrained' tables: 64 rollout_steps: 80"))),
                           alone));
  RolloutSums sums;
  for (int update = 0; update < 5; ++update) {
    sums += Must(trainer->Update(0)).rollout;
  }
  EXPECT_LT(sums.unresolved / sums.decisions, 0.004);
  EXPECT_GT(sums.hands, 100);
  EXPECT_LT(sums.drawn_hands, sums.hands / 2);
}

TEST(Trainer, TheRewardsUnitIsTheSeatedPlayersUsualScore) {
  const Room room = Must(Room::Parse("ningdu:players=3"));
  double squares = 0;
  Random random;
  constexpr int kHands = 600;
  for (std::uint64_t hand = 0; hand < kHands; ++hand) {
    Table table(room, DealHand(room, Dealing::kSampled, {.hand = hand}));
    while (!table.done()) {
      table.Apply(random.Uniform() < 0.1F
                      ? table.legal().Sample(random)
                      : GreedyAgent().Decide(table.view(), random));
    }
    for (const Points score : table.scores()) {
      squares += std::pow(score / StakeOf(room, /*in_plain_wins=*/true), 2);
    }
  }
  const double usual = std::sqrt(squares / (kHands * room.players()));
  EXPECT_NEAR(Must(FirstCheckpoint(SmallConfig("rules: 'ningdu:players=3'")))
                  .learner()
                  .reward_unit(),
              usual, 0.05 * usual);
}

TEST(Config, TablesAndMinibatchesFollowTheThreadsUnlessGiven) {
  const auto sizes = [](const std::string& text) {
    TrainConfig config = DefaultConfig();
    Overlay(Must(ParseConfig(text)), config);
    config = Must(ResolveConfig(config));
    return std::pair(config.tables(), config.ppo().minibatch());
  };
  EXPECT_EQ(sizes("threads: 1"), std::pair(192, 1536));
  EXPECT_EQ(sizes("threads: 2"), std::pair(192, 1536));
  EXPECT_EQ(sizes("threads: 16"), std::pair(1536, 12288));
  EXPECT_EQ(sizes("threads: 16 tables: 192"), std::pair(192, 1536));
  EXPECT_EQ(sizes("threads: 16 ppo { minibatch: 99 }"), std::pair(1536, 99));
  EXPECT_EQ(sizes("device: 'cuda' threads: 3"), std::pair(1152, 2304));
  EXPECT_EQ(sizes("device: 'cuda' threads: 32"), std::pair(6144, 24576));
  EXPECT_EQ(sizes("device: 'cuda' threads: 128"), std::pair(12288, 98304));
}

TEST(Config, NamesWhatIsWrong) {
  const auto resolve = [](const std::string& text) -> StatusOr<TrainConfig> {
    ZIMO_ASSIGN_OR_RETURN(const TrainConfig changes, ParseConfig(text));
    TrainConfig config = DefaultConfig();
    Overlay(changes, config);
    return ResolveConfig(config);
  };
  EXPECT_TRUE(Refused(resolve("ppo { entopy: 1 }"), "entopy"));
  EXPECT_TRUE(Refused(resolve("ppo { entopy: 1 }"), "entropy"));
  EXPECT_TRUE(Refused(resolve("ppo { lambda: nan }"),
                      "ppo.lambda must be from 0 to 1"));
  EXPECT_TRUE(Refused(resolve("opponents { share: 0.5 }"), "a pool"));
  EXPECT_TRUE(Refused(resolve("format_version: 3 new_field: 1"), "newer Zimo"));
  EXPECT_TRUE(Refused(ReadConfig("/dev/null"), "is empty"));
  EXPECT_TRUE(Refused(resolve("rules: 'riichi'"), "unknown preset"));
  EXPECT_TRUE(Refused(resolve("network { architecture: 'resent' }"),
                      "choose from choices, resnet"));
}

}  // namespace
}  // namespace zimo
