#include "env/query/botzone_tiles.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/text.h"

namespace zimo {
namespace {

struct TileLetter {
  char letter;
  Tile first;
  int kinds;
};

constexpr auto kTileLetters =
    std::to_array<TileLetter>({{'W', 0, kRanks},
                               {'B', kRanks, kRanks},
                               {'T', 2 * kRanks, kRanks},
                               {'F', kEast, 4},
                               {'J', kRedDragon, 3}});

}  // namespace

std::string BotzoneTileText(Tile tile) {
  const TileLetter& own =
      *std::ranges::find_if(kTileLetters, [tile](const TileLetter& each) {
        return tile < each.first + each.kinds;
      });
  return {own.letter, static_cast<char>('1' + tile - own.first)};
}

StatusOr<Tile> ParseBotzoneTile(std::string_view word) {
  for (const auto& [letter, first, kinds] : kTileLetters) {
    if (word.size() == 2 &&
        (word[0] == letter || word[0] == letter - 'A' + 'a') &&
        word[1] >= '1' && word[1] < '1' + kinds) {
      return static_cast<Tile>(first + word[1] - '1');
    }
  }
  return BadInput(Quoted(word),
                  " is no tile; they are W1-W9, B1-B9, T1-T9, F1-F4 and J1-J3, "
                  "with no flowers");
}

StatusOr<Tile> ParseBotzoneChow(std::string_view word) {
  ZIMO_ASSIGN_OR_RETURN(const Tile middle, ParseBotzoneTile(word));
  if (!Contains(kRunStarts << 1, middle)) {
    return BadInput(Quoted(word), " is the middle of no chow");
  }
  return static_cast<Tile>(middle - 1);
}

std::vector<std::string> BotzoneWords(std::string_view line) {
  std::string spaced = Lowercase(Trim(line));
  std::ranges::replace(spaced, '\t', ' ');
  std::vector<std::string> words;
  for (const std::string_view word : Split(spaced, ' ')) {
    if (!word.empty()) words.emplace_back(word);
  }
  return words;
}

StatusOr<int> ParseBotzoneSeat(std::string_view word) {
  const std::int64_t seat = ParseInteger(word).value_or(-1);
  if (seat < 0 || seat >= kMaxPlayers) {
    return BadInput("a seat or wind is from 0 to 3, not ", Quoted(word));
  }
  return static_cast<int>(seat);
}

}  // namespace zimo
