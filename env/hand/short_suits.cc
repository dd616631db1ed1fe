#include "env/hand/short_suits.h"

#include <array>
#include <limits>

namespace zimo {
namespace {

constexpr int kLowRanks = 4;

// What the digits of a key, or of a part of one, hold.
struct Digits {
  explicit Digits(std::uint32_t key) {
    for (int rank = 0; key != 0; ++rank, key /= kCopies + 1) {
      const int count = static_cast<int>(key % (kCopies + 1));
      tiles += count;
      if (count > 0) ranks |= 1U << rank;
      if (count == kCopies) full_ranks |= 1U << rank;
    }
  }

  int tiles = 0;
  unsigned ranks = 0;
  unsigned full_ranks = 0;
};

}  // namespace

ShortSuits::ShortSuits(
    unsigned ranks,
    const std::function<SuitProfile(std::uint32_t, unsigned)>& profile_of)
    : rows_(kLowKeys),
      places_(kHighKeys, std::numeric_limits<std::uint16_t>::max()) {
  std::array<std::vector<std::uint32_t>, kMostTiles + 1> highs_by_size;
  for (std::uint32_t high = 0; high < kHighKeys; ++high) {
    const Digits digits(high);
    if (digits.tiles <= kMostTiles &&
        ((digits.ranks << kLowRanks) & ~ranks) == 0) {
      highs_by_size[digits.tiles].push_back(high);
    }
  }
  int place = 0;
  for (const std::vector<std::uint32_t>& highs : highs_by_size) {
    for (const std::uint32_t high : highs) places_[high] = place++;
  }

  for (std::uint32_t low = 0; low < kLowKeys; ++low) {
    const Digits digits(low);
    if ((digits.ranks & ~ranks) != 0) continue;
    Row& row = rows_[low];
    row.start = entries_.size();
    for (int size = 0; digits.tiles + size <= kMostTiles; ++size) {
      for (const std::uint32_t high : highs_by_size[size]) {
        const std::uint32_t key = high * kLowKeys + low;
        entries_.emplace_back(profile_of(key, Digits(key).full_ranks));
      }
    }
    row.size = entries_.size() - row.start;
  }
  entries_.shrink_to_fit();
}

}  // namespace zimo
