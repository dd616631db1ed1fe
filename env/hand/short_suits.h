// Whole profiles of the suits of up to eight tiles. They are one key in ninety
// but nearly every suit in play, and reading one takes one load where deriving
// it from the distances takes ten, scattered over two megabytes.

#ifndef ZIMO_ENV_HAND_SHORT_SUITS_H_
#define ZIMO_ENV_HAND_SHORT_SUITS_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "base/byte_vector.h"
#include "env/hand/suit_profile.h"

namespace zimo {

class ShortSuits {
 public:
  static constexpr int kMostTiles = 8;

  // A profile in half a cache line: the ninth rank's bit is a distance's sign.
  class alignas(32) Entry {
   public:
    explicit Entry(const SuitProfile& profile)
        : missing_(profile.missing |
                   ((profile.wanted_high != 0) & Splat(-128))),
          wanted_low_(profile.wanted_low) {}

    SuitProfile profile() const {
      return {missing_ & 0x7F, wanted_low_, (missing_ < 0) & 1};
    }

   private:
    ByteVector missing_;
    ByteVector wanted_low_;
  };

  ShortSuits() = default;
  // Keys are counts in base 5. `ranks` are those in the tile set, as bits.
  ShortSuits(unsigned ranks,
             const std::function<SuitProfile(std::uint32_t key,
                                             unsigned full_ranks)>& profile_of);

  // Null for a longer suit.
  const Entry* Find(std::uint32_t key) const {
    const Row row = rows_[key % kLowKeys];
    const unsigned place = places_[key / kLowKeys];
    return place < row.size ? &entries_[row.start + place] : nullptr;
  }

  std::size_t bytes() const {
    return rows_.size() * sizeof(Row) + places_.size() * sizeof(places_[0]) +
           entries_.size() * sizeof(Entry);
  }

 private:
  static constexpr std::uint32_t kLowKeys = 5 * 5 * 5 * 5;
  static constexpr std::uint32_t kHighKeys = 5 * kLowKeys;

  struct Row {
    std::uint16_t start;
    std::uint16_t size;
  };

  // The four low ranks choose a row. The five high ranks have a place in order
  // of size, so those that keep the suit short come first in every row.
  std::vector<Row> rows_;
  std::vector<std::uint16_t> places_;
  std::vector<Entry> entries_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_HAND_SHORT_SUITS_H_
