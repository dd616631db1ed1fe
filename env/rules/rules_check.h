// Refuses rules whose fields are each valid but cannot be played together, or
// that switch on an option which could do nothing.

#ifndef ZIMO_ENV_RULES_RULES_CHECK_H_
#define ZIMO_ENV_RULES_RULES_CHECK_H_

#include "base/status.h"
#include "env/rules/rules.h"

namespace zimo {

Status CheckRules(const Rules& rules);

}  // namespace zimo

#endif  // ZIMO_ENV_RULES_RULES_CHECK_H_
