#include <array>
#include <cmath>
#include <cstdint>
#include <string>

#include "agents/bot/bot.h"
#include "agents/checkpoint/checkpoint_file.h"
#include "env/table/match.h"
#include "env/table/table.h"
#include "gtest/gtest.h"
#include "tests/support/must.h"
#include "tests/training/small_runs.h"
#include "training/device/device_learner.h"
#include "training/first_checkpoint.h"

namespace zimo {
namespace {

constexpr double kInValuesPart = 0.96;

// Its policy alone, so that the values are learnt from nothing.
proto::Checkpoint Pretrained(const std::string& changes = "") {
  proto::Checkpoint start =
      Must(FirstCheckpoint(SmallConfig("init: 'pretrained' " + changes)));
  start.clear_start_bot();
  return start;
}

// Of each seat's results on the points of its chosen actions, through zero.
double Slope(const Bot& bot, const Room& room, std::uint64_t hands) {
  double products = 0;
  double squares = 0;
  Random random;
  for (std::uint64_t hand = 0; hand < hands; ++hand) {
    Table table(room, DealHand(room, Dealing::kSampled, {7, 0, hand}));
    std::array<double, kMaxPlayers> predicted = {};
    while (!table.done()) {
      Ranking ranking = bot.Rank(table.view(), random);
      bot.AddPoints(table.view(), ranking);
      const double points = ranking[0].points.value_or(NAN);
      const Seat seat = table.seat_to_act();
      predicted[seat] += points;
      squares += points * points;
      products -= points * table.scores()[seat];
      table.Apply(ranking[0].action);
    }
    for (Seat seat = 0; seat < kMaxPlayers; ++seat) {
      products += predicted[seat] * table.scores()[seat];
    }
  }
  return products / squares;
}

TEST(Values, ForetellResultsInTruePoints) {
  const proto::Checkpoint start = Pretrained(
      "rules: 'ningdu:base_points=10' values { share: 1 } tables: 96 "
      "rollout_steps: 80 ppo { minibatch: 256 }");
  const proto::Checkpoint trained = Train(Train(start, 30, 0.2), 10, 0.9);
  EXPECT_TRUE(trained.learner().policy().tensors() ==
              start.learner().policy().tensors());
  const Bot bot = BotOf(trained);
  for (const char* rules : {"ningdu", "ningdu:base_points=100"}) {
    EXPECT_NEAR(Slope(bot, Must(Room::Parse(rules)), 1000), 1, 0.25) << rules;
  }
}

TEST(Values, AreWithheldUntilTheyHaveBeenLearnt) {
  const proto::Checkpoint begun = Train(Pretrained(), 2, kInValuesPart);
  EXPECT_TRUE(begun.learner().has_values());
  EXPECT_FALSE(Must(BotIn(begun)).values.has_value());
}

TEST(Values, AreDroppedWhenThePolicyLearnsAgain) {
  const proto::Checkpoint start = Train(Pretrained(), 1);
  const proto::Checkpoint valued = Train(start, 2, kInValuesPart);
  EXPECT_TRUE(valued.learner().critic().tensors() ==
              start.learner().critic().tensors());
  const proto::Checkpoint extended =
      Must(ResumedCheckpoint(valued, Must(ParseConfig("steps: 100000")), {}));
  EXPECT_FALSE(Train(extended, 1, 0.5).learner().has_values());
}

TEST(Values, GoOnFromThoseOfTheStart) {
  const proto::Checkpoint start = Must(
      FirstCheckpoint(SmallConfig("init: 'pretrained' values { share: 1 } ppo "
                                  "{ learning_rate: 0 minibatch: 1 }")));
  const proto::Checkpoint trained = Train(start, 1);
  ASSERT_GE(trained.learner().values().optimizer_steps(), LeastValueSteps(1));
  EXPECT_TRUE(Must(BotIn(trained)).values ==
              Must(ParseBotFile(start.start_bot())).values);
}

TEST(Values, ResumeBitForBit) {
  for (const std::string& network :
       {std::string(), std::string(kSmallResnet)}) {
    const proto::Checkpoint start = Must(FirstCheckpoint(SmallConfig(network)));
    const proto::Checkpoint halfway = Must(
        ParseCheckpoint(SerializeCheckpoint(Train(start, 2, kInValuesPart))));
    EXPECT_TRUE(SerializeCheckpoint(Train(halfway, 2, kInValuesPart)) ==
                SerializeCheckpoint(Train(start, 4, kInValuesPart)));
  }
}

TEST(Values, TheDeviceLearnerHasTheSameLoss) {
  ProcessGroup alone;
  // Until a hand pays something, every value and its loss are zero.
  proto::Checkpoint start = Pretrained("rollout_steps: 128");
  const auto loss = [&](Trainer::LearnerMaker learner, int threads) {
    start.mutable_config()->set_threads(threads);
    const auto trainer = Must(Trainer::Create(start, alone, learner));
    return Must(trainer->Update(kInValuesPart)).losses.value;
  };
  const double on_cpu = loss(nullptr, 2);
  EXPECT_GT(on_cpu, 0);
  // On a device, one thread has two actors.
  EXPECT_NEAR(loss(MakeDeviceLearner, 1), on_cpu, 0.01 * on_cpu);
}

}  // namespace
}  // namespace zimo
