// How far one suit's tiles (or the honours) are from each thing they could
// contribute to a hand: 0-4 sets, with or without the pair. Suits do not
// interact, so four profiles answer every question about sets.

#ifndef ZIMO_ENV_HAND_SUIT_PROFILE_H_
#define ZIMO_ENV_HAND_SUIT_PROFILE_H_

#include <array>
#include <compare>
#include <cstdint>

#include "base/byte_vector.h"
#include "env/tile.h"

namespace zimo {

// A part is a number of sets and pairs, and has one lane in a ByteVector.
constexpr int PartLane(int sets, int pairs) { return 2 * sets + pairs; }
constexpr int PartTiles(int lane) { return 3 * (lane / 2) + 2 * (lane % 2); }
inline constexpr int kParts = 10;

// More than any real distance, yet four of them add up within a byte.
inline constexpr int kOutOfReach = 30;

struct SuitProfile {
  // Set beside the nine rank bits when a part's figures may rest on copies
  // that the seat's own melds have used up.
  static constexpr unsigned kDoubtful = 1U << kRanks;

  // The ranks, as bits, that would bring a part one tile closer.
  unsigned Wanted(int lane) const {
    return static_cast<std::uint8_t>(wanted_low[lane]) | wanted_high[lane] << 8;
  }

  ByteVector missing;
  ByteVector wanted_low;
  ByteVector wanted_high;
};

// The groups that a suit may supply, each as a bit at its lowest rank.
struct SuitGroups {
  unsigned runs = 0;
  unsigned triplets = 0;
  unsigned pairs = 0;

  auto operator<=>(const SuitGroups&) const = default;
};

using RankCounts = std::array<int, kRanks>;

// A limit on copies that no hand can reach.
inline constexpr int kUnlimitedCopies = 14;

// Works a profile out from nothing, using at most limits[r] tiles of rank r.
// Only the parts of up to `most_sets` sets are right.
SuitProfile SearchSuit(const RankCounts& counts, const RankCounts& limits,
                       const SuitGroups& groups, int most_sets);

}  // namespace zimo

#endif  // ZIMO_ENV_HAND_SUIT_PROFILE_H_
