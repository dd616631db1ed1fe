// Writes notation. parse_tiles.cc and parse_melds.cc read it.

#include "env/notation.h"

#include <array>

#include "base/bits.h"
#include "base/text.h"

namespace zimo {
namespace {

constexpr std::array<std::string_view, 5> kMeldWords = {
    "", "chow", "pung", "kong", "concealed_kong"};

// A run of honours is written in full, since no one tile tells which it is.
std::string SetText(bool chow, Tile tile) {
  return chow && IsHonour(tile) ? KindsText(RunNamed(tile)) : TileText(tile);
}

}  // namespace

std::string TileText(Tile tile) {
  if (IsHonour(tile)) return {"ESWNCFP"[tile - kEast]};
  return {static_cast<char>('1' + RankOf(tile)), "mps"[GroupOf(tile)]};
}

std::string TilesText(std::span<const Tile> tiles) {
  return Join(tiles, " ", TileText);
}

std::string TilesText(const TileBag& tiles) {
  std::vector<Tile> list;
  for (const Tile tile : SetBits(tiles.kinds())) {
    list.insert(list.end(), tiles.Count(tile), tile);
  }
  return TilesText(list);
}

std::string KindsText(KindSet kinds) {
  return Join(SetBits(kinds), " ", TileText);
}

std::string SuitText(int suit) { return {"mps"[suit]}; }

std::string MeldText(Meld meld) {
  if (meld.kind == MeldKind::kHiddenKong) return "concealed_kong ?";
  return Cat(kMeldWords[static_cast<int>(meld.kind)], " ",
             SetText(meld.kind == MeldKind::kChow, meld.tile));
}

std::string ActionText(Action action) {
  const std::string_view word = BlockOf(action.kind()).word;
  if (action.tile() == kNoTile) return std::string(word);
  if (action.kind() == ActionKind::kVoid) {
    return Cat(word, " ", SuitText(GroupOf(action.tile())));
  }
  return Cat(word, " ",
             SetText(action.kind() == ActionKind::kChow, action.tile()));
}

std::string ActionsText(const ActionSet& actions) {
  return Join(actions, ", ", ActionText);
}

}  // namespace zimo
