// All that an agent or a policy's observation may read: the public table and
// one seat's own tiles. It has no path to the wall or to other hands, so
// cheating does not compile.

#ifndef ZIMO_ENV_VIEW_SEAT_VIEW_H_
#define ZIMO_ENV_VIEW_SEAT_VIEW_H_

#include "env/action.h"
#include "env/hand/hand.h"
#include "env/meld.h"
#include "env/room.h"
#include "env/scoring/win.h"
#include "env/view/public_state.h"
#include "env/view/seat_history.h"

namespace zimo {

// Valid until the table or snapshot that it came from changes.
class SeatView {
 public:
  SeatView(const Room& room, const PublicState& table, Seat seat,
           const PrivateState& own, ActionSet legal = {})
      : room_(&room), table_(&table), own_(&own), legal_(legal), seat_(seat) {}

  const Room& room() const { return *room_; }
  const Rules& rules() const { return room_->rules(); }
  const PublicState& table() const { return *table_; }
  const PrivateState& own() const { return *own_; }
  Seat seat() const { return seat_; }
  ActionSet legal() const { return legal_; }

  const TileBag& tiles() const { return own_->tiles; }
  const Melds& melds() const { return own_->melds; }
  KindSet void_kinds() const { return own_->void_suit.kinds(); }
  Hand hand() const { return HandOf(tiles(), melds()); }

  // The seat's tiles, or others that look-ahead puts in their place, with what
  // is wild and void for it.
  Hand HandOf(const TileBag& tiles, const Melds& melds) const {
    return {tiles, melds, table_->wild_kinds, void_kinds()};
  }
  Win Holding(const TileBag& tiles, const Melds& melds, WinWay way = {}) const {
    Win win = {tiles, melds, table_->wild_kinds, kNoTile, way, void_kinds()};
    if (room_->has_rare_rules()) {
      win.setting = SettingOf(*room_, *table_, seat_);
    }
    return win;
  }
  Win Holding() const { return Holding(tiles(), melds()); }

  KindSet Discardable(const TileBag& tiles) const {
    return DiscardableKinds(tiles, table_->wild_kinds,
                            rules().void_first ? void_kinds() : 0);
  }
  const SeatNotes& notes() const { return table_->notes[seat_]; }
  // Whether it may discard only what it draws.
  bool hand_is_fixed() const {
    return table_->states[seat_] == SeatState::kLocked ||
           notes().has_declared();
  }
  bool offered() const { return table_->offer.tile != kNoTile; }

  // Whether the tile just drawn came from the sea zone.
  bool in_sea() const {
    return own_->drawn != kNoTile && table_->tiles_left < rules().sea_zone;
  }

  // The tiles that could be in other hands or face down in the wall.
  TileBag Unseen() const {
    TileBag seen = tiles() + table_->face_up;
    if (table_->indicator != kNoTile && !table_->indicator_taken) {
      seen.Add(table_->indicator);
    }
    if (rules().hidden_kongs) {
      for (const Meld& meld : melds()) {
        if (meld.kind == MeldKind::kConcealedKong) seen += meld.Tiles();
      }
    }
    if (own_->face_down != kNoTile) seen.Add(own_->face_down);
    if (table_->phase == Phase::kExchange) {
      for (const Tile tile : own_->given) seen.Add(tile);
    }
    return seen.Complement(rules().tiles);
  }

  // The win that `win` would declare now, on the drawn or offered tile.
  Win PendingWin() const {
    Win win = UsualPendingWin();
    if (room_->has_rare_rules()) {
      AddRareWays(*room_, *table_, seat_, win.tile, win.way);
    }
    return win;
  }

 private:
  Win UsualPendingWin() const {
    Win win = Holding();
    if (offered()) {
      win.tile = table_->offer.tile;
      win.way.rob = table_->offer.robbing;
      win.way.after_kong = table_->offer.after_kong;
      win.way.last_discard = table_->tiles_left == 0;
      return win;
    }
    const bool first_draw = !table_->AnyMeld() && !table_->AnyWinner() &&
                            table_->rivers[seat_].empty() &&
                            own_->face_down == kNoTile;
    win.tile = own_->drawn;
    win.hand.Remove(win.tile);
    win.way = {.self_draw = true,
               .replacement = own_->replacement,
               .sea = in_sea(),
               .heavenly = first_draw && seat_ == table_->dealer,
               .earthly = first_draw && seat_ != table_->dealer,
               .last = table_->tiles_left == 0};
    return win;
  }

  const Room* room_;
  const PublicState* table_;
  const PrivateState* own_;
  ActionSet legal_;
  Seat seat_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_VIEW_SEAT_VIEW_H_
