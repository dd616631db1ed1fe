// Sixteen signed bytes in one register. GCC and Clang turn the operators into
// SSE, NEON or WebAssembly SIMD; a comparison gives -1 or 0 in each lane.

#ifndef ZIMO_BASE_BYTE_VECTOR_H_
#define ZIMO_BASE_BYTE_VECTOR_H_

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#if defined(__SSSE3__)
#include <tmmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

namespace zimo {

using ByteVector = std::int8_t __attribute__((vector_size(16)));

// The same register, divided in other ways.
using UnsignedByteVector = std::uint8_t __attribute__((vector_size(16)));
using ShortVector = std::uint16_t __attribute__((vector_size(16)));
using WordVector = std::uint64_t __attribute__((vector_size(16)));

inline constexpr int kVectorLanes = 16;
inline constexpr ByteVector kLaneNumbers = {0, 1, 2,  3,  4,  5,  6,  7,
                                            8, 9, 10, 11, 12, 13, 14, 15};

inline ByteVector LoadBytes(const void* from) {
  ByteVector bytes;
  std::memcpy(&bytes, from, sizeof(bytes));
  return bytes;
}

inline void StoreBytes(ByteVector bytes, void* to) {
  std::memcpy(to, &bytes, sizeof(bytes));
}

// Zeroes an object. For `= {}` GCC uses a string instruction or calls memset,
// and either takes longer to start than these stores take to finish.
template <typename Object>
[[gnu::always_inline]] inline void ClearBytes(Object& object) {
  static_assert(sizeof(Object) % kVectorLanes == 0);
  auto* const bytes = reinterpret_cast<std::uint8_t*>(&object);
#pragma GCC unroll 256
  for (std::size_t i = 0; i < sizeof(Object); i += kVectorLanes) {
    StoreBytes(ByteVector{}, bytes + i);
  }
}

// The word in the first eight lanes, and zeros.
inline ByteVector BytesOf(std::uint64_t word) {
  return std::bit_cast<ByteVector>(WordVector{word, 0});
}

inline ByteVector Splat(int value) {
  return ByteVector{} + static_cast<std::int8_t>(value);
}

inline ByteVector Min(ByteVector a, ByteVector b) { return a < b ? a : b; }
inline ByteVector Max(ByteVector a, ByteVector b) { return a > b ? a : b; }

// Lane i of the result is table[places[i]]. Places are below 16, and a negative
// one gives 0.
inline ByteVector Pick(ByteVector table, ByteVector places) {
#if defined(__SSSE3__)
  return std::bit_cast<ByteVector>(_mm_shuffle_epi8(
      std::bit_cast<__m128i>(table), std::bit_cast<__m128i>(places)));
#elif defined(__aarch64__)
  return std::bit_cast<ByteVector>(vqtbl1q_s8(
      std::bit_cast<int8x16_t>(table), std::bit_cast<uint8x16_t>(places)));
#elif defined(__wasm_simd128__)
  return std::bit_cast<ByteVector>(wasm_i8x16_swizzle(
      std::bit_cast<v128_t>(table), std::bit_cast<v128_t>(places)));
#else
  ByteVector picked = {};
  for (int lane = 0; lane < kVectorLanes; ++lane) {
    picked[lane] = places[lane] < 0 ? 0 : table[places[lane]];
  }
  return picked;
#endif
}

// The sixteen bits in lanes `lane` and `lane + 1`, each as a byte of 0 or 1.
inline ByteVector BitsAsBytes(ByteVector bits, int lane) {
  constexpr ByteVector kLanes = {0, 0, 0, 0, 0, 0, 0, 0,
                                 1, 1, 1, 1, 1, 1, 1, 1};
  constexpr UnsignedByteVector kBits = {1, 2, 4, 8, 16, 32, 64, 128,
                                        1, 2, 4, 8, 16, 32, 64, 128};
  const UnsignedByteVector one = UnsignedByteVector{} + 1;
  const UnsignedByteVector set =
      std::bit_cast<UnsignedByteVector>(Pick(bits, kLanes + Splat(lane))) &
      kBits;
  return std::bit_cast<ByteVector>(set < one ? set : one);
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

// The first halves of two vectors, or the second, taking lanes in turn.
inline ByteVector ZipLow(ByteVector a, ByteVector b) {
  return __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21,
                                 6, 22, 7, 23);
}
inline ByteVector ZipHigh(ByteVector a, ByteVector b) {
  return __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13,
                                 29, 14, 30, 15, 31);
}

// Reads sixteen records of kBytes bytes, and gives one vector for each byte of
// a record. A round of zips rotates every byte's address by one bit.
template <std::size_t kBytes>
[[gnu::always_inline]] inline std::array<ByteVector, kBytes> Transposed(
    std::array<ByteVector, kBytes> records) {
  static_assert(std::has_single_bit(kBytes));
#pragma GCC unroll 4
  for (int round = 0; round < 4; ++round) {
    const std::array<ByteVector, kBytes> last = records;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kBytes / 2; ++i) {
      records[2 * i] = ZipLow(last[i], last[i + kBytes / 2]);
      records[2 * i + 1] = ZipHigh(last[i], last[i + kBytes / 2]);
    }
  }
  return records;
}

}  // namespace zimo

#endif  // ZIMO_BASE_BYTE_VECTOR_H_
