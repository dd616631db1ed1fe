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
// With another seat's tile, or kNoTile.
bool IsComplete(const Room& room, const TileBag& concealed, const Melds& melds,
                KindSet wild_kinds, Tile offer);

// What the quick tests read of a hand. Each is false only if the hand fails.
struct HandOutline {
  HandOutline(const TileBag& concealed, KindSet wild_kinds)
      : held(concealed.AtLeast(1) & ~wild_kinds),
        paired(concealed.AtLeast(2) & ~wild_kinds),
        wilds(wild_kinds == 0 ? 0 : concealed.CountIn(wild_kinds)) {}

  // Another seat's tile is never wild.
  HandOutline With(Tile offer) const {
    HandOutline outline = *this;
    outline.paired |= held & Kind(offer);
    outline.held |= Kind(offer);
    return outline;
  }

  KindSet Loose() const { return held & ~paired & ~RunKinds(RunsIn(held)); }

  // A tile in no pair and no run needs a wild tile, and one serves two at most.
  // That holds for seven pairs too.
  bool MayBeGrouped(KindSet among = ~KindSet{0}) const {
    const KindSet loose = Loose() & among;
    if (wilds == 0) return loose == 0;
    // One with no neighbour within two ranks needs a wild tile to itself.
    const KindSet near =
        Below(held) | Below(held, 2) | Above(held) | Above(held, 2);
    return CountKinds(loose) + CountKinds(loose & ~near) <= 2 * wilds;
  }

  // For the shapes whose tiles lie far apart.
  bool MayBeScattered(const Rules& rules) const {
    return (rules.knitted && (wilds > 0 || MayBeKnitted(held))) ||
           (rules.unconnected && paired == 0 && IsSpacedOut(held)) ||
           (held & ~rules.any_fourteen) == 0 ||
           (rules.honour_runs && MayBeGrouped(kSuitKinds));
  }

  bool MayBeComplete(const Room& room) const {
    return MayBeGrouped() || (held & ~kOrphanKinds) == 0 ||
           (room.has_scattered_shapes() && MayBeScattered(room.rules()));
  }

  // Whether one more tile may complete it, once `discards` have gone. That tile
  // is in one group, and so serves as a wild tile would.
  bool MayBeReady(const Room& room, int discards = 0) const {
    return CountKinds(Loose()) <= 2 * (wilds + 1) + discards ||
           CountKinds(held & ~kOrphanKinds) <= discards ||
           room.has_scattered_shapes();
  }

  // The kinds of its natural tiles, and those of which it has two or more.
  KindSet held;
  KindSet paired;
  int wilds;
};

// `concealed` includes the tile just drawn.
inline bool WinsOnDraw(const Room& room, const TileBag& concealed,
                       const Melds& melds, KindSet wild_kinds) {
  if (!HandOutline(concealed, wild_kinds).MayBeComplete(room)) [[likely]] {
    return false;
  }
  return IsComplete(room, concealed, melds, wild_kinds, kNoTile);
}

inline bool WinsOnOffer(const Room& room, const TileBag& concealed,
                        const Melds& melds, KindSet wild_kinds, Tile offer) {
  return HandOutline(concealed, wild_kinds).With(offer).MayBeComplete(room) &&
         IsComplete(room, concealed, melds, wild_kinds, offer);
}

}  // namespace zimo

#endif  // ZIMO_ENV_HAND_COMPLETION_H_
