#include "env/view/legal_actions.h"

#include "env/scoring/scorer.h"

namespace zimo {

bool MayWin(SeatView view) {
  if (view.table().IsOut(view.seat())) return false;
  const Rules& rules = view.rules();
  const KindSet wild_kinds = view.table().wild_kinds;
  const KindSet offered = view.offered() ? Kind(view.table().offer.tile) : 0;
  if ((((view.tiles().kinds() & ~wild_kinds) | offered) & view.void_kinds()) !=
      0) {
    return false;
  }
  if (!rules.claim_wilds && (offered & wild_kinds) != 0) return false;

  if (view.offered() && view.own().self_draw_only) return false;

  const int passed = view.offered() ? view.own().passed_win : kNoPassedWin;
  if (passed == kNoPassedWin && !view.room().has_conditions()) return true;
  const Win win = view.PendingWin();
  const Score score = ScoreWin(view.room(), win);
  if (!CountsEnough(rules, win.way, score)) return false;
  const FactTest& forced = view.room().rows().must_win_when;
  return passed == kNoPassedWin ||
         (rules.passed_win != PassedWin::kUntilDraw && score.count > passed) ||
         (!forced.empty() && forced.Passes(score.facts));
}

ActionSet ActionsInOpening(const SeatView& view) {
  if (view.table().phase == Phase::kVoid) {
    ActionSet legal;
    for (int suit = 0; suit < kSuits; ++suit) legal.Add(Action::Void(suit));
    return legal;
  }
  const ExchangedTiles& given = view.own().given;
  KindSet suits = 0;
  for (int suit = 0; suit < kSuits; ++suit) {
    const bool is_long =
        view.tiles().CountIn(GroupKinds(suit)) >= kTilesExchanged;
    suits |= GroupKinds(suit) & -KindSet{is_long};
  }
  if (!given.empty()) suits = GroupKinds(GroupOf(given[0]));
  return ActionSet::Gives(view.tiles().kinds() & suits);
}

}  // namespace zimo
