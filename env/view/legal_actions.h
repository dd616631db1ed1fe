// What a seat may do. It follows from the seat's view alone, so a table and a
// snapshot share these functions.

#ifndef ZIMO_ENV_VIEW_LEGAL_ACTIONS_H_
#define ZIMO_ENV_VIEW_LEGAL_ACTIONS_H_

#include "base/bits.h"
#include "env/action.h"
#include "env/hand/completion.h"
#include "env/view/seat_view.h"

namespace zimo {

// Whether the room lets a complete hand win on the drawn or offered tile. The
// view is a copy, so that the caller's own need not be written to memory.
bool MayWin(SeatView view);

// In the exchange, or when void suits are named.
ActionSet ActionsInOpening(const SeatView& view);

inline bool KongsAllowed(const SeatView& view) {
  return view.table().tiles_left > view.rules().sea_zone;
}

// The kinds that a void suit, a tile's role and the seat's state leave for
// melds.
inline KindSet MeldableKinds(const SeatView& view) {
  if (!view.room().has_limits()) return kAllKinds;
  if (view.table().states[view.seat()] != SeatState::kPlaying) return 0;
  const KindSet wild = view.rules().claim_wilds ? 0 : view.table().wild_kinds;
  return kAllKinds & ~(view.void_kinds() | wild);
}

inline KindSet DiscardsAfterDraw(const SeatView& view) {
  if (view.in_sea()) [[unlikely]] {
    return 0;
  }
  if (!view.room().has_limits()) return view.tiles().kinds();
  return view.table().states[view.seat()] == SeatState::kLocked
             ? Kind(view.own().drawn)
             : view.Discardable(view.tiles());
}

// These three know nothing of rare rules, which LegalActions adds.
//
// Empty for a sea-zone draw that does not win.
inline ActionSet ActionsAfterDraw(const SeatView& view) {
  const Room& room = view.room();
  const Rules& rules = room.rules();
  const TileBag& tiles = view.tiles();
  ActionSet legal = ActionSet::Discards(DiscardsAfterDraw(view));
  if (WinsOnDraw(room, tiles, view.melds(), view.table().wild_kinds) &&
      (!room.has_limits() || MayWin(view))) {
    if (rules.must_win) return ActionSet::Only(Action::Win());
    legal.Add(Action::Win());
    if (view.in_sea()) legal.Add(Action::Pass());
  }
  const KindSet addable = tiles.kinds() & view.melds().pungs();
  if ((tiles.AtLeast(kCopies) | addable) != 0 && KongsAllowed(view)) {
    const KindSet kongs =
        (rules.concealed_kong ? tiles.AtLeast(kCopies) : 0) |
        (rules.added_kong ? addable & ~view.own().no_kong : 0);
    legal |= ActionSet::Kongs(kongs & MeldableKinds(view));
  }
  return legal;
}

inline ActionSet ActionsAfterCall(const SeatView& view) {
  return ActionSet::Discards(view.Discardable(view.tiles()));
}

// Empty if the seat cannot claim the offer, and so is not asked.
[[gnu::always_inline]] inline ActionSet ActionsOnOffer(const SeatView& view) {
  const Room& room = view.room();
  const Rules& rules = room.rules();
  const PublicState& table = view.table();
  const TileBag& tiles = view.tiles();
  const Offer offer = table.offer;
  ActionSet legal;
  if ((offer.robbing ? rules.rob_kongs : rules.discard_wins) &&
      WinsOnOffer(room, tiles, view.melds(), table.wild_kinds, offer.tile) &&
      (!room.has_limits() || MayWin(view))) {
    if (rules.must_win) return ActionSet::Only(Action::Win());
    legal.Add(Action::Win());
  }
  if (!offer.robbing &&
      Contains(tiles.AtLeast(2) & MeldableKinds(view), offer.tile)) {
    if (rules.pung && !Contains(view.own().no_pung, offer.tile) &&
        (rules.no_pung_zone == 0 || table.tiles_left > rules.no_pung_zone)) {
      legal.Add(Action::Pung(offer.tile));
    }
    if (rules.direct_kong && Contains(tiles.AtLeast(3), offer.tile) &&
        KongsAllowed(view)) {
      legal.Add(Action::Kong(offer.tile));
    }
  }
  if (rules.chow && !offer.robbing &&
      view.seat() == room.SeatAfter(offer.seat)) {
    const KindSet kinds =
        (tiles.kinds() | Kind(offer.tile)) & MeldableKinds(view);
    for (const Tile lowest : SetBits(RunsThrough(offer.tile, kinds))) {
      legal.Add(Action::Chow(lowest));
    }
  }
  if (!legal.empty()) legal.Add(Action::Pass());
  return legal;
}

// For a room with rare rules, in rare_actions.cc. It is not for the opening.
ActionSet ActionsUnderRareRules(const SeatView& view);

// Whether a seat that has drawn can do no more than DiscardsAfterDraw, in any
// room. It is quick, and is true of most turns.
inline bool CanOnlyDiscard(const SeatView& view) {
  const TileBag& tiles = view.tiles();
  const KindSet addable = view.melds().pungs() & ~view.own().no_kong;
  return (tiles.AtLeast(kCopies) | (tiles.kinds() & addable)) == 0 &&
         view.rules().ready_call == ReadyCall::kNever &&
         !HandOutline(tiles, view.table().wild_kinds)
              .MayBeComplete(view.room());
}

inline ActionSet LegalActions(const SeatView& view) {
  if (view.table().InOpening()) return ActionsInOpening(view);
  if (view.table().IsOut(view.seat())) return {};
  if (view.room().has_rare_rules()) return ActionsUnderRareRules(view);
  if (view.offered()) return ActionsOnOffer(view);
  return view.own().drawn == kNoTile ? ActionsAfterCall(view)
                                     : ActionsAfterDraw(view);
}

}  // namespace zimo

#endif  // ZIMO_ENV_VIEW_LEGAL_ACTIONS_H_
