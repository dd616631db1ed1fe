// Every part of a run on a CPU with the default network. It needs no LibTorch,
// which comes prebuilt, and so the sanitizers can check it.

#include <string>

#include "gtest/gtest.h"
#include "tests/support/must.h"
#include "tests/training/small_runs.h"
#include "training/first_checkpoint.h"
#include "training/trainer.h"

namespace zimo {
namespace {

class CpuLearnerTest : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(
    , CpuLearnerTest,
    testing::Values("rules: 'ningdu:players=3' ppo { muon: false }",
                    "rules: 'xian' teacher { agent: 'greedy' }",
                    "rules: 'sichuan' all_rooms: true init: 'pretrained' "
                    "anchor { bot: 'pretrained' } "
                    "opponents { share: 0.5 agents: 'greedy' }"));

TEST_P(CpuLearnerTest, TwoThreadsLearnTheSameEachTime) {
  const proto::Checkpoint start =
      Must(FirstCheckpoint(SmallConfig("tables: 6 " + GetParam())));
  const auto train = [&] {
    proto::Checkpoint checkpoint = start;
    for (const double progress : {0.0, 0.5, 0.99}) {
      checkpoint = Train(checkpoint, 1, progress);
    }
    return checkpoint;
  };
  const proto::Checkpoint trained = train();
  EXPECT_TRUE(trained.SerializeAsString() == train().SerializeAsString());
  EXPECT_TRUE(trained.learner().policy().tensors() !=
              start.learner().policy().tensors());
  EXPECT_TRUE(trained.learner().has_values());
}

}  // namespace
}  // namespace zimo
