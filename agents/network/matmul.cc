#include "agents/network/matmul.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <ranges>
#include <span>

#include "agents/network/zero_negatives.h"
#include "base/wide_code.h"

namespace zimo {
namespace {

// A slice of `right` this deep stays in the first-level cache.
constexpr std::int64_t kDepthAtOnce = 128;
constexpr int kFewestLanes = 4;

// Sums a tile of kRows x (kVectors x kWidth) outputs in registers, over some
// `depths` of the slice that starts at `from`. A tile that hangs over the last
// row repeats that row, so that all rows go through the same instructions.
template <int kWidth, int kVectors, int kRows, typename Depths>
[[gnu::always_inline]] inline void AddTile(const Matmul& m, std::int64_t row,
                                           std::int64_t column,
                                           std::int64_t from, Depths depths) {
  constexpr int kLanes = std::max(kWidth, kFewestLanes);
  constexpr std::size_t kBytes = kWidth * sizeof(float);
  using Floats [[gnu::vector_size(kLanes * sizeof(float))]] = float;
  const float* left[kRows];
#pragma GCC unroll 8
  for (int i = 0; i < kRows; ++i) {
    left[i] = m.left + std::min(row + i, m.rows - 1) * m.left_row_stride;
  }
  Floats sums[kRows][kVectors] = {};
  for (const std::int64_t k : depths) {
    // In this order only one number of `left` is held at a time. AVX2 has no
    // registers for more.
    Floats right[kVectors];
#pragma GCC unroll 8
    for (int j = 0; j < kVectors; ++j) {
      Floats loaded = {};
      std::memcpy(&loaded, m.right + k * m.columns + column + j * kWidth,
                  kBytes);
      right[j] = loaded;
    }
#pragma GCC unroll 8
    for (int i = 0; i < kRows; ++i) {
      const float factor = left[i][k * m.left_depth_stride];
#pragma GCC unroll 8
      for (int j = 0; j < kVectors; ++j) sums[i][j] += right[j] * factor;
    }
  }
  const bool relu = m.relu && from + kDepthAtOnce >= m.depth;
#pragma GCC unroll 8
  for (int i = 0; i < kRows; ++i) {
    if (row + i >= m.rows) break;
    float* out = m.out + (row + i) * m.columns;
    const float* start = from > 0 || m.accumulate ? out : m.bias;
#pragma GCC unroll 8
    for (int j = 0; j < kVectors; ++j) {
      const std::int64_t at = column + j * kWidth;
      Floats sum = {};
      if (start != nullptr) std::memcpy(&sum, start + at, kBytes);
      sum += sums[i][j];
      if (relu) ZeroNegatives(sum);
      std::memcpy(out + at, &sum, kBytes);
    }
  }
}

// Covers the columns from `column` on with tiles, and what is left of them with
// tiles half as wide, down to one vector.
template <int kWidth, int kVectors, int kRows, typename Depths>
[[gnu::always_inline]] inline void AddColumns(const Matmul& m,
                                              std::int64_t column,
                                              std::int64_t from,
                                              Depths depths) {
  constexpr int kColumns = kWidth * kVectors;
  for (; column + kColumns <= m.columns; column += kColumns) {
    for (std::int64_t row = 0; row < m.rows; row += kRows) {
      AddTile<kWidth, kVectors, kRows>(m, row, column, from, depths);
    }
  }
  if constexpr (kVectors > 1) {
    AddColumns<kWidth, kVectors / 2, kRows>(m, column, from, depths);
  }
}

// The columns that do not fill a vector. Every shape of tile shares this code,
// which would otherwise take half of the time to compile.
template <int kLanes, int kRows, typename Depths>
[[gnu::always_inline]] inline void AddLastColumns(const Matmul& m,
                                                  std::int64_t from,
                                                  Depths depths) {
  if constexpr (kLanes > 1) {
    AddColumns<kLanes / 2, 1, kRows>(m, m.columns - m.columns % kLanes, from,
                                     depths);
    AddLastColumns<kLanes / 2, kRows>(m, from, depths);
  }
}

// With one column, the vectors can lie along the depth.
template <int kLanes>
[[gnu::always_inline]] inline void MultiplyByColumn(const Matmul m) {
  using Floats [[gnu::vector_size(kLanes * sizeof(float))]] = float;
  using Four [[gnu::vector_size(kFewestLanes * sizeof(float))]] = float;
  for (std::int64_t row = 0; row < m.rows; ++row) {
    Floats sums = {};
    for (std::int64_t k = 0; k < m.depth; k += kLanes) {
      Floats left;
      Floats right;
      std::memcpy(&left, m.left + row * m.left_row_stride + k, sizeof(left));
      std::memcpy(&right, m.right + k, sizeof(right));
      sums += left * right;
    }
    Four parts[kLanes / kFewestLanes];
    std::memcpy(parts, &sums, sizeof(sums));
    Four four = {};
    for (const Four& part : parts) four += part;
    float sum = (four[0] + four[2]) + (four[1] + four[3]);
    if (m.accumulate || m.bias != nullptr) {
      sum += m.accumulate ? m.out[row] : *m.bias;
    }
    m.out[row] = m.relu && sum < 0 ? 0 : sum;
  }
}

// Those from `from` up to `end` at which some row of `left` is not zero.
[[gnu::always_inline]] inline std::span<const std::int64_t> UsedDepths(
    const Matmul& m, std::int64_t from, std::int64_t end,
    std::array<std::int64_t, kDepthAtOnce>& depths) {
  using Bits [[gnu::vector_size(kFewestLanes * sizeof(float))]] = std::uint32_t;
  std::size_t used = 0;
  std::int64_t k = from;
  for (; k + kFewestLanes <= end; k += kFewestLanes) {
    Bits any = {};
    for (std::int64_t row = 0; row < m.rows; ++row) {
      Bits bits;
      std::memcpy(&bits, m.left + row * m.left_row_stride + k, sizeof(bits));
      any |= bits;
    }
#pragma GCC unroll 4
    for (int lane = 0; lane < kFewestLanes; ++lane) {
      depths[used] = k + lane;
      used += any[lane] != 0;
    }
  }
  while (k < end) depths[used++] = k++;
  return {depths.data(), used};
}

// Few rows are shared evenly among the tiles, so that little hangs over.
template <int kLanes, int kRows, typename Depths>
[[gnu::always_inline]] inline void AddInFewRows(const Matmul& m,
                                                std::int64_t from,
                                                Depths depths) {
  const std::int64_t tiles = (m.rows + kRows - 1) / kRows;
  if (m.rows <= kRows / 2) {
    AddColumns<kLanes, 4, kRows / 2>(m, 0, from, depths);
  } else if (m.rows <= tiles * (kRows - 2)) {
    AddColumns<kLanes, 2, kRows - 2>(m, 0, from, depths);
  } else if (m.rows <= tiles * (kRows - 1)) {
    AddColumns<kLanes, 2, kRows - 1>(m, 0, from, depths);
  } else {
    AddColumns<kLanes, 2, kRows>(m, 0, from, depths);
  }
}

// `m` is a copy, which the compiler knows that no store can change.
template <int kLanes, int kRows>
[[gnu::always_inline]] inline void MultiplyInTiles(const Matmul m) {
  for (std::int64_t from = 0; from < std::max<std::int64_t>(m.depth, 1);
       from += kDepthAtOnce) {
    const std::int64_t end = std::min(from + kDepthAtOnce, m.depth);
    std::array<std::int64_t, kDepthAtOnce> used;
    if (!m.skips_zeros && m.rows == 1) {
      AddColumns<kLanes, 4, 1>(m, 0, from, std::views::iota(from, end));
    } else if (!m.skips_zeros) {
      AddColumns<kLanes, 2, kRows>(m, 0, from, std::views::iota(from, end));
    } else if (m.rows == 1) {
      AddColumns<kLanes, 8, 1>(m, 0, from, UsedDepths(m, from, end, used));
    } else {
      AddInFewRows<kLanes, kRows>(m, from, UsedDepths(m, from, end, used));
    }
    if (m.rows == 1) {
      AddLastColumns<kLanes, 1>(m, from, std::views::iota(from, end));
    } else {
      AddLastColumns<kLanes, kRows>(m, from, std::views::iota(from, end));
    }
  }
}

}  // namespace

void Multiply(const Matmul& product) {
  RunWidestFloats([&]<int kLanes>() {
    if (product.columns == 1 && product.left_depth_stride == 1 &&
        product.depth % kLanes == 0) {
      return MultiplyByColumn<kLanes>(product);
    }
    // As many rows as leave the tile and its operands in registers.
    constexpr int kRows = kLanes == 16 ? 8 : kLanes == 8 ? 6 : 4;
    MultiplyInTiles<kLanes, kRows>(product);
  });
}

}  // namespace zimo
