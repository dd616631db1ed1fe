#include "training/run/advice.h"

#include "gtest/gtest.h"
#include "tests/training/small_runs.h"

namespace zimo {
namespace {

TEST(AdviceTest, ARunOutOfMemoryGoesOnWithSmallerBatches) {
  const TrainConfig config = SmallConfig("tables: 64 ppo { minibatch: 512 }");
  EXPECT_EQ(WithAdvice("CUDA out of memory", config, "runs/a").message(),
            "CUDA out of memory; to go on in half the memory: zimo train "
            "--resume --out runs/a --set tables=32 --set ppo.minibatch=256");
  EXPECT_EQ(WithAdvice("stopped", config, "runs/a").message(),
            "stopped; to go on from the last checkpoint: zimo train --resume "
            "--out runs/a");
}

}  // namespace
}  // namespace zimo
