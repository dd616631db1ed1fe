// What a hand has toward the rows of a table of patterns. These take the bytes
// that zui rooms use for their own items.

#ifndef ZIMO_ENV_OBSERVATION_FEATURES_PATTERN_FEATURES_H_
#define ZIMO_ENV_OBSERVATION_FEATURES_PATTERN_FEATURES_H_

#include <array>
#include <cstdint>

#include "env/meld.h"
#include "env/observation/features/hand_features.h"
#include "env/tile_bag.h"

namespace zimo {

// Counts take in the melds, and leave out the void suit and the wild tiles.
struct PatternFeatures {
  std::array<std::uint8_t, kSuits> suit_sizes;  // Longest first.
  std::uint8_t long_suit_outs;
  std::uint8_t void_tiles;  // Still to be discarded.
  std::uint8_t fours;       // Kongs, and other fours alike.
  // Each of the rest is zero unless one of the room's patterns depends on it.
  std::uint8_t straight_held;  // Ranks of the suit that has the most.
  std::uint8_t straight_outs;
  std::uint8_t orphan_kinds;
  std::uint8_t orphan_tiles;  // Terminals and honours.
  std::uint8_t tiles_258;
  std::uint8_t open_melds;
  std::uint8_t live_triplets;  // Pairs and triplets that can still be triplets.
  std::uint8_t live_fours;     // The same for four alike, pungs included.
};

void DescribePatterns(const HandSetting& setting, const TileBag& tiles,
                      const Melds& melds, HandFeatures& out);

}  // namespace zimo

#endif  // ZIMO_ENV_OBSERVATION_FEATURES_PATTERN_FEATURES_H_
