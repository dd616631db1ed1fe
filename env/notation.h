// Tiles, melds and actions as text: "1m 2m E", "pung 5m", "discard 5m".
// docs/formats.md lists the other spellings that are read.

#ifndef ZIMO_ENV_NOTATION_H_
#define ZIMO_ENV_NOTATION_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/status.h"
#include "env/action.h"
#include "env/meld.h"
#include "env/tile.h"
#include "env/tile_bag.h"

namespace zimo {

std::string TileText(Tile tile);
std::string TilesText(std::span<const Tile> tiles);
std::string TilesText(const TileBag& tiles);
std::string KindsText(KindSet kinds);
std::string SuitText(int suit);
inline std::string WindText(int wind) { return TileText(kEast + wind); }
std::string MeldText(Meld meld);
std::string ActionText(Action action);
std::string ActionsText(const ActionSet& actions);  // Separated by commas.

// Reads tiles however players and programs write them: "123m456p", Tenhou's
// 1z-7z and 0p, Botzone's W1, capital suits, commas, full-width characters,
// Chinese names and the Unicode tile glyphs. A letter straight after a digit is
// a suit; otherwise an honour.
StatusOr<std::vector<Tile>> ParseTiles(std::string_view text);
StatusOr<Tile> ParseTile(std::string_view text);
StatusOr<TileBag> ParseTileBag(std::string_view text);
StatusOr<KindSet> ParseKinds(std::string_view text);
StatusOr<int> ParseSuit(std::string_view text);

// A word, in English or Chinese, and then one tile or all of them: "pung 5m",
// "碰 555m". A chow or pung needs no word.
StatusOr<Meld> ParseMeld(std::string_view text);
StatusOr<Action> ParseAction(std::string_view text);

// A hand with its melds in brackets and its newest tile after a plus:
// "[555m] 456p789s223z + 3z".
struct WrittenHand {
  std::vector<Tile> tiles;  // Concealed, ending in `newest` if there is one.
  std::vector<Meld> melds;
  Tile newest = kNoTile;
};
StatusOr<WrittenHand> ParseHand(std::string_view text);

}  // namespace zimo

#endif  // ZIMO_ENV_NOTATION_H_
