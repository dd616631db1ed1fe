#include "training/learner.h"

#include <algorithm>

namespace zimo {

int MinibatchesPerEpoch(const proto::TrainConfig& config) {
  return std::max(
      config.tables() * config.rollout_steps() / config.ppo().minibatch(), 1);
}

Status PlayRollout(Learner& learner, int steps) {
  return learner.ForEachShard([&](Shard& shard) {
    for (int step = 0; step < steps; ++step) {
      ZIMO_RETURN_IF_ERROR(shard.Advance(
          [&](Actor& actor) {
            if (step > 0) ZIMO_RETURN_IF_ERROR(actor.Record());
            actor.FindTurns();
            return Ok();
          },
          NetworkRole::kPolicy));
      ZIMO_RETURN_IF_ERROR(shard.Advance(
          [](Actor& actor) { return actor.Play(); }, NetworkRole::kCritic));
    }
    return shard.Advance(
        [](Actor& actor) {
          ZIMO_RETURN_IF_ERROR(actor.Record());
          actor.FinishRollout();
          return Ok();
        },
        std::nullopt);
  });
}

StatusOr<Losses> LearnFromRollout(Learner& learner, Workers& workers,
                                  const proto::TrainConfig& config,
                                  const Objective& objective) {
  const int parts = MinibatchesPerEpoch(config);
  for (int epoch = 0; epoch < config.ppo().epochs(); ++epoch) {
    ZIMO_RETURN_IF_ERROR(workers.Run([&](int worker) {
      const auto [begin, end] = workers.Share(worker, workers.actors());
      for (int i = begin; i < end; ++i) workers.actor(i).ShuffleExperience();
      return Ok();
    }));
    for (int part = 0; part < parts; ++part) {
      ZIMO_RETURN_IF_ERROR(learner.Step(part, parts, objective));
    }
  }
  return learner.TakeLosses();
}

}  // namespace zimo
