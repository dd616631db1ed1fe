// What each action is worth, by playing the hand out many times. It starts from
// a Position, which has no hidden tiles, so it cannot cheat: each play-out
// deals them afresh, as is likely given the play so far.

#ifndef ZIMO_EVAL_ANALYSIS_H_
#define ZIMO_EVAL_ANALYSIS_H_

#include <cstdint>
#include <vector>

#include "agents/agent.h"
#include "base/status.h"
#include "base/thread_pool.h"
#include "env/action.h"
#include "env/query/position.h"
#include "eval/running_mean.h"

namespace zimo {

inline constexpr int kMaxPlayouts = 1'000'000;

struct AnalysisOptions {
  // For each action that stays in contention.
  int playouts = 1000;
  std::uint64_t seed = 0;
};

struct ActionValue {
  Action action;
  // What the seat is paid from now to the hand's end.
  RunningMean points;
  // The best action's points less this one's, on the same hidden tiles.
  RunningMean behind;
};

// Best first. After the action, `agent` plays every seat. The result does not
// depend on the pool's size.
StatusOr<std::vector<ActionValue>> Analyze(const Position& position,
                                           const Agent& agent,
                                           const AnalysisOptions& options,
                                           ThreadPool& pool);

}  // namespace zimo

#endif  // ZIMO_EVAL_ANALYSIS_H_
