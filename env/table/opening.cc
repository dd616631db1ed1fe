// The choices before play: the exchange, void suits and ready calls. The
// first two stay in each seat's private state until all have chosen.

#include "env/table/table.h"
#include "env/view/legal_actions.h"

namespace zimo {

// Seats choose in order of play from the dealer, who then takes the first turn.
[[gnu::noinline]] void Table::BeginPhase(Phase phase) {
  const Rules& rules = room_->rules();
  if (phase == Phase::kExchange && !rules.exchange) phase = Phase::kVoid;
  if (phase == Phase::kVoid && !rules.void_suit) phase = Phase::kReady;
  if (phase == Phase::kReady && rules.ready_at_deal) return AskReadyAtDeal(1);
  if (phase == Phase::kReady) phase = Phase::kTurn;
  public_.phase = phase;
  seat_ = public_.dealer;
  if (phase == Phase::kExchange) {
    private_[seat_].drawn = kNoTile;
    private_[seat_].replacement = false;
  }
  legal_ = LegalActions(ViewOf(seat_));
}

[[gnu::noinline]] void Table::Give(Tile tile) {
  PrivateState& own = private_[seat_];
  own.tiles.Remove(tile);
  own.given.push_back(tile);
  // Whether this was the last of the three cannot be predicted.
  seat_ = room_->SeatAfter(seat_, own.given.full());
  if (!private_[seat_].given.full()) {
    legal_ = ActionsInOpening(ViewOf(seat_));
    return;
  }
  for (Seat giver = 0; giver < room_->players(); ++giver) {
    PrivateState& receiver =
        private_[room_->SeatAfter(giver, public_.exchange_to)];
    receiver.received = private_[giver].given;
    for (const Tile received : receiver.received) receiver.tiles.Add(received);
  }
  PrivateState& dealer = private_[public_.dealer];
  dealer.drawn = dealer.received[kTilesExchanged - 1];
  BeginPhase(Phase::kVoid);
}

void Table::NameVoidSuit(int suit) {
  private_[seat_].void_suit = VoidSuit(suit);
  seat_ = room_->SeatAfter(seat_);
  if (seat_ != public_.dealer) {
    return;  // Every seat has the same three choices.
  }
  for (Seat seat = 0; seat < room_->players(); ++seat) {
    public_.void_suits[seat] = private_[seat].void_suit;
  }
  BeginPhase(Phase::kReady);
}

// Asks the next seat that could declare, `steps` or more after the dealer.
void Table::AskReadyAtDeal(int steps) {
  public_.phase = Phase::kReady;
  for (; steps < room_->players(); ++steps) {
    seat_ = room_->SeatAfter(public_.dealer, steps);
    legal_ = LegalActions(ViewOf(seat_));
    if (!legal_.empty()) return;
  }
  BeginPhase(Phase::kTurn);
}

}  // namespace zimo
