// Rules as JSON: a preset string, or an object that names a preset and gives
// any fields that differ from it.

#ifndef ZIMO_ENV_RULES_RULES_JSON_H_
#define ZIMO_ENV_RULES_RULES_JSON_H_

#include <string_view>

#include "base/json_fwd.h"
#include "base/status.h"
#include "env/rules/rules.h"

namespace zimo {

inline constexpr int kRulesFormatVersion = 2;

StatusOr<Rules> RulesFromJson(const Json& json);

// Sets each field that the object gives, and checks each alone.
Status SetRuleFields(const Json& object, Rules& rules);

// Either form as text: `ningdu:players=3` or `{"preset": ...}`.
StatusOr<Rules> ParseRules(std::string_view text);

// The object with every field, less default values of the groups and the newer
// fields that these rules never use.
Json RulesToJson(const Rules& rules);

// The preset string where one says it all, and otherwise the object.
Json RulesToShortJson(const Rules& rules);

}  // namespace zimo

#endif  // ZIMO_ENV_RULES_RULES_JSON_H_
