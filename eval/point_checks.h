// Holds what a bot and `analyze` say of points against what then happens, in
// the bot's own play. The strength page's figures come from here.

#ifndef ZIMO_EVAL_POINT_CHECKS_H_
#define ZIMO_EVAL_POINT_CHECKS_H_

#include <cstdint>

#include "agents/agent.h"
#include "base/status.h"
#include "env/room.h"
#include "eval/jackknife.h"
#include "eval/running_mean.h"

namespace zimo {

struct PointsCheck {
  // Decisions at which some action has more points than the first choice.
  std::int64_t first_choice_behind = 0;
  // The slope of what the seat is then paid, on the first choice's points.
  Estimate results;
  // The slope of how much better the first choice does than the second, on the
  // same hidden tiles, on the gap in their points.
  Estimate gaps;
  // A win's points, less what it then brings.
  Estimate win_error;
};

// Over at least so many decisions that have a choice. The agent gives points.
StatusOr<PointsCheck> CheckPoints(const Room& room, const Agent& agent,
                                  std::int64_t decisions, std::uint64_t seed);

// What `analyze` says of the action played, less what the seat is then paid.
// Each position is from a hand of its own.
StatusOr<RunningMean> AnalysisError(const Room& room, const Agent& agent,
                                    int positions, int playouts,
                                    std::uint64_t seed);

}  // namespace zimo

#endif  // ZIMO_EVAL_POINT_CHECKS_H_
