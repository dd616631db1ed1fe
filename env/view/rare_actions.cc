// Legal actions in a room with rare rules: the usual ones, added to and taken
// from.

#include "base/bits.h"
#include "env/scoring/scorer.h"
#include "env/view/legal_actions.h"
#include "env/view/ready_call.h"
#include "env/view/seat_history.h"

namespace zimo {
namespace {

bool WallAllowsKong(const SeatView& view) {
  const Rules& rules = view.rules();
  if (!rules.private_walls) {
    return rules.kong_on_empty_wall || KongsAllowed(view);
  }
  // A direct kong needs no replacement: without one, the hand ends.
  return view.offered()
             ? !IsLastTurn(view.room(), view.table(), view.table().offer.seat)
             : view.notes().wall_left > 0 &&
                   !IsLastTurn(view.room(), view.table(), view.seat());
}

// Concealed and added ones.
KindSet OwnKongs(const SeatView& view) {
  const Rules& rules = view.rules();
  const TileBag& tiles = view.tiles();
  KindSet kinds = (rules.concealed_kong ? tiles.AtLeast(kCopies) : 0) |
                  (rules.added_kong ? tiles.kinds() & view.melds().pungs() : 0);
  kinds &= ~view.own().no_kong & ~view.void_kinds();
  if (!rules.claim_wilds) kinds &= ~view.table().wild_kinds;
  const bool locked = view.table().states[view.seat()] == SeatState::kLocked;
  if (kinds == 0 || !WallAllowsKong(view) || (locked && !rules.locked_kongs)) {
    return 0;
  }
  return view.notes().has_declared() ? KongsAfterDeclaring(view, kinds) : kinds;
}

bool MustWin(const SeatView& view) {
  const FactTest& test = view.room().rows().must_win_when;
  return !test.empty() &&
         test.Passes(ScoreWin(view.room(), view.PendingWin()).facts);
}

bool MayDeclareInTurn(const SeatView& view) {
  const ReadyCall when = view.rules().ready_call;
  return (when == ReadyCall::kAnyTurn ||
          (when == ReadyCall::kFirstTurn &&
           IsFirstTurn(view.room(), view.table(), view.seat()))) &&
         !view.hand_is_fixed() && DiscardsThatDeclare(view) != 0;
}

ActionSet RareActionsInTurn(const SeatView& view) {
  if (view.notes().declared == Declared::kDeclaring) {
    return ActionSet::Discards(DiscardsThatDeclare(view));
  }
  const Tile drawn = view.own().drawn;
  ActionSet legal =
      drawn == kNoTile ? ActionsAfterCall(view) : ActionsAfterDraw(view);
  const bool wins = legal.Has(Action::Win());
  if (wins && view.rules().must_win) return legal;
  legal.Remove(ActionSet::Kongs(kAllKinds));
  if (drawn != kNoTile || view.rules().kong_after_call) {
    legal |= ActionSet::Kongs(OwnKongs(view));
  }
  if (wins && MustWin(view)) {
    legal.Remove(ActionSet::Discards(kAllKinds));
    legal.Remove(ActionSet::Only(Action::Pass()));
  } else if (view.notes().has_declared() && drawn != kNoTile) {
    legal.Remove(ActionSet::Discards(kAllKinds & ~Kind(drawn)));
  } else if (MayDeclareInTurn(view)) {
    legal.Add(Action::Ready());
  }
  return legal;
}

ActionSet RareActionsOnOffer(const SeatView& view) {
  const Rules& rules = view.rules();
  const Offer offer = view.table().offer;
  const ActionSet usual = ActionsOnOffer(view);
  ActionSet legal;
  if (usual.Has(Action::Win())) {
    legal.Add(Action::Win());
    if (rules.must_win || MustWin(view)) return legal;
  }
  if (!offer.robbing && (rules.last_discard_calls ||
                         !IsLastTurn(view.room(), view.table(), offer.seat))) {
    const KindSet meldable = MeldableKinds(view);
    KindSet kong = view.tiles().AtLeast(3) & meldable & Kind(offer.tile);
    if (!rules.direct_kong || !WallAllowsKong(view)) kong = 0;
    if (view.notes().has_declared()) {
      kong = KongsAfterDeclaring(view, kong);
    } else {
      legal |= usual;
      legal.Remove(ActionSet::Kongs(kAllKinds));
      const bool chows = rules.chow && rules.honour_runs &&
                         view.seat() == view.room().SeatAfter(offer.seat);
      const KindSet kinds =
          chows ? (view.tiles().kinds() | Kind(offer.tile)) & meldable : 0;
      for (const Tile run : SetBits(HonourRunsThrough(offer.tile, kinds))) {
        legal.Add(Action::Chow(run));
      }
    }
    if (rules.most_chows < kSetsInHand &&
        view.melds().Count(MeldKind::kChow) >= rules.most_chows) {
      for (const Action action : ActionSet(legal)) {
        if (action.kind() == ActionKind::kChow) {
          legal.Remove(ActionSet::Only(action));
        }
      }
    }
    legal |= ActionSet::Kongs(kong);
  }
  legal.Remove(ActionSet::Only(Action::Pass()));
  if (!legal.empty()) legal.Add(Action::Pass());
  return legal;
}

}  // namespace

ActionSet ActionsUnderRareRules(const SeatView& view) {
  if (view.table().phase != Phase::kReady) {
    return view.offered() ? RareActionsOnOffer(view) : RareActionsInTurn(view);
  }
  if (view.hand_is_fixed() || !MayDeclareAsItIs(view)) return {};
  ActionSet legal = ActionSet::Only(Action::Ready());
  legal.Add(Action::Pass());
  return legal;
}

}  // namespace zimo
