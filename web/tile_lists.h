// Tiles as JSON lists, so that the page parses no notation.

#ifndef ZIMO_WEB_TILE_LISTS_H_
#define ZIMO_WEB_TILE_LISTS_H_

#include "base/bits.h"
#include "base/json.h"
#include "env/notation.h"
#include "env/tile_bag.h"

namespace zimo {

inline Json TileList(const TileBag& tiles) {
  Json list = Json::array();
  for (const Tile tile : SetBits(tiles.kinds())) {
    for (int copy = 0; copy < tiles.Count(tile); ++copy) {
      list.push_back(TileText(tile));
    }
  }
  return list;
}

}  // namespace zimo

#endif  // ZIMO_WEB_TILE_LISTS_H_
