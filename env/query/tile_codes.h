// A host's own numbers for the tile kinds.

#ifndef ZIMO_ENV_QUERY_TILE_CODES_H_
#define ZIMO_ENV_QUERY_TILE_CODES_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>

#include "base/status.h"
#include "env/notation.h"
#include "env/tile.h"

namespace zimo {

class TileCodes {
 public:
  // The number of no tile, and of a kind that is not in play.
  static constexpr std::int32_t kNone = -1;

  // Zimo's own: 0 to 33.
  TileCodes() { std::iota(codes_.begin(), codes_.end(), 0); }

  // `codes` has an entry for each kind, or is null.
  static StatusOr<TileCodes> Create(const std::int32_t* codes,
                                    KindSet in_play) {
    TileCodes result;
    if (codes == nullptr) return result;
    std::copy_n(codes, kKinds, result.codes_.begin());
    for (Tile tile = 0; tile < kKinds; ++tile) {
      if (codes[tile] == kNone) {
        if (!Contains(in_play, tile)) continue;
        return BadInput(TileText(tile), " is in play, so it needs a number");
      }
      if (const Tile first = result.Find(codes[tile]); first != tile) {
        return BadInput(TileText(first), " and ", TileText(tile),
                        " both have the number ", codes[tile]);
      }
    }
    return result;
  }

  std::int32_t CodeOf(Tile tile) const {
    return tile == kNoTile ? kNone : codes_[tile];
  }

  // kNoTile if no kind has the code.
  Tile Find(std::int32_t code) const {
    const auto* found = std::find(codes_.data(), codes_.data() + kKinds, code);
    const auto index = static_cast<Tile>(found - codes_.data());
    return index == kKinds || code == kNone ? kNoTile : index;
  }

 private:
  std::array<std::int32_t, kKinds> codes_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_QUERY_TILE_CODES_H_
