// The loop that plays a rollout and learns from it, and what that loop asks of
// the hardware. A learner owns the policy and the critic. There are two, which
// compute the same things in the order that suits their hardware:
// cpu/cpu_learner.h and device/device_learner.h.

#ifndef ZIMO_TRAINING_LEARNER_H_
#define ZIMO_TRAINING_LEARNER_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/status.h"
#include "eval/arena.h"
#include "proto/checkpoint.pb.h"
#include "proto/training.pb.h"
#include "training/losses/losses.h"
#include "training/losses/minibatch.h"
#include "training/networks/stored_network.h"
#include "training/process_group.h"
#include "training/rollout/workers.h"

namespace zimo {

// The config, the workers and the group must outlive the learner.
struct LearnerSetup {
  const proto::TrainConfig& config;
  const proto::LearnerState& state;
  const LoadedNetworks& networks;  // Loaded from `state`.
  Workers& workers;
  ProcessGroup& group;
};

// Actors that play a rollout together, with the networks that answer them.
class Shard {
 public:
  using Job = absl::FunctionRef<Status(Actor&)>;

  // Does the job with each actor, once its last queries are answered, and then
  // has `next` start on its new ones.
  virtual Status Advance(Job job, std::optional<NetworkRole> next) = 0;

 protected:
  ~Shard() = default;
};

class Learner {
 public:
  virtual ~Learner() = default;

  // Its batches have the columns that an actor's experience must keep.
  virtual Minibatch EmptyMinibatch() const = 0;

  virtual int actors_per_thread() const = 0;

  // Takes on the networks of those advisers that it would run in batches, in
  // place of any before, and says which they are.
  virtual StatusOr<std::vector<const Adviser*>> TakeOn(
      const std::vector<const Adviser*>& /*advisers*/) {
    return std::vector<const Adviser*>();
  }
  // The bot as a player of matches. Both it and the learner must outlive that.
  virtual StatusOr<Player> PlayerOf(const BatchableBot& bot) {
    return Player{&bot.bot()};
  }

  // Starts a rollout. The shards may play at the same time.
  virtual Status ForEachShard(absl::FunctionRef<Status(Shard&)> play) = 0;
  // Steps the optimizers on that part of every actor's experience. Gradients
  // are averaged over the process group.
  virtual Status Step(int part, int parts, const Objective& objective) = 0;
  // Of the steps since the last call. By now, a gradient that is not finite has
  // been an error.
  virtual StatusOr<Losses> TakeLosses() = 0;

  virtual std::int64_t policy_steps() const = 0;
  // Fills in the policy and the critic.
  virtual void Save(proto::LearnerState& state) const = 0;
};

int MinibatchesPerEpoch(const proto::TrainConfig& config);

// Takes every actor through the rollout that it has started.
Status PlayRollout(Learner& learner, int steps);
StatusOr<Losses> LearnFromRollout(Learner& learner, Workers& workers,
                                  const proto::TrainConfig& config,
                                  const Objective& objective);

}  // namespace zimo

#endif  // ZIMO_TRAINING_LEARNER_H_
