#include "env/table/table.h"

#include <cassert>

#include "env/view/calls.h"
#include "env/view/legal_actions.h"

namespace zimo {

Table::Table(const Room& room, const Deal& deal, std::vector<Payment>* log)
    : room_(&room), ledger_(room, log), wall_(deal.wall) {
  const Rules& rules = room.rules();
  public_.rivers = Rivers(rules.players);
  public_.dealer = deal.dealership.dealer;
  public_.streak = deal.dealership.streak;
  public_.tiles_left = room.wall_size() - rules.bonus_tiles;
  if (rules.jing) {
    indicator_place_ = public_.tiles_left - (2 * deal.jing_roll - 1);
    public_.jing_roll = deal.jing_roll;
    public_.indicator = wall_[indicator_place_];
    public_.wild_kinds = room.JingKinds(public_.indicator);
  }
  DealHands();
  Draw(public_.dealer, /*after_kong=*/false);
  if (rules.lower_jing) {
    public_.lower_indicator = wall_[indicator_place_ - 1];
    PayJing(public_.lower_indicator, PaidFor::kLowerJing);
  }
}

void Table::Apply(Action action) {
  assert(legal_.Has(action));
  if (action.id() < kKinds) {
    DiscardTile(action.tile());
  } else if (public_.offer.tile != kNoTile) {
    Answer(action);
  } else if (action == Action::Win()) {
    outcome_.winners = 1 << seat_;
    outcome_.self_draw = true;
    Finish();
  } else if (action == Action::Pass()) {
    private_[seat_].drawn = kNoTile;
    DrawInTurn(room_->SeatAfter(seat_));
  } else {
    DeclareKong(action);
  }
}

// Three rounds of four tiles a seat, then one round of one.
void Table::DealHands() {
  const int players = room_->players();
  for (int steps = 0; steps < players; ++steps) {
    TileBag tiles;
    for (int round = 0; round < 3; ++round) {
      const int first = 4 * (round * players + steps);
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i) tiles.Add(wall_[first + i]);
    }
    tiles.Add(wall_[12 * players + steps]);
    private_[room_->SeatAfter(public_.dealer, steps)].tiles = tiles;
  }
  front_ = 13 * players;
  public_.tiles_left -= front_;
}

inline void Table::Draw(Seat seat, bool after_kong) {
  --public_.tiles_left;
  const int place = after_kong ? front_ + public_.tiles_left : front_++;
  const bool is_indicator = place == indicator_place_;
  public_.indicator_taken |= is_indicator;
  PrivateState& own = private_[seat];
  own.drawn = wall_[place];
  own.replacement = after_kong || is_indicator;
  own.tiles.Add(own.drawn);
  own.no_pung = 0;
  seat_ = last_to_draw_ = seat;
  legal_ = ActionsAfterDraw(ViewOf(seat));
}

void Table::DrawInTurn(Seat seat) {
  // Only a sea-zone draw can leave a seat with nothing to decide.
  for (; public_.tiles_left > 0; seat = room_->SeatAfter(seat)) {
    Draw(seat, /*after_kong=*/false);
    if (!legal_.empty()) return;
    private_[seat].drawn = kNoTile;
  }
  Finish();
}

inline void Table::DiscardTile(Tile tile) {
  PrivateState& own = private_[seat_];
  own.tiles.Remove(tile);
  public_.rivers.Push(seat_, {tile, tile == own.drawn ? Discard::kFromDraw
                                                      : Discard::kFromHand});
  public_.face_up.Add(tile);
  own.drawn = kNoTile;
  own.replacement = false;
  if (public_.rivers[seat_].size() == 1) NoteFollowing(tile);
  OpenOffer({tile, seat_, /*robbing=*/false});
}

void Table::NoteFollowing(Tile tile) {
  const Rules& rules = room_->rules();
  if (rules.follow_payment == 0 && !rules.follow_loses_deal) return;
  if (room_->SeatAfter(seat_) != public_.dealer || public_.AnyMeld() ||
      public_.face_up.Count(tile) != rules.players) {
    return;
  }
  public_.dealer_followed = true;
  for (int steps = 1; steps < rules.players; ++steps) {
    ledger_.Pay(public_.dealer, room_->SeatAfter(public_.dealer, steps),
                rules.follow_payment, PaidFor::kFollow);
  }
}

