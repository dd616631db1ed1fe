#include "env/hand/completion.h"

#include "env/hand/rare_shapes.h"
#include "env/hand/sets_distance.h"
#include "env/hand/shapes.h"

namespace zimo {

bool IsComplete(const Room& room, const Hand& hand) {
  return FormsSets(room, hand) ||
         SevenPairsDistance(room.rules(), hand).missing == 0 ||
         (room.has_rare_shapes() &&
          RareShapeDistance(room, hand, 0).missing == 0);
}

bool IsComplete(const Room& room, const TileBag& concealed, const Melds& melds,
                KindSet wild_kinds, Tile offer) {
  Hand hand(concealed, melds, wild_kinds);
  if (offer != kNoTile) hand.naturals.Add(offer);
  return IsComplete(room, hand);
}

}  // namespace zimo
