// A snapshot that has been checked, as the state that a bot decides from.
//
//   ZIMO_ASSIGN_OR_RETURN(const Position position,
//                         Position::From(room, snapshot));
//   const Action action = agent.Decide(position.view(), random);

#ifndef ZIMO_ENV_QUERY_POSITION_H_
#define ZIMO_ENV_QUERY_POSITION_H_

#include <cstdint>

#include "base/status.h"
#include "env/action.h"
#include "env/query/snapshot.h"
#include "env/room.h"
#include "env/view/public_state.h"
#include "env/view/seat_view.h"

namespace zimo {

// What a position is wanted for. An encoder's row is for an action.
enum class Question : std::uint8_t { kAction, kScore, kHint };

class Position {
 public:
  // Refuses an impossible snapshot, naming the field, and one that leaves out
  // `drawn` where the answer depends on it. Allocates only then. The room must
  // outlive the position.
  static StatusOr<Position> From(const Room& room, const Snapshot& snapshot,
                                 Question question = Question::kAction);

  // Its legal actions are those of allowed() that the seat has the tiles for,
  // so a host's odd list can leave it with none.
  SeatView view() const { return {*room_, table_, seat_, own_, playable_}; }

  // The host's list if it gave one, and otherwise by_rules().
  const ActionSet& allowed() const { return allowed_; }
  const ActionSet& by_rules() const { return by_rules_; }
  bool rules_disagree() const { return allowed_ != by_rules_; }

 private:
  Position() = default;

  const Room* room_ = nullptr;
  PublicState table_;
  PrivateState own_;
  Seat seat_ = 0;
  ActionSet by_rules_;
  ActionSet allowed_;
  ActionSet playable_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_QUERY_POSITION_H_
