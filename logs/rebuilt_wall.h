// A wall from which a table deals and draws the tiles that a log lists.

#ifndef ZIMO_LOGS_REBUILT_WALL_H_
#define ZIMO_LOGS_REBUILT_WALL_H_

#include <bitset>
#include <optional>
#include <string>

#include "base/status.h"
#include "env/room.h"
#include "env/table/deal.h"
#include "logs/log.h"

namespace zimo {

// What a log may leave unsaid. The referee tries each possibility.
struct LogReading {
  int jing_roll = 0;
  int exchange_to = 0;
  // A win after a direct kong robs it, and does not outbid it on the discard.
  bool win_robs_kong = false;
};

using WallPlaces = std::bitset<kMaxTiles>;

struct RebuiltWall {
  // The tiles that the log does not show are shuffled.
  Deal deal;
  WallPlaces unshown;
  // The first event that no wall could give, and why. It is the number of
  // events if the fault is in the bonus tiles.
  std::optional<int> impossible_event;
  std::string why;
};

// Fails if the hands could not have been dealt.
StatusOr<RebuiltWall> RebuildWall(const Room& room, const Log& log,
                                  const LogReading& reading);

}  // namespace zimo

#endif  // ZIMO_LOGS_REBUILT_WALL_H_
