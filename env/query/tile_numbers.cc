#include "env/query/tile_numbers.h"

#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "base/json.h"
#include "base/text.h"
#include "env/notation.h"

namespace zimo {
namespace {

std::string TextOf(const Json& value) {
  return value.is_string() ? value.get<std::string>() : PrintJson(value);
}

}  // namespace

StatusOr<TileNumbers> TileNumbers::Read(const Json& list) {
  const auto refusal = [] {
    return BadInput("must be a list of 34 numbers: for 1m-9m, 1p-9p, 1s-9s ",
                    "and E S W N C F P, with -1 for any not in play");
  };
  if (!list.is_array() || list.size() != kKinds) return refusal();
  std::array<std::int32_t, kKinds> codes = {};
  for (Tile tile = 0; tile < kKinds; ++tile) {
    const std::optional<std::int64_t> code = AsInteger(list[tile]);
    if (!code || !std::in_range<std::int32_t>(*code)) return refusal();
    codes[tile] = static_cast<std::int32_t>(*code);
  }
  TileNumbers numbers;
  ZIMO_ASSIGN_OR_RETURN(numbers.codes_,
                        TileCodes::Create(codes.data(), /*in_play=*/0));
  return numbers;
}

StatusOr<Json> TileNumbers::SpellTile(const Json& tile) const {
  const std::optional<std::int64_t> number = AsInteger(tile);
  if (!number) return tile;
  ZIMO_ASSIGN_OR_RETURN(const Tile found, Find(*number));
  return Json(TileText(found));
}

StatusOr<Json> TileNumbers::SpellOptionalTile(const Json& tile) const {
  const std::optional<std::int64_t> number = AsInteger(tile);
  if (number == TileCodes::kNone || (number == 0 && zero() == kNoTile)) {
    return Json();
  }
  return SpellTile(tile);
}

StatusOr<Json> TileNumbers::SpellPhrase(const Json& phrase) const {
  if (phrase.is_array()) return SpellWords(Join(phrase, " ", TextOf));
  if (phrase.is_object()) {
    JsonFields fields(phrase);
    const std::string action = fields.String("action");
    ZIMO_RETURN_IF_ERROR(fields.status());
    // A win or a pass needs no tile, whatever stands beside it.
    if (ParseAction(action).ok()) return Json(action);
    const Json* tile = fields.Find("tile");
    if (tile != nullptr) return SpellWords(Cat(action, " ", TextOf(*tile)));
    // Protobuf leaves a zero out.
    return SpellWords(zero() == kNoTile ? action : Cat(action, " 0"));
  }
  if (!phrase.is_string()) return phrase;
  return SpellWords(phrase.get_ref<const std::string&>());
}

StatusOr<Tile> TileNumbers::Find(std::int64_t number) const {
  if (!codes_) {
    return BadInput("to read the number ", number, " as a tile, give ",
                    "--tile-codes, or tile_codes in the request");
  }
  const Tile tile = std::in_range<std::int32_t>(number)
                        ? codes_->Find(static_cast<std::int32_t>(number))
                        : kNoTile;
  if (tile == kNoTile) return BadInput("no tile has the number ", number);
  return tile;
}

StatusOr<Json> TileNumbers::SpellWords(const std::string& text) const {
  if (!ParseInteger(std::string_view(text).substr(text.rfind(' ') + 1))) {
    return Json(text);
  }
  const std::vector<std::string_view> words = Split(text, ' ');
  // As in the C library, any tile of a suit names it.
  const bool names_suit = Lowercase(words[0]) == "void";
  std::vector<std::string> spelt;
  for (const std::string_view word : words) {
    spelt.emplace_back(word);
    const std::optional<std::int64_t> number = ParseInteger(word);
    if (!number) continue;
    ZIMO_ASSIGN_OR_RETURN(const Tile tile, Find(*number));
    spelt.back() = names_suit && !IsHonour(tile) ? SuitText(GroupOf(tile))
                                                 : TileText(tile);
  }
  return Json(Join(spelt, " "));
}

}  // namespace zimo
