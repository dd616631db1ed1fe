// The fixed agents and past versions that the learner sometimes plays against.

#ifndef ZIMO_TRAINING_ROLLOUT_OPPONENT_POOL_H_
#define ZIMO_TRAINING_ROLLOUT_OPPONENT_POOL_H_

#include <vector>

#include "base/status.h"
#include "env/rules/room_family.h"
#include "env/table/match.h"
#include "proto/checkpoint.pb.h"
#include "training/rollout/adviser.h"

namespace zimo {

// Who plays one hand.
struct Lineup {
  bool LearnerPlays(Seat seat) const {
    return opponent == nullptr || seat == learner;
  }

  const Adviser* opponent = nullptr;  // Null for self-play.
  Seat learner = 0;
};

// Copies the bot files that the config names as opponents, teacher or anchor
// into the checkpoint, so that resuming does not depend on them. Unless the
// config has `any_rules`, each must cover the run's rooms.
Status StoreAgents(const RoomFamily& family, proto::Checkpoint& checkpoint);

class OpponentPool {
 public:
  static StatusOr<OpponentPool> Load(const Rules& rules,
                                     const proto::Checkpoint& checkpoint);

  const std::vector<Adviser>& members() const { return members_; }
  // Hashed from the address, so it needs no state of its own.
  Lineup LineupFor(HandAddress hand, int players) const;

 private:
  double share_ = 0;
  std::vector<Adviser> members_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_ROLLOUT_OPPONENT_POOL_H_
