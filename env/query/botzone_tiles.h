// Tiles as the Botzone contest writes them: W1 to W9 for characters, B for dots
// and T for bamboo, F1 to F4 for the winds, and J1 to J3 for C, F and P.

#ifndef ZIMO_ENV_QUERY_BOTZONE_TILES_H_
#define ZIMO_ENV_QUERY_BOTZONE_TILES_H_

#include <string>
#include <string_view>
#include <vector>

#include "base/status.h"
#include "env/tile.h"

namespace zimo {

inline constexpr std::string_view kBotzoneRules = "mcr";

std::string BotzoneTileText(Tile tile);
StatusOr<Tile> ParseBotzoneTile(std::string_view word);
// The contest names a chow by its middle tile. This gives its lowest.
StatusOr<Tile> ParseBotzoneChow(std::string_view word);

// The words of one of its lines, in lower case.
std::vector<std::string> BotzoneWords(std::string_view line);
// A seat or a wind.
StatusOr<int> ParseBotzoneSeat(std::string_view word);

}  // namespace zimo

#endif  // ZIMO_ENV_QUERY_BOTZONE_TILES_H_
