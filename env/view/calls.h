// What a chow, pung or kong does to the caller's own tiles. The table and
// look-ahead both use it.

#ifndef ZIMO_ENV_VIEW_CALLS_H_
#define ZIMO_ENV_VIEW_CALLS_H_

#include <cstdint>

#include "env/action.h"
#include "env/meld.h"
#include "env/tile_bag.h"

namespace zimo {

// `claimed` is the discard taken, or kNoTile for a kong after a draw. Returns
// the tiles that left the hand.
inline TileBag ApplyCall(Action call, Tile claimed, std::uint8_t fed_by,
                         TileBag& tiles, Melds& melds) {
  const Tile tile = call.tile();
  TileBag used;
  if (call.kind() != ActionKind::kKong) {
    const bool chow = call.kind() == ActionKind::kChow;
    const Meld meld = {chow ? MeldKind::kChow : MeldKind::kPung, tile, fed_by};
    used = meld.Tiles().Without(claimed);
    melds.Add(meld);
  } else if (claimed != kNoTile) {
    used = TileBag::AllOf(Kind(tile)).Without(tile);
    melds.Add({MeldKind::kKong, tile, fed_by});
  } else if (Contains(melds.pungs(), tile)) {
    used.Add(tile);
    melds.RaisePungToKong(tile);
  } else {
    used = TileBag::AllOf(Kind(tile));
    melds.Add({MeldKind::kConcealedKong, tile, 0});
  }
  tiles -= used;
  return used;
}

}  // namespace zimo

#endif  // ZIMO_ENV_VIEW_CALLS_H_
