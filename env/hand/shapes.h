// Distances to the shapes that need only counting: seven pairs and all pungs.

#ifndef ZIMO_ENV_HAND_SHAPES_H_
#define ZIMO_ENV_HAND_SHAPES_H_

#include <algorithm>

#include "env/hand/hand.h"
#include "env/meld.h"
#include "env/rules/rules.h"
#include "env/tile.h"

namespace zimo {

inline constexpr int kPairsInHand = 7;

namespace shapes_internal {

// Whole and half pairs. Four alike are two pairs, and three are one and a half.
struct PairStock {
  PairStock(const TileBag& tiles, KindSet kinds)
      : kinds(kinds),
        odd(tiles.OddKinds() & kinds),
        pairs(CountKinds(tiles.AtLeast(2) & kinds) +
              CountKinds(tiles.AtLeast(4) & kinds)),
        halves(CountKinds(odd)) {}

  // Fills `places` with the fullest pairs and takes those out of `also`.
  Distance Fill(int places, PairStock* also = nullptr) const {
    const int whole = std::min(pairs, places);
    const int half = std::min(halves, places - whole);
    if (also != nullptr) {
      also->pairs -= whole;
      also->halves -= half;
    }
    return {2 * (places - whole) - half,
            (odd & -KindSet{whole < places}) |
                (kinds & -KindSet{whole + half < places})};
  }

  KindSet kinds;
  KindSet odd;
  int pairs;
  int halves;
};

}  // namespace shapes_internal

inline Distance SevenPairsDistance(const Rules& rules, const Hand& hand) {
  using shapes_internal::PairStock;
  if (hand.sets_needed < kSetsInHand || !rules.seven_pairs) return {};
  const KindSet usable = rules.tiles & ~hand.void_kinds;
  const PairStock all(hand.naturals, usable);
  if (rules.min_suit_tiles == 0) {
    const Distance distance = all.Fill(kPairsInHand);
    return hand.WithWilds(distance.missing, distance.wanted);
  }
  // The long suit supplies its share first, and the rest come from anywhere.
  const int share = (rules.min_suit_tiles + 1) / 2;
  Distance nearest = {kOutOfReach, 0};
  for (int suit = 0; suit < kSuits; ++suit) {
    const KindSet kinds = usable & GroupKinds(suit);
    if (kinds == 0) continue;
    PairStock rest = all;
    const Distance inside = PairStock(hand.naturals, kinds).Fill(share, &rest);
    const Distance outside = rest.Fill(kPairsInHand - share);
    nearest = Nearer(nearest, {inside.missing + outside.missing,
                               inside.wanted | outside.wanted});
  }
  return hand.WithWilds(nearest.missing, nearest.wanted);
}

// Triplets and a pair of different kinds, whatever their suits: this applies
// neither min_suit_tiles nor pair_258.
inline Distance AllPungsDistance(const Rules& rules, const Hand& hand) {
  if (hand.has_chow) return {};
  // The last copy of a melded kind can make neither a triplet nor a pair.
  const KindSet usable = rules.tiles & ~hand.melded.kinds() & ~hand.void_kinds;
  const KindSet ones = hand.naturals.AtLeast(1) & usable;
  const KindSet twos = hand.naturals.AtLeast(2) & usable;
  const KindSet threes = hand.naturals.AtLeast(3) & usable;
  const int sets = hand.sets_needed;
  const int held = std::min(CountKinds(ones), sets + 1) +
                   std::min(CountKinds(twos), sets + 1) +
                   std::min(CountKinds(threes), sets);
  const KindSet wanted = (usable & ~ones & -KindSet{CountKinds(ones) <= sets}) |
                         (ones & ~twos & -KindSet{CountKinds(twos) <= sets}) |
                         (twos & ~threes & -KindSet{CountKinds(threes) < sets});
  return hand.WithWilds(3 * sets + 2 - held, wanted);
}

}  // namespace zimo

#endif  // ZIMO_ENV_HAND_SHAPES_H_
