// One open table: a person and bots playing match after match.

#ifndef ZIMO_WEB_GAME_H_
#define ZIMO_WEB_GAME_H_

#include <memory>
#include <optional>

#include "agents/agent.h"
#include "agents/levels.h"
#include "base/json_fwd.h"
#include "base/status.h"
#include "env/room.h"
#include "env/table/match.h"
#include "web/live_hand.h"

namespace zimo {

class Game {
 public:
  // The bots play at `level`; advice is the agent's best.
  Game(Room room, std::unique_ptr<Agent> agent, int level, HandAddress first);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;

  // Grows with each change, so a request made from an old screen can be told.
  int move() const { return move_; }

  const Rules& rules() const { return room_.rules(); }
  const Agent& agent() const { return *agent_; }

  Status Play(Action action);
  Status DealNextHand();

  Json ToJson() const;

 private:
  void Deal(Dealership after_last);

  Room room_;
  std::unique_ptr<Agent> agent_;
  int level_;
  LeveledAgent opponent_;
  HandAddress address_;
  Scores totals_ = {};  // Of this match's earlier hands.
  int move_ = 0;
  std::optional<LiveHand> hand_;
};

}  // namespace zimo

#endif  // ZIMO_WEB_GAME_H_
