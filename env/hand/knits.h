// The knitted tiles (组合龙): 147, 258 and 369, each in its own suit.

#ifndef ZIMO_ENV_HAND_KNITS_H_
#define ZIMO_ENV_HAND_KNITS_H_

#include <algorithm>
#include <array>

#include "env/tile.h"

namespace zimo {

inline constexpr auto kKnits = [] {
  std::array<KindSet, 6> knits = {};
  std::array lowest = {0, 1, 2};
  for (KindSet& knit : knits) {
    for (int suit = 0; suit < kSuits; ++suit) {
      knit |= KindSet{0b1001001} << (kRanks * suit + lowest[suit]);
    }
    std::next_permutation(lowest.begin(), lowest.end());
  }
  return knits;
}();
// The sets that one stands in place of.
inline constexpr int kKnittedSets = 3;

// False for most sets of kinds that are neither knitted shape: they have no
// whole knit, and are too few to be fourteen single tiles.
constexpr bool MayBeKnitted(KindSet kinds) {
  const KindSet lines = kinds & kinds >> 3 & kinds >> 6 & InEverySuit(0b111);
  // Adding 7 carries into the fourth rank of each suit that has a line.
  const KindSet suits = (lines + InEverySuit(0b111)) & InEverySuit(0b1000);
  return suits == InEverySuit(0b1000) || CountKinds(kinds) > kDealtTiles;
}

}  // namespace zimo

#endif  // ZIMO_ENV_HAND_KNITS_H_
