#include "agents/greedy.h"

#include <compare>

#include "agents/opening.h"
#include "base/bits.h"
#include "env/look_ahead/legal_analysis.h"
#include "env/view/calls.h"

namespace zimo {
namespace {

// Lower is better.
struct Standing {
  int missing = Distance::kNever + 1;
  int negated_accepts = 0;

  auto operator<=>(const Standing&) const = default;
};

Standing StandingOf(Distance distance, const TileBag& unseen) {
  return {distance.missing, -unseen.CountIn(distance.wanted)};
}

struct Choice {
  Action action;
  Standing standing;
};

Choice BestDiscard(LegalAnalysis& analysis, KindSet kinds,
                   const TileBag& unseen) {
  Choice best;
  for (const Tile tile : SetBits(kinds)) {
    const Standing standing =
        StandingOf(analysis.WinAfterDiscard(tile), unseen);
    if (standing <= best.standing) best = {Action::Discard(tile), standing};
  }
  return best;
}

Standing StandingAfterCall(const SeatView& view, Action call,
                           const TileBag& unseen) {
  TileBag tiles = view.tiles();
  Melds melds = view.melds();
  ApplyCall(call, view.table().offer.tile, 0, tiles, melds);
  LegalAnalysis analysis(view.room(), view.Holding(tiles, melds), &unseen);
  if (call.kind() == ActionKind::kKong) {
    return StandingOf(analysis.WinNow(), unseen);
  }
  return BestDiscard(analysis, view.Discardable(tiles), unseen).standing;
}

}  // namespace

Action GreedyAgent::Decide(const SeatView& view, Random& /*random*/) const {
  const ActionSet legal = view.legal();
  if (legal.Has(Action::Win())) return Action::Win();
  if (legal.Has(Action::Ready())) return Action::Ready();
  if (legal.size() == 1) return *legal.begin();
  if (view.table().InOpening()) return ChooseInOpening(view);

  const TileBag unseen = view.Unseen();
  LegalAnalysis analysis(view.room(), view.Holding(), &unseen);
  Choice best = BestDiscard(analysis, legal.discards(), unseen);
  if (legal.Has(Action::Pass()) && legal.discards() == 0) {
    best = {Action::Pass(), StandingOf(analysis.WinNow(), unseen)};
  }
  // Kongs come before pungs and chows in action order.
  for (const Action call : legal) {
    if (call.kind() == ActionKind::kDiscard || call == Action::Pass()) continue;
    const Standing after = StandingAfterCall(view, call, unseen);
    if (call.kind() == ActionKind::kKong) {
      if (after.missing <= best.standing.missing) return call;
    } else if (after < best.standing) {
      best = {call, after};
    }
  }
  return best.action;
}

}  // namespace zimo
