// Spells out the tiles that a request gives as the host's own numbers. What is
// not a number is passed on as it is, for the notation's parsers to judge.

#ifndef ZIMO_ENV_QUERY_TILE_NUMBERS_H_
#define ZIMO_ENV_QUERY_TILE_NUMBERS_H_

#include <cstdint>
#include <optional>
#include <string>

#include "base/json_fwd.h"
#include "base/status.h"
#include "env/query/tile_codes.h"
#include "env/tile.h"

namespace zimo {

class TileNumbers {
 public:
  // Refuses every number: hosts count in so many ways that a guess would often
  // give a sound hand of other tiles.
  TileNumbers() = default;
  // From a request's `tile_codes`.
  static StatusOr<TileNumbers> Read(const Json& list);

  // The kind that has the number 0, or kNoTile.
  Tile zero() const { return codes_ ? codes_->Find(0) : kNoTile; }

  StatusOr<Json> SpellTile(const Json& tile) const;
  // Null for -1, and for 0 if no kind has that number.
  StatusOr<Json> SpellOptionalTile(const Json& tile) const;
  // A meld or an action: "pung 17", [17, 17, 17], or
  // {"action": "pung", "tile": 17}.
  StatusOr<Json> SpellPhrase(const Json& phrase) const;

 private:
  StatusOr<Tile> Find(std::int64_t number) const;
  StatusOr<Json> SpellWords(const std::string& text) const;

  std::optional<TileCodes> codes_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_QUERY_TILE_NUMBERS_H_
