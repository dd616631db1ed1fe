// Pins the checksums of `zimo bench --tables 32 --steps 16384 --seed 1`, so
// that a speed-up cannot change play or an observation unnoticed. Trained bots
// read those bytes: a change to them needs a new observation version.

#include "eval/throughput.h"

#include <string>
#include <string_view>

#include "agents/greedy.h"
#include "base/wide_code.h"
#include "env/rules/presets.h"
#include "gtest/gtest.h"
#include "tests/support/must.h"

namespace zimo {
namespace {

// Its play reaches the ready hands and the wins that random play seldom does.
const GreedyAgent kGreedy;

ThroughputOptions Options(std::string_view preset, Observation observation) {
  return {.env = {.rooms = {Must(ParsePreset(preset))},
                  .tables = 32,
                  .seed = 1,
                  .observation = observation},
          .steps = 16384};
}

std::string ChecksumOf(std::string_view preset, Observation observation,
                       const Agent* agent = nullptr) {
  ThroughputOptions options = Options(preset, observation);
  options.agent = agent;
  return Must(MeasureThroughput(options)).checksum;
}

TEST(ThroughputTest, NingduPlaysAndLooksAsItAlwaysHas) {
  EXPECT_EQ(ChecksumOf("ningdu", Observation::kNone), "3b955731f8dc6295");
  EXPECT_EQ(ChecksumOf("ningdu", Observation::kPlanes), "e8db098bfe804513");
  EXPECT_EQ(ChecksumOf("ningdu", Observation::kFeatures), "0199e627935b40ee");
  EXPECT_EQ(ChecksumOf("ningdu", Observation::kFeatures, &kGreedy),
            "be24ffe0f37363b7");
}

TEST(ThroughputTest, XianPlaysAndLooksAsItAlwaysHas) {
  EXPECT_EQ(ChecksumOf("xian", Observation::kNone), "ccee0feee6b81211");
  EXPECT_EQ(ChecksumOf("xian", Observation::kPlanes), "3599adf1277a9172");
  EXPECT_EQ(ChecksumOf("xian", Observation::kFeatures), "86ea069ec267bcfd");
  EXPECT_EQ(ChecksumOf("xian", Observation::kFeatures, &kGreedy),
            "6ba37a0d3a1e3241");
}

TEST(ThroughputTest, HefeiPlaysAndLooksAsItAlwaysHas) {
  EXPECT_EQ(ChecksumOf("hefei", Observation::kNone), "ffeff4ff412c036c");
  EXPECT_EQ(ChecksumOf("hefei", Observation::kPlanes), "23cc557d134afdd8");
  EXPECT_EQ(ChecksumOf("hefei", Observation::kFeatures), "f51aef1aebf0a6fa");
  EXPECT_EQ(ChecksumOf("hefei", Observation::kFeatures, &kGreedy),
            "40691c8b19cfee96");
}

// The shipped `general` and `mcr` bots read these bytes.
TEST(ThroughputTest, RoutesLookAsTheyAlwaysHave) {
  const Observation routes = Must(ParseObservation("routes"));
  std::string checksums;
  for (const Preset& preset : Presets()) {
    checksums +=
        Cat(preset.name, " ", ChecksumOf(preset.name, routes, &kGreedy), "\n");
  }
  EXPECT_EQ(checksums, R"(ningdu 39fb454fae65aa5b
xian 1fff4f086810df93
hefei 5723261b20658fef
sichuan b8482e602b22e866
hongzhong 7a5c2e3f76e3cd07
shaanxi 85c3b1b378518f9f
xueliu 32f92883122f4700
guizhou a15dec13ddeb6a42
shanxi 7524abfa381519a9
nanchang fb57575d11617e5c
mcr 1bddfe4e98646bd0
)");
}

TEST(ThroughputTest, EveryInstructionSetWritesTheSameBytes) {
  for (const char* preset : {"ningdu", "xian", "sichuan", "guizhou"}) {
    for (const Observation observation :
         {Observation::kPlanes, Observation::kFeatures, Observation::kTensor,
          Must(ParseObservation("routes"))}) {
      const std::string widest = ChecksumOf(preset, observation, &kGreedy);
      OnEachInstructionSet([&](InstructionSet set) {
        EXPECT_EQ(ChecksumOf(preset, observation, &kGreedy), widest)
            << preset << " on set " << static_cast<int>(set);
      });
    }
  }
}

TEST(ThroughputTest, TheChecksumDependsOnTheSeedAndNotOnThreads) {
  const std::string usual = ChecksumOf("xian", Observation::kPlanes);
  ThroughputOptions options = Options("xian", Observation::kPlanes);
  options.env.threads = 5;
  EXPECT_EQ(Must(MeasureThroughput(options)).checksum, usual);
  ++options.env.seed;
  EXPECT_NE(Must(MeasureThroughput(options)).checksum, usual);
}

TEST(ThroughputTest, StepsAreRoundedUpToBatchesAndAllocateNothing) {
  ThroughputOptions options = Options("ningdu", Observation::kFeatures);
  options.steps = 10'000;
  const Throughput result = Must(MeasureThroughput(options));
  EXPECT_EQ(result.steps, 313 * 32);
  EXPECT_GT(result.hands, 0);
  EXPECT_EQ(result.allocations, 0);
}

}  // namespace
}  // namespace zimo
