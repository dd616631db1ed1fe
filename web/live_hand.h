// One hand between a person, who has seat 0, and bots. It decides what the
// person is shown: until the hand ends, nothing that depends on a hidden tile,
// not even whether another seat was asked about a discard.

#ifndef ZIMO_WEB_LIVE_HAND_H_
#define ZIMO_WEB_LIVE_HAND_H_

#include <vector>

#include "agents/agent.h"
#include "base/json_fwd.h"
#include "base/random.h"
#include "base/status.h"
#include "env/room.h"
#include "env/table/record.h"
#include "env/table/table.h"
#include "web/scene.h"

namespace zimo {

inline constexpr Seat kPlayerSeat = 0;

class LiveHand {
 public:
  // Plays up to the person's first decision. The room and both agents must
  // outlive the hand.
  LiveHand(const Room& room, const Deal& deal, const Agent& opponent,
           const Agent& adviser, Random random);

  const Table& table() const { return table_; }

  // Plays the person's action, then the bots' up to the person's next decision.
  Status Play(Action action);

  // `frames` is what happened since the person last acted, ending with the
  // present. With it come `choices` and `waits`, or at the end the `record`
  // and the `result`.
  Json ToJson() const;

 private:
  void Apply(Action action);
  void LetBotsPlay();
  Scene PlayerScene() const;

  const Agent* opponent_;
  const Agent* adviser_;
  Random random_;
  Record record_;
  Table table_;
  std::vector<Scene> scenes_;
  int player_decisions_ = 0;
};

}  // namespace zimo

#endif  // ZIMO_WEB_LIVE_HAND_H_
