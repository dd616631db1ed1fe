// How points move in a room when one agent plays every seat: what its designer
// needs to know before real players find out.

#ifndef ZIMO_EVAL_ECONOMY_H_
#define ZIMO_EVAL_ECONOMY_H_

#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "agents/agent.h"
#include "base/json_fwd.h"
#include "base/status.h"
#include "env/room.h"
#include "env/table/ledger.h"
#include "eval/running_mean.h"

namespace zimo {

struct Economy {
  // Something that happens now and then, and the points that moved when it did.
  struct Entry {
    std::int64_t times = 0;
    Points points = 0;
  };

  std::int64_t hands = 0;
  std::int64_t drawn = 0;
  std::int64_t self_draws = 0;
  Entry wins;  // Their points are all that the winner was paid for the win.
  // The wins that scored each pattern or zui. Some may be at 0.
  std::map<std::string, Entry> patterns;
  // The hands in which each was paid, by its settlement row or else its reason.
  std::map<std::string, Entry> payments;
  // A seat's result for one hand.
  RunningMean dealer;
  RunningMean any_seat;
  Points worst_loss = 0;
  Points best_gain = 0;
};

// Plays matches by the room's dealer rule. `progress` is given the hands so
// far.
StatusOr<Economy> MeasureEconomy(
    const Room& room, const Agent& agent, std::int64_t hands,
    std::uint64_t seed, const std::function<void(std::int64_t)>& progress = {});

Json EconomyToJson(const Economy& economy);

}  // namespace zimo

#endif  // ZIMO_EVAL_ECONOMY_H_
