// Each request names its rules, and compiling a room takes longer than
// answering in it. So the rooms of the last few sets of rules are kept.

#ifndef ZIMO_ENV_QUERY_RECENT_ROOMS_H_
#define ZIMO_ENV_QUERY_RECENT_ROOMS_H_

#include "base/status.h"
#include "env/room.h"
#include "env/rules/rules.h"

namespace zimo {

inline constexpr int kRecentRooms = 16;

// The same as Room::Create. Thread-safe.
StatusOr<Room> RecentRoom(Rules rules);

}  // namespace zimo

#endif  // ZIMO_ENV_QUERY_RECENT_ROOMS_H_
