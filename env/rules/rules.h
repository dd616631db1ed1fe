// Everything that can differ between two mahjong rooms, as one plain value.
// rule_list.inc declares the fields, and the files in rooms/ fill them in for
// the known games.

#ifndef ZIMO_ENV_RULES_RULES_H_
#define ZIMO_ENV_RULES_RULES_H_

#include <string>
#include <vector>

#include "env/rules/rule_choices.h"
#include "env/tile.h"

namespace zimo {

using Words = std::vector<std::string>;
// A test on a win, as fact_test.h reads it; empty for none.
using TestText = std::string;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarations.
#define ZIMO_RULES(Struct) struct Struct {
#define ZIMO_RULE(number, Type, name, initial, ...) Type name = initial;
#define ZIMO_RULES_END(Struct)                    \
  bool operator==(const Struct&) const = default; \
  }                                               \
  ;
#include "env/rules/rule_list.inc"
#undef ZIMO_RULES
#undef ZIMO_RULE
#undef ZIMO_RULES_END
// NOLINTEND(bugprone-macro-parentheses)

// How many kinds are wild in each hand.
inline int CountWildKinds(const Rules& rules) {
  const int by_indicator = rules.jing_wild == JingWild::kBoth
                               ? 2
                               : rules.jing_wild != JingWild::kNone;
  return CountKinds(rules.wild_tiles) + (rules.jing ? by_indicator : 0);
}

inline bool AllowsKongs(const Rules& rules) {
  return rules.concealed_kong || rules.direct_kong || rules.added_kong;
}

inline bool PaysKongs(const Rules& rules) {
  return AllowsKongs(rules) && rules.kong_payments != KongPayments{};
}

// Whether a seat can make the ready call however late it becomes ready.
inline bool MayDeclareWhenReady(const Rules& rules) {
  return rules.ready_call == ReadyCall::kAnyTurn ||
         rules.ready_call == ReadyCall::kBeforeDraw;
}

// The kinds that may be the pair beside four sets.
inline KindSet PairKinds(const Rules& rules) {
  return rules.pair_258 ? k258Kinds : kAllKinds;
}

// The tiles at the wall's end that are never drawn: bonus tiles, and then dead
// ones.
inline int TilesSetAside(const Rules& rules) {
  return (rules.bonus_from == BonusFrom::kAside ? rules.bonus_tiles : 0) +
         rules.dead_tiles;
}

// How many tiles a win turns over, at most, and whether from the wall's front.
inline int TilesTurnedOver(const Rules& rules) {
  return rules.bonus_tiles + rules.turn_after_win;
}
inline bool TurnsFromWall(const Rules& rules) {
  return rules.bonus_from == BonusFrom::kWall || rules.turn_after_win;
}

// Whether a scorer in code values a win, in place of rows.
inline bool ScoresInCode(const Rules& rules) {
  return rules.scoring == Scoring::kZui || rules.scoring == Scoring::kOfficial;
}

// Whether a win is counted in fan, each of which doubles its value.
inline bool CountsFan(const Rules& rules) {
  return rules.scoring == Scoring::kPatterns && rules.combine == Combine::kFan;
}

}  // namespace zimo

#endif  // ZIMO_ENV_RULES_RULES_H_
