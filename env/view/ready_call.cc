#include "env/view/ready_call.h"

#include "base/bits.h"
#include "env/hand/completion.h"
#include "env/hand/outlook.h"
#include "env/scoring/scorer.h"
#include "env/view/calls.h"

namespace zimo {
namespace {

KindSet WaitsOf(Distance distance) {
  return distance.missing == 1 ? distance.wanted : 0;
}

// Whether some wait would be a win, self-drawn after declaring, that passes the
// room's test. `face_up` includes a discard that is about to be made.
bool HasWaitToDeclare(const SeatView& view, const TileBag& tiles,
                      const Melds& melds, KindSet waits,
                      const TileBag& face_up) {
  if (waits == 0) return false;
  Win win = view.Holding(tiles, melds, {.self_draw = true});
  if (!view.notes().has_declared()) {
    win.setting.declared = view.rules().ready_call == ReadyCall::kFirstTurn
                               ? Declared::kFirstTurn
                               : Declared::kInPlay;
  }
  for (const Tile tile : SetBits(waits)) {
    win.tile = tile;
    Score score = ScoreWin(view.room(), win);
    score.facts[Fact::kLive] = face_up.Count(tile) < kCopies;
    if (CountsEnough(view.rules(), win.way, score) &&
        view.room().rows().ready_when.Passes(score.facts)) {
      return true;
    }
  }
  return false;
}

KindSet WaitsOf(const SeatView& view, const TileBag& tiles,
                const Melds& melds) {
  if (!HandOutline(tiles, view.table().wild_kinds).MayBeReady(view.room())) {
    return 0;
  }
  return WaitsOf(HandAnalysis(view.room(), view.HandOf(tiles, melds)).WinNow());
}

}  // namespace

bool MayDeclareAsItIs(const SeatView& view) {
  return HasWaitToDeclare(view, view.tiles(), view.melds(),
                          WaitsOf(view, view.tiles(), view.melds()),
                          view.table().face_up);
}

KindSet DiscardsThatDeclare(const SeatView& view) {
  if (!HandOutline(view.tiles(), view.table().wild_kinds)
           .MayBeReady(view.room(), /*discards=*/1)) {
    return 0;
  }
  HandAnalysis analysis(view.room(), view.hand());
  if (analysis.WinNow().missing > 1) return 0;
  KindSet discards = 0;
  for (const Tile tile : SetBits(view.Discardable(view.tiles()))) {
    if (HasWaitToDeclare(view, view.tiles().Without(tile), view.melds(),
                         WaitsOf(analysis.WinAfterDiscard(tile)),
                         view.table().face_up.With(tile))) {
      discards |= Kind(tile);
    }
  }
  return discards;
}

KindSet KongsAfterDeclaring(const SeatView& view, KindSet kinds) {
  const ReadyKongs rule = view.rules().ready_kongs;
  const Tile claimed = view.table().offer.tile;
  const Tile newest = view.offered() ? claimed : view.own().drawn;
  if (rule == ReadyKongs::kNone || newest == kNoTile) return 0;
  if (rule == ReadyKongs::kNewest) kinds &= Kind(newest);
  KindSet allowed = 0;
  for (const Tile tile : SetBits(kinds)) {
    TileBag tiles = view.tiles();
    Melds melds = view.melds();
    ApplyCall(Action::Kong(tile), claimed, 0, tiles, melds);
    const KindSet waits = WaitsOf(view, tiles, melds);
    if (rule == ReadyKongs::kSameWaits) {
      const TileBag before =
          view.offered() ? view.tiles() : view.tiles().Without(newest);
      if (waits != (WaitsOf(view, before, view.melds()) & ~Kind(tile))) {
        continue;
      }
    }
    if (HasWaitToDeclare(view, tiles, melds, waits,
                         view.table().face_up + TileBag::AllOf(Kind(tile)))) {
      allowed |= Kind(tile);
    }
  }
  return allowed;
}

}  // namespace zimo
