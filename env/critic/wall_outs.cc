#include "env/critic/wall_outs.h"

#include <algorithm>
#include <utility>

#include "base/bits.h"
#include "env/scoring/legal_analysis.h"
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

WallOuts CountOuts(const Table& table, Prospects& prospects,
                   const TileBag& tiles, const Melds& melds,
                   const Outlook& outlook) {
  const TileBag wall = FaceDownTiles(table);
  const KindSet wanted = outlook.win.wanted;
  const KindSet pairs = tiles.AtLeast(2) & ~tiles.AtLeast(3);
  const KindSet singles = tiles.kinds() & ~tiles.AtLeast(2);
  WallOuts outs = {};
  outs.accepts = wall.CountIn(wanted);
  outs.seven_pairs_accepts = wall.CountIn(outlook.seven_pairs.wanted);
  outs.in_longest_suit = OutsInLongestSuit(tiles, wall);
  outs.pair_outs = wall.CountIn(pairs);
  outs.kong_outs = wall.CountIn(tiles.AtLeast(3) | melds.pungs());
  outs.twin_outs = wall.CountIn(RunPartners(tiles.AtLeast(2)) & singles);
  outs.waits = outlook.win.missing == 1 ? outs.accepts : 0;

  const Room& room = table.room();
  for (int steps = 1; steps < room.players(); ++steps) {
    const Prospect& rival =
        prospects.Of(table, room.SeatAfter(table.seat_to_act(), steps));
    outs.accepts_thrown += wall.CountIn(wanted & ~rival.outlook.win.wanted);
    outs.spare_accepts += CountKinds(wanted & SpareKinds(rival));
    outs.spare_pair_outs += CountKinds(pairs & SpareKinds(rival));
  }
  return outs;
}

}  // namespace

WallOuts WallOutsAfter(const Table& table, Prospects& prospects,
                       Action action) {
  const SeatView view = table.view();
  if (action == Action::Win() || view.in_sea() || view.table().InOpening()) {
    return {};
  }
  TileBag tiles = view.tiles();
  Melds melds = view.melds();
  const bool discards = action.kind() == ActionKind::kDiscard;
  if (!discards && action != Action::Pass()) {
    ApplyCall(action, view.table().offer.tile, 0, tiles, melds);
  }
  LegalAnalysis analysis(view.room(), view.Holding(tiles, melds));
  if (tiles.size() % 3 == 1) {
    return CountOuts(table, prospects, tiles, melds, analysis.Now());
  }
  const Tile discard =
      discards ? action.tile() : BestDiscard(view, tiles, analysis);
  return CountOuts(table, prospects, tiles.Without(discard), melds,
                   analysis.AfterDiscard(discard));
}

}  // namespace zimo
