#include "env/rules/rare_rules.h"

#include <algorithm>
#include <array>
#include <string>

#include "base/text.h"
#include "env/rules/facts.h"
#include "env/rules/rule_fields.h"

namespace zimo {
namespace {

// Each struct's fields of format 2, against their defaults.
template <typename Value>
bool UsesFormat2(const Value& /*value*/) {
  return false;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarations.
#define ZIMO_RULES(Struct)                                 \
  [[maybe_unused]] bool UsesFormat2(const Struct& rules) { \
    const Struct usual;                                    \
    bool uses = false;
#define ZIMO_RULE(number, Type, name, ...)                             \
  uses |= (number) >= kFirstNumberOfFormat2 ? rules.name != usual.name \
                                            : UsesFormat2(rules.name);
#define ZIMO_RULES_END(Struct) \
  return uses;                 \
  }
#include "env/rules/rule_list.inc"
#undef ZIMO_RULES
#undef ZIMO_RULE
#undef ZIMO_RULES_END
// NOLINTEND(bugprone-macro-parentheses)

bool ReadsSeatsPast(const PatternRow& row) {
  using enum Fact;
  const std::string words = Lowercase(Join(row.when, " ") + " " + row.per);
  return std::ranges::any_of(
      std::array{kFirstTurn, kFirstDiscard, kLastCopy, kDealer, kStreak,
                 kSeatWindTriplet, kWildsDiscarded, kMainJingDiscarded,
                 kSecondJingDiscarded, kNoRivalWilds},
      [&words](Fact fact) {
        return words.find(WordOf(fact).name) != std::string::npos;
      });
}

}  // namespace

bool HasRareRules(const Rules& rules) {
  return UsesFormat2(rules) || rules.scoring == Scoring::kOfficial ||
         std::ranges::any_of(rules.patterns, ReadsSeatsPast);
}

}  // namespace zimo
