// Suit profiles looked up instead of searched for. A suit's counts, read as a
// base-5 number, index one byte that names its distances.

#ifndef ZIMO_ENV_HAND_SUIT_TABLE_H_
#define ZIMO_ENV_HAND_SUIT_TABLE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/bits.h"
#include "base/byte_vector.h"
#include "env/hand/suit_profile.h"
#include "env/tile.h"
#include "env/tile_bag.h"

namespace zimo {

class SuitTable {
 public:
  struct Form {
    unsigned ranks;  // Those in the tile set, as bits.
    bool runs;
    bool fifth_copies;  // Wild tiles can stand for them.

    auto operator<=>(const Form&) const = default;
  };

  // Built on first use and kept for the life of the process. Thread-safe.
  static const SuitTable& For(Form form);

  explicit SuitTable(Form form);

  const Form& form() const { return form_; }
  std::size_t bytes() const {
    return classes_.size() + distances_.size() * sizeof(ByteVector);
  }

  static std::uint32_t KeyStep(int rank) { return kKeyOfRanks[1U << rank]; }
  static std::uint32_t Key(const TileBag& tiles, int group) {
    return kKeyOfRanks[RanksIn(tiles.AtLeast(1), group)] +
           kKeyOfRanks[RanksIn(tiles.AtLeast(2), group)] +
           kKeyOfRanks[RanksIn(tiles.AtLeast(3), group)] +
           kKeyOfRanks[RanksIn(tiles.AtLeast(4), group)];
  }

  ByteVector Missing(std::uint32_t key) const {
    return distances_[classes_[key]];
  }

  // A rank is wanted where adding it changes the distance. `full_ranks` are
  // those already held four times.
  SuitProfile Profile(std::uint32_t key, unsigned full_ranks) const {
    SuitProfile profile = {Missing(key), {}, {}};
    const unsigned addable = form_.ranks & ~full_ranks;
    const auto closer = [&](int rank) {
      const std::uint32_t step = kKeyOfRanks[addable & (1U << rank)];
      return profile.missing > Missing(key + step);
    };
#pragma GCC unroll 8
    for (int rank = 0; rank < 8; ++rank) {
      profile.wanted_low |= closer(rank) & Splat(1 << rank);
    }
    profile.wanted_high = closer(8) & 1;
    return profile;
  }

 private:
  // The key of one tile of each rank in a set.
  static constexpr auto kKeyOfRanks = [] {
    std::array<std::uint32_t, 1 << kRanks> keys = {};
    for (unsigned ranks = 1; ranks < keys.size(); ++ranks) {
      keys[ranks] = (kCopies + 1) * keys[ranks >> 1] + (ranks & 1);
    }
    return keys;
  }();

  Form form_;
  std::vector<std::uint8_t> classes_;
  std::vector<ByteVector> distances_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_HAND_SUIT_TABLE_H_
