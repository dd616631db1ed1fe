// The scale of the advantages, and the multiples of luck that are taken from
// the rewards. Both come from earlier rollouts alone. Fitted to the rollout in
// hand they would bias it: a huge win would shrink its own weight, and would
// partly be put down to luck that had nothing to do with it.

#ifndef ZIMO_TRAINING_RUNNING_STATISTICS_H_
#define ZIMO_TRAINING_RUNNING_STATISTICS_H_

#include "env/critic/draw_luck.h"
#include "training/rollout/rollout_sums.h"

namespace zimo {

namespace proto {
class RunningStatistics;
}  // namespace proto

LuckWeights LuckMultiples(const proto::RunningStatistics& earlier);
// Only a run's first rollout, which has no other to go by, uses `current`.
float AdvantageScale(const proto::RunningStatistics& earlier,
                     const RolloutSums& current);

void Remember(const RolloutSums& rollout, proto::RunningStatistics& earlier);

}  // namespace zimo

#endif  // ZIMO_TRAINING_RUNNING_STATISTICS_H_
