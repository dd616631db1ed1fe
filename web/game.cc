#include "web/game.h"

#include <utility>
#include <vector>

#include "base/json.h"

namespace zimo {

Game::Game(Room room, std::unique_ptr<Agent> agent, int level,
           HandAddress first)
    : room_(std::move(room)),
      agent_(std::move(agent)),
      level_(level),
      opponent_(*agent_, level),
      address_(first) {
  Deal({});
}

Status Game::Play(Action action) {
  ZIMO_RETURN_IF_ERROR(hand_->Play(action));
  ++move_;
  return Ok();
}

Status Game::DealNextHand() {
  const Table& table = hand_->table();
  if (!table.done()) return BadInput("the hand is not over");
  for (Seat seat = 0; seat < room_.players(); ++seat) {
    totals_[seat] += table.scores()[seat];
  }
  if (++address_.hand % room_.rules().hands_per_match == 0) totals_ = {};
  ++move_;
  Deal(table.outcome().next);
  return Ok();
}

Json Game::ToJson() const {
  const Rules& rules = room_.rules();
  Json json = {{"level", level_},
               {"move", move_},
               {"hand", address_.hand % rules.hands_per_match + 1},
               {"hands_per_match", rules.hands_per_match},
               {"totals",
                std::vector(totals_.begin(), totals_.begin() + rules.players)}};
  json.update(hand_->ToJson());
  return json;
}

void Game::Deal(Dealership after_last) {
  // The extra 0 keeps the bots from drawing the numbers that shuffle the wall.
  const Random bots(
      StreamSeed(address_.seed, address_.table, address_.hand, 0));
  hand_.emplace(room_, DealHand(room_, Dealing::kMatches, address_, after_last),
                opponent_, *agent_, bots);
}

}  // namespace zimo
