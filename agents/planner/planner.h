// The strongest bot that needs no learning. It plays for the most points that
// it can expect, by the room's own values:
//
// - It appraises the hand after each legal move (appraiser.h), less the risk of
//   the tile that it gives up (danger.h).
// - Where the best moves are close, it looks ahead over its draws and calls to
//   part them (expectimax.h). The work is bounded by a count, not by a clock.
// - A win is a move like any other, so it may decline a cheap one.

#ifndef ZIMO_AGENTS_PLANNER_PLANNER_H_
#define ZIMO_AGENTS_PLANNER_PLANNER_H_

#include "agents/agent.h"

namespace zimo {

class PlannerAgent : public Agent {
 public:
  Action Decide(const SeatView& view, Random& random) const override;
};

}  // namespace zimo

#endif  // ZIMO_AGENTS_PLANNER_PLANNER_H_
