#include "env/critic/wall_outs.h"

#include <algorithm>
#include <utility>

#include "base/bits.h"
#include "env/view/calls.h"

namespace zimo {
namespace {

// For the lowest shanten, and then the most accepting tiles.
Tile BestDiscard(const SeatView& view, const TileBag& tiles,
                 LegalAnalysis& analysis) {
  const TileBag unseen = view.Unseen();
  Tile best = kNoTile;
  std::pair<int, int> best_standing = {Distance::kNever, 0};
  for (const Tile tile : SetBits(view.Discardable(tiles))) {
    const Distance after = analysis.WinAfterDiscard(tile);
    const std::pair standing = {after.missing, -unseen.CountIn(after.wanted)};
    if (standing > best_standing) continue;
    best = tile;
    best_standing = standing;
  }
  return best;
}

// Of suits that are equally long, the one with the most left in the wall.
int OutsInLongestSuit(const TileBag& tiles, const TileBag& wall) {
  std::pair<int, int> longest;
  for (int suit = 0; suit < kSuits; ++suit) {
    const KindSet kinds = GroupKinds(suit);
    longest = std::max(longest, {tiles.CountIn(kinds), wall.CountIn(kinds)});
  }
  return longest.second;
}

KindSet SpareKinds(const Prospect& rival) {
  if (rival.waits != 0) return 0;
  const KindSet kinds = rival.tiles.kinds();
  return kinds & ~rival.tiles.AtLeast(2) & ~RunKinds(RunsIn(kinds));
}

}  // namespace

WallOutsCounter::WallOutsCounter(const Table& table, Prospects& prospects,
                                 const DistanceLanes* wins)
    : view_(table.view()),
      hand_(view_.hand()),
      wall_(FaceDownTiles(table)),
      wins_(wins) {
  const Room& room = table.room();
  for (int steps = 1; steps < room.players(); ++steps) {
    const Prospect& rival =
        prospects.Of(table, room.SeatAfter(view_.seat(), steps));
    rivals_.push_back({rival.outlook.win.wanted, SpareKinds(rival)});
  }
}

WallOuts WallOutsCounter::After(Action action) {
  if (action == Action::Win() || view_.in_sea() || view_.table().InOpening()) {
    return {};
  }
  TileBag tiles = view_.tiles();
  Melds melds = view_.melds();
  const auto after_discard = [&](LegalAnalysis& analysis, Tile tile) {
    return Count(tiles.Without(tile), melds, analysis.hand().Without(tile),
                 analysis.WinAfterDiscard(tile));
  };
  if (action.kind() == ActionKind::kDiscard) {
    const Tile tile = action.tile();
    if (wins_ != nullptr) {
      const int lane = CountKinds(view_.legal().discards() & (Kind(tile) - 1));
      return Count(tiles.Without(tile), melds, hand_.Without(tile),
                   (*wins_)[lane]);
    }
    if (!before_discard_) {
      before_discard_.emplace(view_.room(), view_.Holding(), nullptr,
                              kEffortToGlance);
    }
    return after_discard(*before_discard_, tile);
  }
  if (action != Action::Pass()) {
    ApplyCall(action, view_.table().offer.tile, 0, tiles, melds);
  }
  LegalAnalysis analysis(view_.room(), view_.Holding(tiles, melds), nullptr,
                         kEffortToGlance);
  return tiles.size() % 3 == 1
             ? Count(tiles, melds, analysis.hand(), analysis.WinNow())
             : after_discard(analysis, BestDiscard(view_, tiles, analysis));
}

WallOuts WallOutsCounter::Count(const TileBag& tiles, const Melds& melds,
                                const Hand& hand, Distance win) const {
  const KindSet pairs = tiles.AtLeast(2) & ~tiles.AtLeast(3);
  const KindSet singles = tiles.kinds() & ~tiles.AtLeast(2);
  WallOuts outs = {};
  outs.accepts = wall_.CountIn(win.wanted);
  outs.seven_pairs_accepts =
      wall_.CountIn(SevenPairsDistance(view_.rules(), hand).wanted);
  outs.in_longest_suit = OutsInLongestSuit(tiles, wall_);
  outs.pair_outs = wall_.CountIn(pairs);
  outs.kong_outs = wall_.CountIn(tiles.AtLeast(3) | melds.pungs());
  outs.twin_outs = wall_.CountIn(RunPartners(tiles.AtLeast(2)) & singles);
  outs.waits = win.missing == 1 ? outs.accepts : 0;
  for (const Rival& rival : rivals_) {
    outs.accepts_thrown += wall_.CountIn(win.wanted & ~rival.wanted);
    outs.spare_accepts += CountKinds(win.wanted & rival.spare);
    outs.spare_pair_outs += CountKinds(pairs & rival.spare);
  }
  return outs;
}

}  // namespace zimo
