// Keeps the fuzz targets working without libFuzzer.

#include "tests/fuzz/targets.h"

#include <string>
#include <vector>

#include "base/random.h"
#include "gtest/gtest.h"

namespace zimo {
namespace {

TEST(FuzzTargetsTest, EverySeedIsAcceptedAndPlayed) {
  for (const FuzzTarget& target : FuzzTargets()) {
    const std::vector<std::string> seeds = target.seeds();
    EXPECT_GE(seeds.size(), 3) << target.name;
    for (const std::string& seed : seeds) {
      EXPECT_EQ(target.run(seed).message(), "") << target.name << ": " << seed;
    }
  }
}

TEST(FuzzTargetsTest, ADamagedSeedIsRefusedAsBadInputOrPlayed) {
  Random random(1);
  for (const FuzzTarget& target : FuzzTargets()) {
    const std::vector<std::string> seeds = target.seeds();
    int refused = 0;
    for (int trial = 0; trial < 300; ++trial) {
      std::string input = seeds[trial % seeds.size()];
      const int size = static_cast<int>(input.size());
      input[random.Below(size)] = input[random.Below(size)];
      const Status status = target.run(input);
      EXPECT_NE(status.code(), StatusCode::kFailure) << input;
      refused += !status.ok();
    }
    EXPECT_GT(refused, 0) << target.name;
  }
}

}  // namespace
}  // namespace zimo