void Table::DeclareKong(Action kong) {
  const Tile tile = kong.tile();
  private_[seat_].drawn = kNoTile;
  private_[seat_].replacement = false;
  kong_feeder_ = kNobody;
  if (Contains(public_.melds[seat_].pungs(), tile)) {
    private_[seat_].tiles.Remove(tile);
    public_.face_up.Add(tile);
    OpenOffer({tile, seat_, /*robbing=*/true});
  } else {
    MakeKong(seat_, tile);
  }
}

inline void Table::OpenOffer(Offer offer) {
  public_.offer = offer;
  call_ = Action::Pass();
  AskFrom(1);
}

// Asks the next seat that could claim, `steps` or more after the offerer.
void Table::AskFrom(int steps) {
  for (; steps < room_->players(); ++steps) {
    const Seat seat = room_->SeatAfter(public_.offer.seat, steps);
    const ActionSet claims = ActionsOnOffer(ViewOf(seat));
    if (claims.empty() || (public_.offer.robbing && seat == kong_feeder_)) {
      continue;
    }
    seat_ = seat;
    legal_ = claims;
    return;
  }
  CloseOffer();
}

void Table::Answer(Action action) {
  const Rules& rules = room_->rules();
  const Tile tile = public_.offer.tile;
  if (action == Action::Pass()) {
    if (rules.pass_blocks_pung && legal_.Has(Action::Pung(tile))) {
      private_[seat_].no_pung |= Kind(tile);
    }
  } else if (action == Action::Win()) {
    if (rules.multiple_winners || outcome_.drawn()) {
      outcome_.winners |= 1 << seat_;
    }
  } else {
    // Only the first seat asked can chow, so a later call always beats it.
    call_ = action;
    caller_ = seat_;
  }
  AskFrom(room_->StepsBetween(public_.offer.seat, seat_) + 1);
}

inline void Table::CloseOffer() {
  const Offer offer = public_.offer;
  if (!outcome_.drawn()) {
    outcome_.payer = offer.seat;
    Finish();
    return;
  }
  public_.offer = {};
  if (offer.robbing) {
    MakeKong(offer.seat, offer.tile);
  } else if (call_ == Action::Pass()) {
    DrawInTurn(room_->SeatAfter(offer.seat));
  } else if (call_.kind() == ActionKind::kKong) {
    kong_feeder_ = offer.seat;
    OpenOffer({offer.tile, caller_, /*robbing=*/true});
  } else {
    TakeCall(offer);
  }
}

void Table::TakeCall(Offer offer) {
  PrivateState& own = private_[caller_];
  const Rules& rules = room_->rules();
  if (rules.pung_forfeits_kong && call_.kind() == ActionKind::kPung &&
      rules.direct_kong && Contains(own.tiles.AtLeast(3), offer.tile)) {
    own.no_kong |= Kind(offer.tile);
  }
  public_.rivers.Pop(offer.seat);
  public_.face_up +=
      ApplyCall(call_, offer.tile, room_->StepsBetween(caller_, offer.seat),
                own.tiles, public_.melds[caller_]);
  seat_ = caller_;
  legal_ = ActionsAfterCall(ViewOf(seat_));
}

// The kong stands: nobody could rob it, or nobody chose to.
void Table::MakeKong(Seat maker, Tile tile) {
  const KongPayments& pay = room_->rules().kong_payments;
  TileBag& tiles = private_[maker].tiles;
  Melds& melds = public_.melds[maker];
  if (kong_feeder_ != kNobody) {
    public_.rivers.Pop(kong_feeder_);
    ApplyCall(Action::Kong(tile), tile,
              room_->StepsBetween(maker, kong_feeder_), tiles, melds);
    ledger_.Pay(kong_feeder_, maker, pay.direct, PaidFor::kKong);
  } else {
    const bool added = Contains(melds.pungs(), tile);
    ApplyCall(Action::Kong(tile), kNoTile, 0, tiles, melds);
    ledger_.CollectFromAll(maker, added ? pay.added : pay.concealed,
                           PaidFor::kKong);
  }
  public_.face_up += TileBag::AllOf(Kind(tile));
  Draw(maker, /*after_kong=*/true);
}

}  // namespace zimo
