// Turns sets and bags of tiles into a byte for each kind, a vector at a time.

#ifndef ZIMO_ENV_OBSERVATION_KIND_BYTES_H_
#define ZIMO_ENV_OBSERVATION_KIND_BYTES_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "base/wide_bytes.h"
#include "env/tile.h"
#include "env/tile_bag.h"

namespace zimo {

using KindBytes = std::array<std::uint8_t, kKinds>;

// A row of KindBytes, held in registers.
template <int kLanes>
struct KindVectors {
  static constexpr int kInVectors = WideBytes<kLanes>::kBytes;

  // 1 for each member, and 0 for the rest.
  static KindVectors Of(KindSet kinds) {
    KindVectors row;
    row.Add(static_cast<std::uint32_t>(kinds), kinds >> kInVectors);
    return row;
  }

  static KindVectors CountsOf(const TileBag& tiles) {
    const auto* const layers = reinterpret_cast<const std::uint8_t*>(&tiles);
    KindVectors counts;
#pragma GCC unroll 4
    for (std::size_t at = 0; at < sizeof(tiles); at += sizeof(KindSet)) {
      // Read in halves, a layer goes from memory straight into a vector.
      std::uint32_t low;
      std::memcpy(&low, layers + at, sizeof(low));
      counts.Add(low, layers[at + sizeof(low)]);
    }
    return counts;
  }

  static KindVectors At(const std::uint8_t* bytes) {
    KindVectors row;
    row.first.Load(bytes);
    std::uint16_t last;
    std::memcpy(&last, bytes + kInVectors, sizeof(last));
    row.last = last;
    return row;
  }

  void Add(std::uint32_t first_kinds, std::size_t last_kinds) {
    static constexpr std::uint32_t kAsBytes[] = {0x000, 0x001, 0x100, 0x101};
    first.AddBits(first_kinds);
    last += kAsBytes[last_kinds];
  }

  void operator+=(const KindVectors& other) {
    first += other.first;
    last += other.last;
  }

  void WriteTo(KindBytes& out) const {
    first.Store(out.data());
    std::memcpy(&out[kInVectors], &last, kKinds - kInVectors);
  }

  WideBytes<kLanes> first;
  std::uint32_t last = 0;  // Kinds 32 and 33, in its low bytes.
};

}  // namespace zimo

#endif  // ZIMO_ENV_OBSERVATION_KIND_BYTES_H_
