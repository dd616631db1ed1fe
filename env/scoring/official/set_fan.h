// The fan that a hand's sets make with each other.
//
// The rule book limits how often a set may be counted. Sets that have made one
// fan together make no other, and a further set joins them only once. So four
// chows make at most three fan of two chows each, or one of three and one of
// two.

#ifndef ZIMO_ENV_SCORING_OFFICIAL_SET_FAN_H_
#define ZIMO_ENV_SCORING_OFFICIAL_SET_FAN_H_

#include "env/scoring/official/fan_tally.h"
#include "env/tile.h"
#include "env/tile_bag.h"

namespace zimo {

// A chow goes by its lowest tile.
void AddChowFan(const TileBag& runs, Tile pair, FanTally& tally);
// Kongs are pungs here. It leaves out what a pung scores by itself.
void AddPungFan(KindSet kinds, Tile pair, FanTally& tally);

}  // namespace zimo

#endif  // ZIMO_ENV_SCORING_OFFICIAL_SET_FAN_H_
