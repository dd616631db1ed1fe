#include "training/learner.h"

#include <algorithm>

namespace zimo {
namespace {

Status PlayStep(Shard& shard, bool asks_policy) {
  using Outputs = std::span<const float>;
  ZIMO_RETURN_IF_ERROR(shard.ForEachActor([](Actor& actor, Outputs) {
    actor.FindTurns();
    return Ok();
  }));
  ZIMO_RETURN_IF_ERROR(shard.Send(NetworkRole::kPolicy, asks_policy));
  if (asks_policy) ZIMO_RETURN_IF_ERROR(shard.Wait());
  ZIMO_RETURN_IF_ERROR(shard.ForEachActor([](Actor& actor, Outputs logits) {
    actor.Choose(logits);
    return Ok();
  }));

  // Playing needs only the policy, so the tables step while a GPU values them.
  ZIMO_RETURN_IF_ERROR(shard.Send(NetworkRole::kCritic, /*forward=*/true));
  ZIMO_RETURN_IF_ERROR(shard.ForEachActor(
      [](Actor& actor, Outputs) { return actor.StepTables(); }));
  ZIMO_RETURN_IF_ERROR(shard.Wait());
  return shard.ForEachActor(
      [](Actor& actor, Outputs values) { return actor.Record(values); });
}

}  // namespace

int MinibatchesPerEpoch(const proto::TrainConfig& config) {
  return std::max(
      config.tables() * config.rollout_steps() / config.ppo().minibatch(), 1);
}

Status PlayRollout(Learner& learner, int steps, bool asks_policy) {
  return learner.ForEachShard([&](Shard& shard) {
    for (int step = 0; step < steps; ++step) {
      ZIMO_RETURN_IF_ERROR(PlayStep(shard, asks_policy));
    }
    return shard.ForEachActor([](Actor& actor, std::span<const float>) {
      actor.FinishRollout();
      return Ok();
    });
  });
}

StatusOr<Losses> LearnFromRollout(Learner& learner, Workers& workers,
                                  const proto::TrainConfig& config,
                                  const Objective& objective) {
  const int parts = MinibatchesPerEpoch(config);
  for (int epoch = 0; epoch < config.ppo().epochs(); ++epoch) {
    ZIMO_RETURN_IF_ERROR(workers.Run([&](int worker) {
      workers.actor(worker).ShuffleExperience();
      return Ok();
    }));
    for (int part = 0; part < parts; ++part) {
      ZIMO_RETURN_IF_ERROR(learner.Step(part, parts, objective));
    }
  }
  return learner.TakeLosses();
}

}  // namespace zimo
