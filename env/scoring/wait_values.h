// What a ready hand would be worth, estimated within a bounded effort.

#ifndef ZIMO_ENV_SCORING_WAIT_VALUES_H_
#define ZIMO_ENV_SCORING_WAIT_VALUES_H_

#include "env/room.h"
#include "env/scoring/win.h"
#include "env/tile_bag.h"

namespace zimo {

struct WaitValues {
  int outs = 0;   // Unseen winning tiles.
  int total = 0;  // Their values, summed.
  int least = 0;
  int most = 0;
};

// `win` is the hand and the way of winning; its tile is ignored.
WaitValues EstimateWaits(const Room& room, Win win, KindSet waits,
                         const TileBag& unseen);

}  // namespace zimo

#endif  // ZIMO_ENV_SCORING_WAIT_VALUES_H_
