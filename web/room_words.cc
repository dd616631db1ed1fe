#include "web/room_words.h"

#include "base/json.h"
#include "env/rules/presets.h"

namespace zimo {
namespace {

// Jing (精) are turned up in each hand, and laizi (癞子) are always wild.
std::string_view WildName(const Rules& rules) {
  if (rules.wild_tiles == 0) return "jing";
  return CountWildKinds(rules) == CountKinds(rules.wild_tiles) ? "laizi"
                                                               : "both";
}

// Bonus tiles that are the next in the wall are birds (扎鸟). A game whose
// option calls them so keeps the name wherever a room takes them from.
std::string_view BonusName(const Rules& rules) {
  if (rules.turn_after_win) return "turned";
  const StatusOr<const Preset*> game = FindPreset(rules.preset);
  const bool birds = rules.bonus_from == BonusFrom::kWall ||
                     (game.ok() && (*game)->CheckOption("birds").ok());
  return birds ? "birds" : "bonus_tiles";
}

// What the figures beside a win's items are.
std::string_view ItemUnit(const Rules& rules) {
  if (CountsFan(rules)) return "fan";
  return rules.combine == Combine::kProduct ? "times" : ValueUnit(rules);
}

}  // namespace

std::string_view ValueUnit(const Rules& rules) {
  if (rules.scoring == Scoring::kOfficial) return "fan";
  return rules.scoring == Scoring::kZui ? "zui" : "points";
}

Json RoomWordsToJson(const Rules& rules) {
  return {{"wild", WildName(rules)},
          {"bonus", BonusName(rules)},
          {"follow", rules.follow_loses_deal ? "loses_deal" : "pays"},
          {"item_unit", ItemUnit(rules)},
          {"value_unit", ValueUnit(rules)}};
}

}  // namespace zimo
