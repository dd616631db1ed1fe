#include "training/running_statistics.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "proto/checkpoint.pb.h"

namespace zimo {
namespace {

// Each rollout counts this much against the next, so the last three or so
// decide.
constexpr float kDecay = 0.7F;
// In units of a hand's usual gain or loss. Before a run's first wins, dividing
// by the true spread would only magnify an untrained critic's noise.
constexpr double kLeastSpread = 0.05;

LuckFit StoredFit(const proto::RunningStatistics& earlier) {
  LuckFit fit;
  if (earlier.luck_sums_size() == std::ssize(fit.sums())) {
    std::ranges::copy(earlier.luck_sums(), fit.sums().begin());
  }
  return fit;
}

}  // namespace

LuckWeights LuckMultiples(const proto::RunningStatistics& earlier) {
  return StoredFit(earlier).Solve();
}

float AdvantageScale(const proto::RunningStatistics& earlier,
                     const RolloutSums& current) {
  const double mean_square =
      earlier.decisions() > 0
          ? earlier.squared_advantages() / earlier.decisions()
          : current.squared_advantages / std::max(current.decisions, 1.0);
  return static_cast<float>(1 / std::max(std::sqrt(mean_square), kLeastSpread));
}

void Remember(const RolloutSums& rollout, proto::RunningStatistics& earlier) {
  LuckFit fit = StoredFit(earlier);
  const std::span<float> sums = fit.sums();
  std::ranges::transform(
      sums, rollout.luck.sums(), sums.begin(),
      [](float before, float now) { return kDecay * before + now; });
  earlier.mutable_luck_sums()->Assign(sums.begin(), sums.end());
  earlier.set_decisions(kDecay * earlier.decisions() + rollout.decisions);
  earlier.set_squared_advantages(kDecay * earlier.squared_advantages() +
                                 rollout.squared_advantages);
}

}  // namespace zimo
