// Counts the tiles that a query names, to refuse those that cannot exist.

#ifndef ZIMO_ENV_QUERY_TILE_CENSUS_H_
#define ZIMO_ENV_QUERY_TILE_CENSUS_H_

#include <bit>

#include "base/status.h"
#include "env/meld.h"
#include "env/notation.h"
#include "env/rules/rules.h"
#include "env/tile_bag.h"

namespace zimo {

inline Status CheckInTileSet(const Rules& rules, Tile tile) {
  if (tile == kNoTile || Contains(rules.tiles, tile)) return Ok();
  return BadInput(TileText(tile), " is not in these rules' tile set");
}

inline Status CheckMeldAllowed(const Rules& rules, Meld meld) {
  if (meld.kind == MeldKind::kHiddenKong) {
    return BadInput(
        "a concealed kong needs its tile, unless it is another seat's and the "
        "rules have hidden_kongs");
  }
  if (!rules.claim_wilds && (meld.Tiles().kinds() & rules.wild_tiles) != 0) {
    return BadInput("these rules allow no wild tile in ", MeldText(meld));
  }
  const bool allowed =
      (meld.kind == MeldKind::kChow && rules.chow &&
       (!IsHonour(meld.tile) || rules.honour_runs)) ||
      (meld.kind == MeldKind::kPung && rules.pung) ||
      (meld.kind == MeldKind::kKong &&
       (rules.direct_kong || rules.added_kong)) ||
      (meld.kind == MeldKind::kConcealedKong && rules.concealed_kong);
  return allowed ? Ok() : BadInput("these rules do not allow ", MeldText(meld));
}

class TileCensus {
 public:
  explicit TileCensus(const Rules& rules) : rules_(rules) {}

  const TileBag& counted() const { return counted_; }

  Status Add(Tile tile) {
    ZIMO_RETURN_IF_ERROR(CheckInTileSet(rules_, tile));
    if (Contains(counted_.AtLeast(kCopies), tile)) {
      return BadInput("five or more of ", TileText(tile),
                      " in all, but only 4 exist");
    }
    counted_.Add(tile);
    return Ok();
  }

  Status Add(TileBag tiles) {
    while (tiles.kinds() != 0) {
      const Tile tile = std::countr_zero(tiles.kinds());
      ZIMO_RETURN_IF_ERROR(Add(tile));
      tiles.Remove(tile);
    }
    return Ok();
  }

 private:
  const Rules& rules_;
  TileBag counted_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_QUERY_TILE_CENSUS_H_
