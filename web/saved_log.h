// What Save record writes for a hand that came as a server's log. A record
// would hold a whole wall, much of which the log never showed.

#ifndef ZIMO_WEB_SAVED_LOG_H_
#define ZIMO_WEB_SAVED_LOG_H_

#include "base/json_fwd.h"
#include "env/rules/rules.h"
#include "logs/log.h"

namespace zimo {

// Just what the log said, with its tiles as text.
Json SavedLogToJson(const Rules& rules, const Log& log);

}  // namespace zimo

#endif  // ZIMO_WEB_SAVED_LOG_H_
