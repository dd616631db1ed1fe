// Tiles and sets of kinds, sixteen at a time. A seat has at most sixteen legal
// actions, so with one lane for each, one pass looks ahead at all of them.

#ifndef ZIMO_ENV_HAND_KIND_LANES_H_
#define ZIMO_ENV_HAND_KIND_LANES_H_

#include <array>
#include <bit>
#include <cstdint>

#include "base/byte_vector.h"
#include "env/tile.h"

namespace zimo {

// A set of kinds in each lane, kept as one vector for each byte of a KindSet.
class KindLanes {
 public:
  static constexpr int kBytes = (kKinds + 7) / 8;

  // Builds the lanes from byte(0) to byte(kBytes - 1).
  template <typename Byte>
  [[gnu::always_inline]] static KindLanes FromBytes(Byte byte) {
    KindLanes lanes;
    lanes.bytes_ = {byte(0), byte(1), byte(2), byte(3), byte(4)};
    return lanes;
  }
  static KindLanes Everywhere(KindSet kinds) {
    return FromBytes([=](int i) { return Pick(BytesOf(kinds), Splat(i)); });
  }
  static KindLanes Of(const std::array<KindSet, kVectorLanes>& sets) {
    const auto bytes = Transposed(
        std::bit_cast<std::array<ByteVector, sizeof(KindSet)>>(sets));
    return FromBytes([&](int i) { return bytes[i]; });
  }

  ByteVector byte(int i) const { return bytes_[i]; }
  KindSet operator[](int lane) const {
    KindSet kinds = 0;
    for (int i = 0; i < kBytes; ++i) {
      kinds |= KindSet{static_cast<std::uint8_t>(bytes_[i][lane])} << (8 * i);
    }
    return kinds;
  }

  // Empty in the lanes where a comparison is false.
  KindLanes Where(ByteVector holds) const {
    return FromBytes([&](int i) { return byte(i) & holds; });
  }
  KindLanes Except(const KindLanes& other) const {
    return FromBytes([&](int i) { return byte(i) & ~other.byte(i); });
  }
  KindLanes operator&(const KindLanes& other) const {
    return FromBytes([&](int i) { return byte(i) & other.byte(i); });
  }
  KindLanes operator|(const KindLanes& other) const {
    return FromBytes([&](int i) { return byte(i) | other.byte(i); });
  }
  KindLanes operator^(const KindLanes& other) const {
    return FromBytes([&](int i) { return byte(i) ^ other.byte(i); });
  }

 private:
  std::array<ByteVector, kBytes> bytes_ = {};
};

// A tile in each lane, or kNoTile, which is in no set and has counts of 0.
class TileLanes {
 public:
  explicit TileLanes(ByteVector tiles)
      : tiles_(tiles), byte_(tiles >> 3), bit_(Pick(kBits, tiles & 7)) {}

  ByteVector tiles() const { return tiles_; }

  // -1 in each lane whose tile is one of `kinds`, and 0 in the others. So
  // `counts + tiles.In(kinds)` lowers those lanes' counts by one.
  ByteVector In(KindSet kinds) const {
    return (Pick(BytesOf(kinds), byte_) & bit_) == bit_;
  }

  KindLanes AsKinds() const {
    return KindLanes::FromBytes(
        [&](int i) { return bit_ & (byte_ == Splat(i)); });
  }

  // Each tile's entry in a row of one byte for each kind.
  ByteVector From(const std::array<std::uint8_t, kKinds>& row) const {
    constexpr int kLast = kKinds - kVectorLanes;
    return Pick(LoadBytes(&row[0]), tiles_ | (tiles_ > 15)) |
           Pick(LoadBytes(&row[16]), (tiles_ - 16) | (tiles_ > 31)) |
           Pick(LoadBytes(&row[kLast]), (tiles_ - kLast) | (tiles_ < 32));
  }

  // The entry of the kind `steps` ranks away, or 0 past the suit's end.
  ByteVector From(const std::array<std::uint8_t, kKinds>& row,
                  int steps) const {
    const ByteVector there =
        In(steps > 0 ? Below(kSuitKinds, steps) : Above(kSuitKinds, -steps));
    const ByteVector tiles = tiles_ + Splat(steps);
    return there & (Pick(LoadBytes(&row[0]), tiles | (tiles > 15)) |
                    Pick(LoadBytes(&row[16]), (tiles - 16) | (tiles > 31)));
  }

 private:
  static constexpr ByteVector kBits = {1, 2, 4, 8, 16, 32, 64, -128};

  ByteVector tiles_;
  // Where each tile's bit is in a KindSet.
  ByteVector byte_;
  ByteVector bit_;
};

// Adds up a weight for each kind in a set, looking up four kinds at a time.
class KindWeights {
 public:
  explicit KindWeights(const std::array<std::uint8_t, kKinds>& weights) {
    const std::array<ByteVector, 3> rows = {
        LoadBytes(&weights[0]), LoadBytes(&weights[16]),
        BytesOf(weights[32] | weights[33] << 8)};
#pragma GCC unroll 9
    for (int nibble = 0; nibble < kNibbles; ++nibble) {
      ByteVector sums = {};
#pragma GCC unroll 4
      for (int bit = 0; bit < 4; ++bit) {
        const ByteVector absent = (kLaneNumbers & Splat(1 << bit)) == 0;
        sums += Pick(rows[nibble / 4], Splat(nibble % 4 * 4 + bit) | absent);
      }
      sums_[nibble] = sums;
    }
  }

  // A sum above 127 must be read as unsigned.
  ByteVector Sum(const KindLanes& kinds) const {
    return SumBy(kinds, [this](int nibble) { return sums_[nibble]; });
  }

  // With every weight 1.
  static ByteVector Count(const KindLanes& kinds) {
    return SumBy(kinds, [](int /*nibble*/) {
      return ByteVector{0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    });
  }

 private:
  static constexpr int kNibbles = (kKinds + 3) / 4;

  template <typename Table>
  static ByteVector SumBy(const KindLanes& kinds, Table table) {
    UnsignedByteVector sum = {};
#pragma GCC unroll 9
    for (int nibble = 0; nibble < kNibbles; ++nibble) {
      const auto byte =
          std::bit_cast<UnsignedByteVector>(kinds.byte(nibble / 2));
      const auto places =
          std::bit_cast<ByteVector>(nibble % 2 == 0 ? byte & 15 : byte >> 4);
      sum += std::bit_cast<UnsignedByteVector>(Pick(table(nibble), places));
    }
    return std::bit_cast<ByteVector>(sum);
  }

  std::array<ByteVector, kNibbles> sums_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_HAND_KIND_LANES_H_
