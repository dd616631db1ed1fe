// Sixteen signed bytes in one register. GCC and Clang turn the operators into
// SSE, NEON or WebAssembly SIMD; a comparison gives -1 or 0 in each lane.

#ifndef ZIMO_BASE_BYTE_VECTOR_H_
#define ZIMO_BASE_BYTE_VECTOR_H_

#include <array>
#include <bit>
#include <cstdint>

#if defined(__SSSE3__)
#include <tmmintrin.h>
#endif

namespace zimo {

using ByteVector = std::int8_t __attribute__((vector_size(16)));

inline ByteVector Splat(int value) {
  return ByteVector{} + static_cast<std::int8_t>(value);
}

inline ByteVector Min(ByteVector a, ByteVector b) { return a < b ? a : b; }
inline ByteVector Max(ByteVector a, ByteVector b) { return a > b ? a : b; }

// Lane i of the result is table[places[i]]. Places are from 0 to 15.
inline ByteVector Pick(ByteVector table, ByteVector places) {
#if defined(__SSSE3__)
  return std::bit_cast<ByteVector>(_mm_shuffle_epi8(
      std::bit_cast<__m128i>(table), std::bit_cast<__m128i>(places)));
#else
  ByteVector picked = {};
  for (int lane = 0; lane < 16; ++lane) picked[lane] = table[places[lane] & 15];
  return picked;
#endif
}

// One bit for each lane of a comparison's result.
inline unsigned LaneBits(ByteVector comparison) {
#if defined(__SSSE3__)
  return _mm_movemask_epi8(std::bit_cast<__m128i>(comparison));
#else
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2> >(comparison);
  const auto gather = [](std::uint64_t half) {
    return ((half & 0x8040201008040201) * 0x0101010101010101) >> 56;
  };
  return gather(halves[0]) | gather(halves[1]) << 8;
#endif
}

inline int SmallestLane(ByteVector v) {
  v = Min(v, __builtin_shufflevector(v, v, 8, 9, 10, 11, 12, 13, 14, 15, 0, 1,
                                     2, 3, 4, 5, 6, 7));
  v = Min(v, __builtin_shufflevector(v, v, 4, 5, 6, 7, 0, 1, 2, 3, 12, 13, 14,
                                     15, 8, 9, 10, 11));
  v = Min(v, __builtin_shufflevector(v, v, 2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9,
                                     14, 15, 12, 13));
  v = Min(v, __builtin_shufflevector(v, v, 1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10,
                                     13, 12, 15, 14));
  return v[0];
}

}  // namespace zimo

#endif  // ZIMO_BASE_BYTE_VECTOR_H_
