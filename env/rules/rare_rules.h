// Rare rules are those that the engine keeps off its usual path, behind one
// test, so that rooms without them lose no speed.

#ifndef ZIMO_ENV_RULES_RARE_RULES_H_
#define ZIMO_ENV_RULES_RARE_RULES_H_

#include "env/rules/rules.h"

namespace zimo {

// Whether the room has a field or a list of format 2, or a pattern that reads a
// seat's past. A new rule is rare without being named here.
bool HasRareRules(const Rules& rules);

}  // namespace zimo

#endif  // ZIMO_ENV_RULES_RARE_RULES_H_
