#include "web/wall_layout.h"

#include <algorithm>

namespace zimo {
namespace {

int ReplacementsDrawn(const PublicState& table) {
  int kongs = 0;
  for (const Melds& melds : table.melds) {
    kongs += std::ranges::count_if(melds, &Meld::IsKong);
  }
  return kongs;
}

}  // namespace

WallLayout LayOutWall(const Room& room, const Deal& deal,
                      const PublicState& table) {
  WallLayout layout;
  for (int steps = 0; steps < kMaxPlayers; ++steps) {
    layout.heights[(table.dealer + steps) % kMaxPlayers].resize(
        StacksOnSide(room, steps));
  }
  const int drawable = room.wall_size() - TilesSetAside(room.rules());
  const bool from_back = room.rules().replacements == Replacements::kBack &&
                         !room.rules().private_walls;
  const int back = drawable - (from_back ? ReplacementsDrawn(table) : 0);
  const int front = back - table.tiles_left;
  const bool indicator_stands =
      table.indicator != kNoTile && !table.indicator_taken;
  const int indicator_place = drawable - (2 * table.jing_roll - 1);

  const WallBreak opening =
      deal.wall_dice.made() ? BreakOf(room, deal) : WallBreak{table.dealer, 0};
  WallLayout::Place at = {opening.side, opening.stacks_left_standing};
  for (int place = 0; place < room.wall_size(); ++place) {
    std::vector<int>& side = layout.heights[at.side];
    side[at.stack] += (place >= front && place < back) || place >= drawable;
    if (indicator_stands && place == indicator_place) layout.indicator = at;
    // Drawing goes clockwise, which is against the order of play.
    if (place % 2 == 1 && ++at.stack == std::ssize(side)) {
      at = {(at.side + kMaxPlayers - 1) % kMaxPlayers, 0};
    }
  }
  return layout;
}

}  // namespace zimo
