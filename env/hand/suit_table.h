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
#include "env/hand/short_suits.h"
#include "env/hand/suit_profile.h"
#include "env/tile.h"
#include "env/tile_bag.h"

namespace zimo {

class SuitTable {
 public:
  struct Form {
    unsigned ranks = 0;  // Those that are in some group, as bits.
    SuitGroups groups = {};
    // Honours then make every triplet and run, whatever `groups` says of those.
    bool honour_runs = false;
    bool fifth_copies = false;  // Wild tiles can stand for them.

    auto operator<=>(const Form&) const = default;
  };

  // Built on first use and kept for the life of the process. Thread-safe.
  static const SuitTable& For(Form form);

  explicit SuitTable(Form form);

  const Form& form() const { return form_; }
  std::size_t bytes() const {
    return classes_.size() + distances_.size() * sizeof(ByteVector) +
           short_suits_.bytes();
  }

  static std::uint32_t Key(KindSet kinds, int group) {
    return kKeyOfRanks[RanksIn(kinds, group)];
  }
  static std::uint32_t Key(const TileBag& tiles, int group) {
    return Key(tiles.AtLeast(1), group) + Key(tiles.AtLeast(2), group) +
           Key(tiles.AtLeast(3), group) + Key(tiles.AtLeast(4), group);
  }

  ByteVector Missing(std::uint32_t key) const {
    return distances_[classes_[key]];
  }

  // `full_ranks` are those held four times.
  SuitProfile Profile(std::uint32_t key, unsigned full_ranks) const {
    const ShortSuits::Entry* entry = short_suits_.Find(key);
    return (entry != nullptr ? *entry
                             : ShortSuits::Entry(Derive(key, full_ranks)))
        .profile();
  }

 private:
  void SweepRanks();
  void ListHonours();
  SuitProfile Derive(std::uint32_t key, unsigned full_ranks) const;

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
  ShortSuits short_suits_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_HAND_SUIT_TABLE_H_
