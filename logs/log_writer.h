// A recorded hand, as a game server would have logged it.

#ifndef ZIMO_LOGS_LOG_WRITER_H_
#define ZIMO_LOGS_LOG_WRITER_H_

#include <span>
#include <string>

#include "base/json_fwd.h"
#include "env/room.h"
#include "env/table/record.h"

namespace zimo {

// Only what took effect is logged: no pass, and no claim that lost to another.
Json RecordToLog(const Room& room, const Record& record,
                 std::span<const std::string> players = {});

}  // namespace zimo

#endif  // ZIMO_LOGS_LOG_WRITER_H_
