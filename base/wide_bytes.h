// Thirty-two bytes in registers: two vectors of 16 lanes, or one of 32 in code
// that RunWidestBytes compiles for AVX2.

#ifndef ZIMO_BASE_WIDE_BYTES_H_
#define ZIMO_BASE_WIDE_BYTES_H_

#include <cstdint>
#include <cstring>

#include "base/byte_vector.h"

namespace zimo {

template <int kLanes>
struct WideBytes {
  static constexpr int kBytes = 32;
  static constexpr int kVectors = kBytes / kLanes;
  using Vector [[gnu::vector_size(kLanes)]] = std::int8_t;

  // Adds each bit to the byte at its place.
  void AddBits(std::uint32_t bits) {
    if constexpr (kVectors == 1) {
      using Words [[gnu::vector_size(kLanes)]] = std::uint32_t;
      using Longs [[gnu::vector_size(kLanes)]] = std::uint64_t;
      const auto copies = reinterpret_cast<Vector>(Words{} + bits);
      // AVX2 moves bytes only within each half of a vector.
      const Vector own = __builtin_shufflevector(
          copies, copies, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 18,
          18, 18, 18, 18, 18, 18, 18, 19, 19, 19, 19, 19, 19, 19, 19);
      const auto place = reinterpret_cast<Vector>(Longs{} + 0x8040201008040201);
      vectors[0] -= (own & place) == place;
    } else {
      vectors[0] += BitsAsBytes(BytesOf(bits), 0);
      vectors[1] += BitsAsBytes(BytesOf(bits), 2);
    }
  }

  void Load(const void* from) {
    for (int i = 0; i < kVectors; ++i) {
      Vector loaded;
      std::memcpy(&loaded, static_cast<const char*>(from) + i * kLanes, kLanes);
      vectors[i] = loaded;
    }
  }

  void Store(void* to) const {
    for (int i = 0; i < kVectors; ++i) {
      const Vector stored = vectors[i];
      std::memcpy(static_cast<char*>(to) + i * kLanes, &stored, kLanes);
    }
  }

  void operator+=(const WideBytes& other) {
    for (int i = 0; i < kVectors; ++i) vectors[i] += other.vectors[i];
  }

  Vector vectors[kVectors] = {};
};

template <int kLanes>
void WriteBitsAsBytes(std::uint32_t bits, std::uint8_t* to) {
  WideBytes<kLanes> bytes;
  bytes.AddBits(bits);
  bytes.Store(to);
}

// For 32 bytes or more. `memcpy` would get x86's string instructions, which
// take longer to start than these take to finish.
template <int kLanes, int kSize>
void CopyBytes(const void* from, void* to) {
  constexpr int kPiece = WideBytes<kLanes>::kBytes;
  static_assert(kSize >= kPiece);
#pragma GCC unroll 64
  for (int next = 0; next < kSize; next += kPiece) {
    // The last piece starts early, so as not to run over the end.
    const int at = next + kPiece > kSize ? kSize - kPiece : next;
    WideBytes<kLanes> piece;
    piece.Load(static_cast<const char*>(from) + at);
    piece.Store(static_cast<char*>(to) + at);
  }
}

}  // namespace zimo

#endif  // ZIMO_BASE_WIDE_BYTES_H_
