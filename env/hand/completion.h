// Whether a hand wins. The table asks this after every draw and discard, and
// the answer is nearly always no, so a few bit operations come first.

#ifndef ZIMO_ENV_HAND_COMPLETION_H_
#define ZIMO_ENV_HAND_COMPLETION_H_

#include "env/hand/hand.h"
#include "env/hand/knits.h"
#include "env/meld.h"
#include "env/room.h"
#include "env/tile_bag.h"

namespace zimo {

bool IsComplete(const Room& room, const Hand& hand);

namespace completion_internal {

// A tile in no pair and no run needs a wild tile, and one serves two at most.
// That holds for seven pairs too, but not for thirteen orphans, nor in a room
// with scattered shapes.
inline bool MayBeComplete(const TileBag& concealed, KindSet held,
                          KindSet paired, KindSet wild_kinds) {
  const int wilds = wild_kinds == 0 ? 0 : concealed.CountIn(wild_kinds);
  const KindSet loose = held & ~paired & ~RunKinds(RunsIn(held));
  if ((held & ~kOrphanKinds) == 0) return true;
  if (CountKinds(loose) > 2 * wilds) return false;
  // One with no neighbour within two ranks needs a wild tile to itself.
  const KindSet near =
      Below(held) | Below(held, 2) | Above(held) | Above(held, 2);
  return CountKinds(loose) + CountKinds(loose & ~near) <= 2 * wilds;
}

}  // namespace completion_internal

// Whether tiles that fail that test may yet have one of the room's shapes.
inline bool MayBeScattered(const Room& room, KindSet kinds) {
  return room.has_scattered_shapes() &&
         (!room.scatters_only_knits() || MayBeKnitted(kinds));
}

// `concealed` includes the tile just drawn.
inline bool WinsOnDraw(const Room& room, const TileBag& concealed,
                       const Melds& melds, KindSet wild_kinds) {
  return (completion_internal::MayBeComplete(
              concealed, concealed.AtLeast(1) & ~wild_kinds,
              concealed.AtLeast(2), wild_kinds) ||
          MayBeScattered(room, concealed.kinds())) &&
         IsComplete(room, Hand(concealed, melds, wild_kinds));
}

// False for most hands that no tile completes. The tile that does is in one
// group, and so serves as a wild tile would.
inline bool MayBeReady(const Room& room, const TileBag& concealed,
                       KindSet wild_kinds) {
  const KindSet held = concealed.kinds() & ~wild_kinds;
  const KindSet loose = held & ~concealed.AtLeast(2) & ~RunKinds(RunsIn(held));
  return CountKinds(loose) <= 2 * (concealed.CountIn(wild_kinds) + 1) ||
         room.has_rare_shapes() || room.has_scattered_shapes();
}

// False for most hands that `offer` does not complete. Another seat's tile is
// never wild.
inline bool MayWinOnOffer(const TileBag& concealed, KindSet wild_kinds,
                          Tile offer) {
  const KindSet held = concealed.AtLeast(1) & ~wild_kinds;
  return completion_internal::MayBeComplete(
      concealed, held | Kind(offer),
      concealed.AtLeast(2) | (held & Kind(offer)), wild_kinds);
}

[[gnu::always_inline]] inline bool WinsOnOffer(const Room& room,
                                               const TileBag& concealed,
                                               const Melds& melds,
                                               KindSet wild_kinds, Tile offer) {
  if (!MayWinOnOffer(concealed, wild_kinds, offer) &&
      !MayBeScattered(room, concealed.kinds() | Kind(offer))) {
    return false;
  }
  Hand hand(concealed, melds, wild_kinds);
  hand.naturals.Add(offer);
  return IsComplete(room, hand);
}

}  // namespace zimo

#endif  // ZIMO_ENV_HAND_COMPLETION_H_
