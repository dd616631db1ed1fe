// Multiplies the thin matrices of a small network, for the runtime and for
// training on a CPU. In MKL they take nearly half of a run's time, as it
// repacks both sides on every call and does not use AVX-512 on AMD processors.

#ifndef ZIMO_AGENTS_NETWORK_MATMUL_H_
#define ZIMO_AGENTS_NETWORK_MATMUL_H_

#include <cstdint>

namespace zimo {

// out = left x right + bias. `right` and `out` are dense and row-major.
struct Matmul {
  std::int64_t rows;
  std::int64_t depth;
  std::int64_t columns;
  const float* left;
  std::int64_t left_row_stride;
  std::int64_t left_depth_stride;
  const float* right;
  float* out;
  const float* bias = nullptr;  // One for each column, or none.
  bool accumulate = false;      // Adds to what `out` holds, in place of a bias.
  bool relu = false;            // Negative results become zero.
  // Leaves out each column of `left` that is all zeros, which changes no bit.
  // It pays for a few rows, and needs a `left_depth_stride` of 1.
  bool skips_zeros = false;
};

// Equal rows of `left` give equal rows of `out`, bit for bit, so that a bot
// rates two like choices exactly alike.
void Multiply(const Matmul& product);

}  // namespace zimo

#endif  // ZIMO_AGENTS_NETWORK_MATMUL_H_
