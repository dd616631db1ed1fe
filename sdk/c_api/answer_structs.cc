#include <algorithm>
#include <cstddef>
#include <type_traits>

#include "base/bits.h"
#include "sdk/c_api/structs.h"

namespace zimo {
namespace {

static_assert(kMaxLegalActions <=
              std::extent_v<decltype(zimo_decision::ranked)>);

zimo_accepts AcceptsToC(KindSet kinds, int unseen, const TileCodes& codes) {
  zimo_accepts to = {};
  to.unseen = unseen;
  for (const Tile tile : SetBits(kinds)) {
    to.tiles[to.count++] = codes.CodeOf(tile);
  }
  return to;
}

template <typename Struct>
Struct Empty() {
  Struct empty = {};
  empty.size = sizeof(empty);
  return empty;
}

}  // namespace

zimo_decision ToC(const Decision& decision, const TileCodes& codes) {
  auto to = Empty<zimo_decision>();
  to.action = ToC(decision.action, codes);
  to.rules_disagree = decision.rules_disagree;
  to.has_points = std::ranges::all_of(
      decision.ranked,
      [](const RankedAction& ranked) { return ranked.points.has_value(); });
  for (const RankedAction& ranked : decision.ranked) {
    to.points[to.ranked_count] = ranked.points.value_or(0);
    to.ranked[to.ranked_count++] = {ToC(ranked.action, codes),
                                    ranked.probability};
  }
  return to;
}

zimo_hint_result ToC(const Hint& hint, const TileCodes& codes) {
  auto to = Empty<zimo_hint_result>();
  to.shanten = hint.shanten;
  to.sets_shanten = hint.sets_shanten.value_or(ZIMO_NO_SHAPE);
  to.seven_pairs_shanten = hint.seven_pairs_shanten.value_or(ZIMO_NO_SHAPE);
  to.accepts = AcceptsToC(hint.accepts, hint.unseen, codes);
  for (const Hint::Wait& wait : hint.waits) {
    to.waits[to.wait_count++] = {codes.CodeOf(wait.tile), wait.unseen,
                                 wait.value, wait.discard_value};
  }
  for (const Hint::Option& option : hint.discards) {
    to.discards[to.discard_count++] = {
        codes.CodeOf(option.tile), option.shanten,
        AcceptsToC(option.accepts, option.unseen, codes)};
  }
  return to;
}

zimo_room_info ToC(const Rules& rules, const TileCodes& codes) {
  auto to = Empty<zimo_room_info>();
  to.players = rules.players;
  to.jing = rules.jing;
  to.bonus_tiles = TilesSetAside(rules);
  for (const Tile tile : SetBits(rules.tiles)) {
    to.kinds[to.kind_count++] = codes.CodeOf(tile);
  }
  return to;
}

zimo_score_result ToC(const Score& score) {
  auto to = Empty<zimo_score_result>();
  to.wins = score.wins;
  to.value = score.value;
  for (const ScoredItem& item : score.Items()) {
    if (to.item_count == std::ssize(to.items)) {
      // The struct is full, so its last entry stands for all the rest.
      zimo_score_item& rest = to.items[to.item_count - 1];
      rest = {"others", "其他", rest.value + item.value};
      continue;
    }
    zimo_score_item& entry = to.items[to.item_count++];
    CopyText(item.name, entry.name);
    CopyText(item.label, entry.label);
    entry.value = item.value;
  }
  return to;
}

void CopyText(std::string_view text, std::span<char> out) {
  std::size_t size = std::min(text.size(), out.size() - 1);
  const auto continues = [](char byte) { return (byte & 0xC0) == 0x80; };
  while (size > 0 && size < text.size() && continues(text[size])) --size;
  out[text.copy(out.data(), size)] = '\0';
}

}  // namespace zimo
