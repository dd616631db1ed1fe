// The loop that plays a rollout and learns from it, and what that loop asks of
// the hardware. A learner owns the policy and the critic. There are two, which
// compute the same things in the order that suits their hardware:
// cpu/cpu_learner.h and device/device_learner.h.

#ifndef ZIMO_TRAINING_LEARNER_H_
#define ZIMO_TRAINING_LEARNER_H_

#include <cstdint>
#include <span>

#include "absl/functional/function_ref.h"
#include "base/status.h"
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

// Actors that move in step, and whose decisions go through a network together.
class Shard {
 public:
  // `outputs` begin with the actor's own, from the network last waited for.
  using Job = absl::FunctionRef<Status(Actor&, std::span<const float> outputs)>;

  virtual Status ForEachActor(Job job) = 0;
  // Hands the network each actor's batch, and with `forward` starts it on them.
  virtual Status Send(NetworkRole network, bool forward) = 0;
  // For the network that was sent them last.
  virtual Status Wait() = 0;

 protected:
  ~Shard() = default;
};

class Learner {
 public:
  virtual ~Learner() = default;

  // Its batches have the columns that an actor's experience must keep.
  virtual Minibatch EmptyMinibatch() const = 0;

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

// Takes every actor through the rollout that it has started. Unless
// `asks_policy`, the actors choose without the policy's logits.
Status PlayRollout(Learner& learner, int steps, bool asks_policy);
StatusOr<Losses> LearnFromRollout(Learner& learner, Workers& workers,
                                  const proto::TrainConfig& config,
                                  const Objective& objective);

}  // namespace zimo

#endif  // ZIMO_TRAINING_LEARNER_H_
