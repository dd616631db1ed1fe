// What `zimo eval` and `zimo.eval` play, and the JSON that they answer with.

#ifndef ZIMO_EVAL_EVALUATION_H_
#define ZIMO_EVAL_EVALUATION_H_

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "base/json.h"
#include "base/status.h"
#include "eval/comparison.h"

namespace zimo {

inline constexpr std::int64_t kUsualDeals = 2000;
// The most that `until_decided` plays, unless it is told.
inline constexpr std::int64_t kDealsToDecide = 200'000;

struct NamedPlayer {
  std::string name;
  Player player;
};

struct EvaluationOptions {
  ComparisonOptions comparison;  // Its `each_deal` is not read.
  // Told of each entrant's points on each wall, in order.
  std::function<Status(const Json& wall)> each_wall = {};
};

// In a round robin each plays against each of the others. Otherwise the last is
// the opponent of all the rest, who play the same walls.
StatusOr<Json> PlayEvaluation(const Room& room,
                              std::span<const NamedPlayer> players,
                              bool round_robin,
                              const EvaluationOptions& options);

}  // namespace zimo

#endif  // ZIMO_EVAL_EVALUATION_H_
