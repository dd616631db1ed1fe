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

}  // namespace zimo
