// Plays a log under a room's rules. It infers the passes that the log leaves
// out, and stops at the first event or score that the rules disagree with.

#ifndef ZIMO_LOGS_REFEREE_H_
#define ZIMO_LOGS_REFEREE_H_

#include <span>

#include "env/room.h"
#include "logs/log.h"
#include "logs/verdict.h"

namespace zimo {

Verdict Referee(const Room& room, const Log& log);

// A record's actions were checked as it was read, so only its `scores` are
// left, if it has any.
Verdict Referee(const Room& room, Record record,
                std::span<const Points> scores);

}  // namespace zimo

#endif  // ZIMO_LOGS_REFEREE_H_
