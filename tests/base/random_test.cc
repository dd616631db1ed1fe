#include "base/random.h"

#include <array>
#include <map>
#include <set>
#include <string_view>

#include "base/bits.h"
#include "base/checksum.h"
#include "gtest/gtest.h"

namespace zimo {
namespace {

TEST(RandomTest, IsSplitMix64) {
  Random random(0);
  EXPECT_EQ(random.Next(), 0xE220A8397B1DCDAF);
  EXPECT_EQ(Random(random.state()).Next(), 0x6E789E6AA1B965F4);
}

TEST(RandomTest, BelowIsEvenForAnAwkwardBound) {
  // Without rejection, one remainder in three would get a quarter of these.
  Random random(1);
  std::array<int, 3> counts = {};
  for (int i = 0; i < 30000; ++i) ++counts[random.Below(3 << 29) % 3];
  for (const int count : counts) EXPECT_NEAR(count, 10000, 400);
}

TEST(RandomTest, ShuffleGivesEveryOrderEqually) {
  Random random(2);
  std::map<std::array<int, 4>, int> orders;
  for (int i = 0; i < 24000; ++i) {
    std::array<int, 4> items = {0, 1, 2, 3};
    random.Shuffle(std::span<int>(items));
    ++orders[items];
  }
  EXPECT_EQ(orders.size(), 24);
  for (const auto& [order, count] : orders) EXPECT_NEAR(count, 1000, 130);
}

TEST(RandomTest, NeighbouringStreamsShareNoValue) {
  std::set<std::uint64_t> values;
  for (int path = 0; path < 1000; ++path) {
    Random random(StreamSeed(path / 100, path / 10 % 10, path % 10));
    for (int i = 0; i < 10; ++i) values.insert(random.Next());
  }
  EXPECT_EQ(values.size(), 10000);
}

TEST(BitsTest, NthSetBitAgreesWithCounting) {
  Random random(3);
  for (int i = 0; i < 1000; ++i) {
    const std::uint64_t word = i == 0 ? ~0ULL : random.Next() << (i % 64);
    int nth = 0;
    for (const int bit : SetBits(word)) {
      ASSERT_EQ(NthSetBit(word, nth), bit);
      ASSERT_EQ(bits_internal::NthSetBitByCounting(word, nth++), bit);
    }
  }
}

// Stored files hold these values.
TEST(ChecksumTest, NeverChangesAndNoticesTrailingZeros) {
  EXPECT_EQ(Checksum().Add(std::string_view("self-drawn")).Hex(),
            "b98e511f1dc8efa0");
  EXPECT_NE(Checksum().Add(std::string_view("a\0", 2)).value(),
            Checksum().Add(std::string_view("a")).value());
}

}  // namespace
}  // namespace zimo
