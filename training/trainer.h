// Training: one update at a time, from and to a checkpoint. It reads no clock
// to decide anything and touches no file, so the same checkpoint, schedule and
// thread count always give the same weights.

#ifndef ZIMO_TRAINING_TRAINER_H_
#define ZIMO_TRAINING_TRAINER_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "agents/bot/bot_file.h"
#include "base/status.h"
#include "proto/checkpoint.pb.h"
#include "training/learner.h"
#include "training/process_group.h"
#include "training/rollout/opponent_pool.h"
#include "training/rollout/workers.h"

namespace zimo {

// For this process.
struct UpdateReport {
  proto::Stage::Kind stage = {};
  Objective objective;
  Losses losses;
  RolloutSums rollout;  // This alone is over all processes.
  Seconds stepping{};
  Seconds inference{};
  Seconds learning{};
  Seconds parallel{};  // The part of those that more threads would shorten.
};

class Trainer {
 public:
  using LearnerMaker =
      StatusOr<std::unique_ptr<Learner>> (*)(const LearnerSetup&);

  // By default the learner is the one that suits the config's device.
  static StatusOr<std::unique_ptr<Trainer>> Create(
      proto::Checkpoint checkpoint, ProcessGroup& group,
      LearnerMaker make_learner = nullptr);

  // Plays a rollout and learns from it. `progress`, from 0 to 1, is the share
  // of the budget that is spent. Every process of the group must call it, as
  // with Save.
  StatusOr<UpdateReport> Update(double progress);
  StatusOr<proto::Checkpoint> Save();
  // Gives the values' part of the budget to the policy, once it is clear that
  // they would get too few steps to be of use.
  void DropValuesIfTooFewSteps(double progress);

  // Only Save brings its networks and tables up to date.
  const proto::Checkpoint& state() const { return state_; }
  const std::optional<BotFile>& start_bot() const { return start_bot_; }

  // It claims the rooms that had been played at the last Save.
  StatusOr<BotFile> CurrentBot() const;
  // For a match on the run's hardware. It lasts until the next update.
  StatusOr<Player> PlayerOf(const BatchableBot& bot) const {
    return learner_->PlayerOf(bot);
  }
  const RoomFamily& family() const { return family_; }
  const std::vector<Rules>& room_list() const { return room_list_; }
  // Null in self-play.
  const LoggedHands* logs() const { return logs_ ? &*logs_ : nullptr; }

  int threads() const { return workers_.size(); }
  bool policy_has_learnt() const { return learner_->policy_steps() > 0; }
  std::int64_t steps() const { return state_.steps(); }

 private:
  Trainer(RoomFamily family, int threads, ProcessGroup& group,
          LearnerMaker make_learner);

  Status Load(proto::Checkpoint checkpoint);
  Status PrepareValues();
  Status LoadAdvisers();
  Status LoadLogs();
  StatusOr<RolloutSums> Play(UpdateReport& report);
  Status KeepPastVersion();
  void NoteRoomsPlayed(const proto::TableHistories& tables);

  proto::Checkpoint state_;
  std::optional<BotFile> start_bot_;
  bool values_are_kept_ = false;  // They start as those of `start_bot_`.
  const RoomFamily family_;
  std::vector<Rules> room_list_;
  float points_per_unit_ = 1;
  std::optional<LoggedHands> logs_;
  ProcessGroup& group_;
  const LearnerMaker make_learner_;
  Workers workers_;
  std::unique_ptr<Learner> learner_;
  OpponentPool opponents_;
  std::unique_ptr<Behaviour> behaviour_;
  std::vector<const Adviser*> batched_advisers_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_TRAINER_H_
