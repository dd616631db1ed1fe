// Several agents against one opponent on the same walls. The difference between
// two of them, wall by wall, is far less noisy than either one's result.

#ifndef ZIMO_EVAL_COMPARISON_H_
#define ZIMO_EVAL_COMPARISON_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "agents/agent.h"
#include "base/status.h"
#include "env/room.h"
#include "eval/arena.h"
#include "eval/play_stats.h"
#include "eval/running_mean.h"

namespace zimo {

struct ComparisonOptions {
  // Its progress counts each entrant's deals.
  ArenaOptions arena;
  // Takes the luck of the draw out of every mean, without bias.
  bool remove_luck = false;
  // Stops before `arena.deals` once the comparison is decided.
  bool until_decided = false;
  // Told of each deal in order, with each entrant's true points over its hands.
  std::function<Status(std::int64_t deal, std::span<const Points>)> each_deal =
      {};
};

// Means are of points a hand, with a sample for each deal.
struct Comparison {
  struct Entrant {
    PlayStats stats;
    RunningMean points;
  };
  struct Difference {
    std::size_t a;
    std::size_t b;
    RunningMean points = {};  // Entrant a's, less b's.
  };

  // A half-width that holds however the number of deals was chosen. Those of
  // all the differences hold together, 95 times in 100.
  double AnytimeCi95(const RunningMean& points) const;
  // Whether that interval leaves out zero for every difference. With one
  // entrant it is its own points that must differ from zero.
  bool Decided() const;

  std::vector<Entrant> entrants;
  std::vector<Difference> differences;
};

StatusOr<Comparison> Compare(const Room& room, std::span<const Player> entrants,
                             const Player& against,
                             const ComparisonOptions& options);

}  // namespace zimo

#endif  // ZIMO_EVAL_COMPARISON_H_
