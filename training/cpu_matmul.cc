#include "training/cpu_matmul.h"

#include <algorithm>

namespace zimo {
namespace {

// A slice of `right` this deep stays in the first-level cache.
constexpr std::int64_t kDepthAtOnce = 128;

// Sums a tile of kRows x (2 x kLanes) outputs in registers.
template <int kLanes, int kRows>
[[gnu::always_inline]] inline void AddTile(const Matmul& m, std::int64_t row,
                                           std::int64_t column,
                                           std::int64_t from) {
  using Floats [[gnu::vector_size(kLanes * sizeof(float)), gnu::aligned(4),
                 gnu::may_alias]] = float;
  const auto out = [&](int i) {
    return m.out + (row + i) * m.columns + column;
  };
  Floats low[kRows] = {};
  Floats high[kRows] = {};
  for (std::int64_t k = from; k < std::min(from + kDepthAtOnce, m.depth); ++k) {
    const auto* right =
        reinterpret_cast<const Floats*>(m.right + k * m.columns + column);
    const float* left =
        m.left + row * m.left_row_stride + k * m.left_depth_stride;
#pragma GCC unroll 8
    for (int i = 0; i < kRows; ++i) {
      low[i] += right[0] * left[i * m.left_row_stride];
      high[i] += right[1] * left[i * m.left_row_stride];
    }
  }
#pragma GCC unroll 8
  for (int i = 0; i < kRows; ++i) {
    auto* sums = reinterpret_cast<Floats*>(out(i));
    sums[0] = from == 0 ? low[i] : sums[0] + low[i];
    sums[1] = from == 0 ? high[i] : sums[1] + high[i];
  }
}

template <int kLanes, int kRows>
[[gnu::always_inline]] inline void MultiplyInTiles(const Matmul m) {
  for (std::int64_t from = 0; from < std::max<std::int64_t>(m.depth, 1);
       from += kDepthAtOnce) {
    for (std::int64_t column = 0; column < m.columns;
         column += std::int64_t{2} * kLanes) {
      std::int64_t row = 0;
      for (; row + kRows <= m.rows; row += kRows)
        AddTile<kLanes, kRows>(m, row, column, from);
      for (; row < m.rows; ++row) AddTile<kLanes, 1>(m, row, column, from);
    }
  }
}

#if defined(__x86_64__)
[[gnu::target("avx512f")]] void MultiplyWithAvx512(const Matmul& product) {
  MultiplyInTiles<16, 8>(product);
}

[[gnu::target("avx2,fma")]] void MultiplyWithAvx2(const Matmul& product) {
  MultiplyInTiles<8, 6>(product);
}
#endif

}  // namespace

void Multiply(const Matmul& product) {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512f")) {
    MultiplyWithAvx512(product);
    return;
  }
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    MultiplyWithAvx2(product);
    return;
  }
#endif
  MultiplyInTiles<4, 4>(product);
}

}  // namespace zimo
