#include "env/hand/discard_lanes.h"

#include <algorithm>
#include <array>

#include "base/bits.h"
#include "base/wide_code.h"
#include "env/hand/rare_shapes.h"
#include "env/hand/shapes.h"

namespace zimo {
namespace {

ByteVector InOrder(KindSet kinds) {
  std::array<Tile, kVectorLanes> tiles;
  tiles.fill(kNoTile);
  int lane = 0;
  for (const Tile tile : SetBits(kinds)) tiles[lane++] = tile;
  return LoadBytes(&tiles);
}

}  // namespace

DiscardLanes::DiscardLanes(const Hand& hand, KindSet kinds)
    : DiscardLanes(hand, kinds, TileLanes(InOrder(kinds))) {}

OutlookLanes DiscardLanes::Outlooks(const Room& room,
                                    SetsDistance& sets) const {
  return RunWidest([&] {
    const Rules& rules = room.rules();
    const bool pure_matters = rules.scoring != Scoring::kLadder;
    SetsDistance::Distances each_sets;
    SetsDistance::Distances each_pure;
    sets.AfterEachDiscard(kinds_, each_sets,
                          pure_matters ? &each_pure : nullptr);
    const DistanceLanes to_sets = WithWilds(DistanceLanes::Of(each_sets));
    const KindSet usable = rules.tiles & ~hand_.void_kinds;
    const DistanceLanes seven_pairs =
        rules.seven_pairs && hand_.sets_needed == kSetsInHand
            ? WithWilds(ToPairs(usable, kPairsInHand, rules.min_suit_tiles))
            : DistanceLanes{};
    const DistanceLanes all_pungs =
        hand_.has_chow ? DistanceLanes{} : WithWilds(ToTriplets(usable, 1));
    DistanceLanes win = Nearer(to_sets, seven_pairs);
    if (room.has_rare_shapes()) {
      win = Nearer(win, EachOf([&](Tile tile) {
                     return RareShapeDistance(room, hand_.Without(tile));
                   }));
    }
    return OutlookLanes{
        win, to_sets, seven_pairs, NoNearerThan(to_sets, all_pungs),
        pure_matters
            ? NoNearerThan(to_sets, WithWilds(DistanceLanes::Of(each_pure)))
            : DistanceLanes{}};
  });
}

}  // namespace zimo
