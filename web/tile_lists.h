// Tiles and melds as JSON lists, so that the page parses no notation.

#ifndef ZIMO_WEB_TILE_LISTS_H_
#define ZIMO_WEB_TILE_LISTS_H_

#include <string>
#include <string_view>

#include "base/bits.h"
#include "base/json.h"
#include "env/meld.h"
#include "env/notation.h"
#include "env/room.h"
#include "env/tile_bag.h"

namespace zimo {

// In place of a tile that a log does not show.
inline constexpr std::string_view kUnknownTile = "?";

inline Json TileList(const TileBag& tiles) {
  Json list = Json::array();
  for (const Tile tile : SetBits(tiles.kinds())) {
    for (int copy = 0; copy < tiles.Count(tile); ++copy) {
      list.push_back(TileText(tile));
    }
  }
  return list;
}

inline Json MeldList(const Room& room, const Melds& melds, Seat owner) {
  Json list = Json::array();
  for (const Meld& meld : melds) {
    const std::string text = MeldText(meld);
    list.push_back({{"kind", text.substr(0, text.find(' '))},
                    {"tiles", TileList(meld.Tiles())},  // None, if face down.
                    {"from", room.SeatAfter(owner, meld.fed_by)}});
  }
  return list;
}

}  // namespace zimo

#endif  // ZIMO_WEB_TILE_LISTS_H_
