#include "agents/network/matmul.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "base/random.h"
#include "base/wide_code.h"
#include "gtest/gtest.h"

namespace zimo {
namespace {

// Small whole numbers, so that every order of summing is exact.
std::vector<float> SmallNumbers(std::int64_t count, Random& random) {
  std::vector<float> numbers(count);
  for (float& value : numbers) value = static_cast<float>(random.Below(9) - 4);
  return numbers;
}

void ExpectPlainProduct(std::int64_t rows, std::int64_t depth,
                        std::int64_t columns, bool transposed) {
  Random random(rows);
  const std::vector<float> left = SmallNumbers(rows * depth, random);
  const std::vector<float> right = SmallNumbers(depth * columns, random);
  const std::vector<float> bias = SmallNumbers(columns, random);
  const std::int64_t row_stride = transposed ? 1 : depth;
  const std::int64_t depth_stride = transposed ? rows : 1;

  std::vector<float> expected(rows * columns);
  for (std::int64_t at = 0; at < rows * columns; ++at) {
    expected[at] = transposed ? 0 : bias[at % columns];
    for (std::int64_t k = 0; k < depth; ++k) {
      expected[at] += left[at / columns * row_stride + k * depth_stride] *
                      right[k * columns + at % columns];
    }
  }
  std::vector<float> out(expected.size(), 99);
  Multiply({rows, depth, columns, left.data(), row_stride, depth_stride,
            right.data(), out.data(), transposed ? nullptr : bias.data()});
  EXPECT_EQ(out, expected) << rows << " x " << depth << " x " << columns;

  if (!transposed) {
    Multiply({rows, depth, columns, left.data(), row_stride, depth_stride,
              right.data(), out.data(), bias.data(), /*accumulate=*/false,
              /*relu=*/true});
    for (float& value : expected) value = std::max(value, 0.F);
    EXPECT_EQ(out, expected) << rows << " x " << depth << " x " << columns;
    return;
  }
  Multiply({rows, depth, columns, left.data(), row_stride, depth_stride,
            right.data(), out.data(), nullptr, /*accumulate=*/true});
  for (float& value : expected) value *= 2;
  EXPECT_EQ(out, expected) << rows << " x " << depth << " x " << columns;
}

TEST(MatmulTest, EveryInstructionSetMatchesThePlainProductAtRaggedSizes) {
  OnEachInstructionSet([](InstructionSet set) {
    SCOPED_TRACE(static_cast<int>(set));
    for (const int rows : {0, 1, 8, 27}) {
      for (const int depth : {0, 1, 128, 301}) {
        for (const int columns : {1, 32, 127}) {
          for (const bool transposed : {false, true}) {
            ExpectPlainProduct(rows, depth, columns, transposed);
          }
        }
      }
    }
  });
}

// Stored bots keep their moves only if this holds.
TEST(MatmulTest, SkippingZerosChangesNoBit) {
  OnEachInstructionSet([](InstructionSet set) {
    constexpr std::int64_t kDepth = 150;
    constexpr std::int64_t kColumns = 103;
    Random random;
    std::vector<float> right(kDepth * kColumns);
    for (float& value : right) value = random.Uniform() - 0.5F;
    for (std::int64_t rows = 1; rows <= 18; ++rows) {
      std::vector<float> left(rows * kDepth);
      for (std::size_t at = 0; at < left.size(); ++at) {
        if (at % 3 != 0 && random.Below(4) == 0) left[at] = random.Uniform();
      }
      std::vector<float> plain(rows * kColumns);
      std::vector<float> skipping(plain.size());
      Matmul product = {rows, kDepth,       kColumns,     left.data(), kDepth,
                        1,    right.data(), plain.data(), right.data()};
      Multiply(product);
      product.out = skipping.data();
      product.skips_zeros = true;
      Multiply(product);
      EXPECT_EQ(skipping, plain) << rows << " on " << static_cast<int>(set);
    }
  });
}

TEST(MatmulTest, ReluKeepsANanOfEitherSign) {
  OnEachInstructionSet([](InstructionSet /*set*/) {
    constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
    constexpr float kInfinity = std::numeric_limits<float>::infinity();
    std::vector<float> right = {kNan, -kNan, -kInfinity, kInfinity, -1e-30F};
    right.resize(32);
    std::vector<float> out(right.size());
    const float one = 1;
    Multiply({1, 1, 32, &one, 1, 1, right.data(), out.data(), nullptr,
              /*accumulate=*/false, /*relu=*/true});
    EXPECT_TRUE(std::isnan(out[0]) && std::isnan(out[1]));
    EXPECT_EQ((std::array{out[2], out[3], out[4]}),
              (std::array{0.F, kInfinity, 0.F}));
  });
}

}  // namespace
}  // namespace zimo
