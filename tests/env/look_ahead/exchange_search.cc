#include "tests/env/look_ahead/exchange_search.h"

#include "base/bits.h"
#include "env/hand/outlook.h"
#include "env/scoring/scorer.h"

namespace zimo {

Hand ExchangeSearch::HandOf(const TileBag& tiles) const {
  return {tiles, holding_.melds, holding_.wild_kinds, holding_.void_kinds};
}

KindSet ExchangeSearch::Waits(const TileBag& tiles) const {
  const Distance complete = HandAnalysis(room_, HandOf(tiles)).WinNow();
  KindSet silent = 0;
  KindSet declared = 0;
  bool may_declare = false;
  for (const Tile tile : SetBits(complete.missing == 1 ? complete.wanted : 0)) {
    Win win = holding_;
    win.hand = tiles;
    win.tile = tile;
    win.way = {.self_draw = true};
    if (CountsEnough(room_.rules(), win.way, ScoreWin(room_, win))) {
      silent |= Kind(tile);
    }
    if (!MayDeclareWhenReady(room_.rules()) ||
        win.setting.declared != Declared::kNo) {
      continue;
    }
    win.setting.declared = Declared::kInPlay;
    Score score = ScoreWin(room_, win);
    if (!CountsEnough(room_.rules(), win.way, score)) continue;
    declared |= Kind(tile);
    score.facts[Fact::kLive] = 1;
    may_declare |= room_.rows().ready_when.Passes(score.facts);
  }
  return silent | (may_declare ? declared : 0);
}

bool ExchangeSearch::WinsAfter(const TileBag& tiles, Tile tile, int draws) {
  if (draws == 1) return Contains(Waits(tiles), tile);
  const TileBag more = tiles.With(tile);
  HandAnalysis analysis(room_, HandOf(more));
  if (analysis.WinNow().missing >= draws) return false;
  for (const Tile discard : SetBits(more.kinds() & ~Kind(tile))) {
    if (analysis.WinAfterDiscard(discard).missing < draws &&
        WinsWithin(more.Without(discard), draws - 1)) {
      return true;
    }
  }
  return false;
}

bool ExchangeSearch::WinsWithin(const TileBag& tiles, int draws) {
  const auto [entry, is_new] =
      known_.try_emplace({tiles.AtLeast(1), tiles.AtLeast(2), tiles.AtLeast(3),
                          tiles.AtLeast(4), static_cast<KindSet>(draws)});
  if (!is_new) return entry->second;
  if (draws == 1) return entry->second = Waits(tiles) != 0;
  if (WinsWithin(tiles, draws - 1)) return entry->second = true;
  const Hand hand = HandOf(tiles);
  const Distance complete = HandAnalysis(room_, hand).WinNow();
  if (complete.missing > draws) return false;
  const KindSet useful = complete.missing == draws
                             ? complete.wanted
                             : room_.rules().tiles & ~hand.all_four;
  for (const Tile tile : SetBits(useful)) {
    if (WinsAfter(tiles, tile, draws)) return entry->second = true;
  }
  return false;
}

}  // namespace zimo
