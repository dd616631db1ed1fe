// The room that each training hand is played in, and where in the hand it
// starts. A plan is hashed from the hand's address, so a checkpoint needs only
// the hand's number to make it again.

#ifndef ZIMO_TRAINING_ROLLOUT_HAND_PLAN_H_
#define ZIMO_TRAINING_ROLLOUT_HAND_PLAN_H_

#include <optional>
#include <span>
#include <vector>

#include "base/status.h"
#include "env/rules/room_family.h"
#include "env/vector/history.h"
#include "proto/checkpoint.pb.h"
#include "training/rollout/logged_hands.h"

namespace zimo {

struct HandPlan {
  int room = 0;                          // A place in the room list.
  std::optional<HandStart> start = {};   // None for an ordinary deal.
  std::vector<Action> played = {};       // Before the learner takes over.
  const ScriptedHand* script = nullptr;  // The logged hand to follow.
};

// Checks the config's `positions_file` and copies it into the checkpoint, so
// that resuming does not depend on it.
Status StorePositions(const RoomFamily& family, proto::Checkpoint& checkpoint);

class HandStarts {
 public:
  // The room list and the logs, which may be null, must outlive the planner.
  static StatusOr<HandStarts> Create(const proto::Checkpoint& checkpoint,
                                     std::span<const Room> room_list,
                                     const LoggedHands* logs = nullptr);

  // False if every plan would be the one room's ordinary deal.
  bool varies() const;
  HandPlan PlanFor(HandAddress hand) const;

 private:
  struct StartPosition {
    int room;
    Snapshot snapshot;
  };

  proto::StartsConfig shares_;
  std::span<const Room> room_list_;
  const LoggedHands* logs_ = nullptr;
  std::vector<StartPosition> positions_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_ROLLOUT_HAND_PLAN_H_
