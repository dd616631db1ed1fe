// What rare rules add to the flow of play: ready calls, and the notes that
// settlements read. table.cc comes here only in a room that has such rules.

#include <algorithm>
#include <bit>

#include "env/hand/completion.h"
#include "env/scoring/scorer.h"
#include "env/table/table.h"
#include "env/table/usual_turn.h"
#include "env/view/legal_actions.h"
#include "env/view/seat_history.h"

namespace zimo {

void Table::SetUpRareRules(const Deal& deal) {
  const Rules& rules = room_->rules();
  public_.round_wind = deal.round_wind;
  for (Seat seat = 0; seat < rules.players; ++seat) {
    SeatNotes& notes = public_.notes[seat];
    notes.purse = rules.purse;
    if (rules.private_walls) {
      notes.wall_left = public_.tiles_left / rules.players;
    }
  }
  DrawNow(public_.dealer, /*after_kong=*/false);
}

// Ends the hand if nobody can draw, and otherwise lets the seat declare first.
void Table::DrawUnderRareRules(Seat seat, bool after_kong) {
  const Rules& rules = room_->rules();
  if (public_.AnyWinner()) {
    if (std::popcount(public_.SeatsIn(rules.players)) <= 1) return Finish();
    while (public_.IsOut(seat)) seat = room_->SeatAfter(seat);
  }
  if ((rules.private_walls ? public_.notes[seat].wall_left
                           : public_.tiles_left) == 0) {
    return Finish();
  }
  if (rules.ready_call == ReadyCall::kBeforeDraw &&
      AskReadyBeforeDraw(seat, after_kong)) {
    return;
  }
  DrawNow(seat, after_kong);
}

// False if the seat cannot declare.
[[gnu::noinline]] bool Table::AskReadyBeforeDraw(Seat seat, bool after_kong) {
  public_.phase = Phase::kReady;
  seat_ = seat;
  private_[seat].replacement = after_kong;
  legal_ = LegalActions(ViewOf(seat));
  return !legal_.empty();
}

// Once the seat has had its chance to declare.
void Table::DrawNow(Seat seat, bool after_kong) {
  const Rules& rules = room_->rules();
  int place = front_;
  if (rules.private_walls) [[unlikely]] {
    // The seats' walls lie one after another from the dealer's. The tile is
    // moved before them all, so that those left stay together.
    Tile* own = &wall_[front_];
    for (Seat other = public_.dealer; other != seat;
         other = room_->SeatAfter(other)) {
      own += public_.notes[other].wall_left;
    }
    const Tile drawn = *own;
    std::copy_backward(&wall_[front_], own, own + 1);
    wall_[front_] = drawn;
    --public_.notes[seat].wall_left;
  }
  if (rules.private_walls || !after_kong ||
      rules.replacements == Replacements::kFront) {
    ++front_;
    --public_.tiles_left;
  } else if (held_back_ > 0) {
    place += public_.tiles_left;
    held_back_ = 0;
  } else {
    place += --public_.tiles_left;
    held_back_ = rules.dead_stacks && public_.tiles_left > 0;
    public_.tiles_left -= held_back_;
  }
  TakeFromWall(seat, place, after_kong);
  if (!rules.indicator_is_replacement) private_[seat].replacement = after_kong;
  ListActionsAfterDraw(seat);
}

// True if the tile goes face down with a ready call, and so is not offered.
bool Table::NoteDiscard(Tile tile) {
  const Rules& rules = room_->rules();
  PrivateState& own = private_[seat_];
  SeatNotes& notes = public_.notes[seat_];
  NoteTurnTaken();
  own.no_pung |= rules.discard_blocks_pung & Kind(tile);
  if (notes.declared == Declared::kDeclaring) [[unlikely]] {
    notes.declared = IsFirstTurn(*room_, public_, seat_) ? Declared::kFirstTurn
                                                         : Declared::kInPlay;
    if (rules.ready_face_down) {
      own.tiles.Remove(tile);
      own.face_down = tile;
      own.drawn = kNoTile;
      own.replacement = false;
      return true;
    }
  }
  KindSet discarded = 0;
  for (const SeatNotes& other : public_.notes) {
    discarded |= other.first_discards.kinds;
  }
  notes.first_discards.kinds |= Kind(tile) & ~discarded;
  return false;
}

[[gnu::noinline]] void Table::AnswerReady(Action action) {
  const bool at_deal = room_->rules().ready_at_deal;
  if (action == Action::Ready()) {
    public_.notes[seat_].declared = at_deal ? Declared::kAtDeal
                                    : IsFirstTurn(*room_, public_, seat_)
                                        ? Declared::kFirstTurn
                                        : Declared::kInPlay;
  }
  if (!at_deal) return DrawNow(seat_, private_[seat_].replacement);
  AskReadyAtDeal(room_->StepsBetween(public_.dealer, seat_) + 1);
}

// A seat has chosen on its own turn, from `legal_`.
void Table::NoteTurnTaken() {
  PrivateState& own = private_[seat_];
  if (!room_->rules().passed_kong_bars || own.drawn == kNoTile) return;
  // What counts is having the tiles, whether or not the wall allows a kong.
  const KindSet addable = own.melds.pungs() & own.tiles.kinds() & ~own.no_kong;
  own.no_kong |= KindSet{addable != 0} << own.drawn;
}

// The tile has left the feeder's river. It was the first of its kind to be
// discarded if none lies in any river now, and none was claimed before.
void Table::NoteClaim(Seat caller, Seat feeder, Tile tile) {
  bool first = Contains(public_.notes[feeder].first_discards.kinds, tile);
  for (Seat seat = 0; seat < room_->players(); ++seat) {
    first &= public_.rivers.Counts(seat)[tile] == 0 &&
             !Contains(public_.notes[seat].first_claims.kinds, tile) &&
             public_.won_on[seat].Count(tile) == 0;
  }
  if (first) public_.notes[caller].first_claims.kinds |= Kind(tile);
}

// A chow or pung has been made, and its maker is to act.
void Table::NoteCall(Offer offer) {
  NoteClaim(seat_, offer.seat, offer.tile);
  if (call_.kind() == ActionKind::kChow) {
    public_.notes[seat_].chowed.push_back(offer.tile);
  }
  if (room_->rules().call_lifts_pung_bar) private_[seat_].no_pung = 0;
  legal_ = LegalActions(ViewOf(seat_));
}

void Table::NoteKong(Seat maker, Tile tile, bool added) {
  if (kong_feeder_ != kNobody) return NoteClaim(maker, kong_feeder_, tile);
  SeatNotes& notes = public_.notes[maker];
  if (added) notes.added_kongs.kinds |= Kind(tile);
  // A note of a face-down kong's kind would show it.
  if (!kong_is_prompt_ && (added || !room_->rules().hidden_kongs)) {
    notes.late_kongs.kinds |= Kind(tile);
  }
}

// What other seats hold may raise a win, but never decides whether it is one.
WinWay Table::WithHiddenWays(Seat winner, const Win& win) const {
  if (!room_->Reads(Fact::kNoRivalWilds)) return win.way;
  Win with = win;
  with.way.no_rival_wilds = true;
  for (int steps = 1; steps < room_->players(); ++steps) {
    const TileBag& tiles = private_[room_->SeatAfter(winner, steps)].tiles;
    with.way.no_rival_wilds &= (tiles.kinds() & public_.wild_kinds) == 0;
  }
  return ScoreWin(*room_, with).wins ? with.way : win.way;
}

[[gnu::noinline]] void Table::NoteWinThrownAway(Tile tile) {
  Win win = ViewOf(seat_).Holding();
  win.tile = tile;
  if (WinsOnOffer(*room_, win.hand, win.melds, win.wild_kinds, tile)) {
    NotePassedWin(win);
  }
}

[[gnu::noinline]] void Table::NoteFollowing(Tile tile) {
  const Rules& rules = room_->rules();
  if (rules.follow_payment == 0 && !rules.follow_loses_deal) return;
  if (room_->SeatAfter(seat_) != public_.dealer || public_.AnyMeld() ||
      public_.face_up.Count(tile) != rules.players) {
    return;
  }
  public_.dealer_followed = true;
  for (int steps = 1; steps < rules.players; ++steps) {
    Pay(public_.dealer, room_->SeatAfter(public_.dealer, steps),
        rules.follow_payment, PaidFor::kFollow);
  }
}

}  // namespace zimo
