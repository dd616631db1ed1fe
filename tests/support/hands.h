// Tiles, melds and actions from their notation, for tests that name them.

#ifndef ZIMO_TESTS_SUPPORT_HANDS_H_
#define ZIMO_TESTS_SUPPORT_HANDS_H_

#include <string_view>

#include "base/text.h"
#include "env/notation.h"
#include "tests/support/must.h"

namespace zimo {

// kNoTile for "".
inline Tile TileOf(std::string_view text) {
  return text.empty() ? kNoTile : Must(ParseTile(text));
}
inline TileBag BagOf(std::string_view text) { return Must(ParseTileBag(text)); }
inline KindSet KindsOf(std::string_view text) { return Must(ParseKinds(text)); }
inline Action ActionOf(std::string_view text) {
  return Must(ParseAction(text));
}

// From "pung E, chow 1m".
inline Melds MeldsOf(std::string_view text) {
  Melds melds;
  for (const std::string_view meld : Split(text, ',')) {
    melds.Add(Must(ParseMeld(meld)));
  }
  return melds;
}

}  // namespace zimo

#endif  // ZIMO_TESTS_SUPPORT_HANDS_H_
