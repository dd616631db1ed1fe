// A rollout on a device. The tables are in two halves, and each thread has an
// actor in both. While the threads play one half, the other is in the networks,
// with all its actors' queries joined into one batch for each.

#ifndef ZIMO_TRAINING_DEVICE_DEVICE_SHARD_H_
#define ZIMO_TRAINING_DEVICE_DEVICE_SHARD_H_

#include <array>
#include <cstdint>
#include <future>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "training/device/device_queue.h"
#include "training/device/packing.h"
#include "training/learner.h"

namespace zimo {

class DeviceShard final : public Shard {
 public:
  static constexpr int kHalves = 2;

  // Every argument, and each adviser's module, must outlive it.
  DeviceShard(Workers& workers, DeviceQueue& queue, DeviceTraining& training);

  // In the order of an actor's queries.
  void SetAdvisers(std::span<const std::unique_ptr<DeviceModule>> modules);
  void StartRollout();

  Status Advance(Job job, std::optional<NetworkRole> next) override;

 private:
  // One of the networks that queries go to.
  struct Answerer {
    DeviceModule* module;
    BatchSize size = {};
    // The rows that it has been sent in this rollout.
    std::int64_t decisions = 0;
    std::int64_t choices = 0;
  };

  // The same query of each actor in a half.
  struct JoinedQuery {
    int query;
    JoinedBatch batch;
    std::int64_t first_decision_row;
    std::int64_t first_choice_row;
    std::optional<std::int64_t> first_output;
  };

  // A half's queries, while the device has them.
  struct Pending {
    NetworkRole network = {};
    std::vector<JoinedQuery> queries = {};
    std::future<StatusOr<std::vector<float>>> outputs = {};
  };

  int ActorsIn(int half) const;
  Actor& ActorAt(int half, int worker) const;
  Status Play(int half, Job job);
  std::vector<JoinedQuery> Join(int half, NetworkRole network,
                                ParcelLayout& layout);
  Status Send(int half, NetworkRole network);
  std::vector<Answerer>& AnswerersOf(NetworkRole network);

  Workers& workers_;
  DeviceQueue& queue_;
  std::vector<Answerer> players_;  // The policy, and then the advisers.
  std::vector<Answerer> critics_;  // There is one.
  std::array<Pending, kHalves> pending_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_DEVICE_DEVICE_SHARD_H_
