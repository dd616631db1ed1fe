// DescribeHand for all of a seat's discards at once, with the same results.

#ifndef ZIMO_ENV_OBSERVATION_FEATURES_DISCARD_FEATURES_H_
#define ZIMO_ENV_OBSERVATION_FEATURES_DISCARD_FEATURES_H_

#include "env/hand/discard_lanes.h"
#include "env/observation/features/slot_lanes.h"
#include "env/observation/planes.h"
#include "env/view/seat_view.h"

namespace zimo {

// Sets `hand` in the first slots of the zeroed `out`, one for each legal
// discard. `unseen` counts setting.unseen.
void DescribeDiscards(const HandSetting& setting, const KindBytes& unseen,
                      const SeatView& view, Choices out);

// The fields that only zui rooms have.
void DescribeZuiAfterDiscards(const HandSetting& setting,
                              const KindBytes& unseen,
                              const DiscardLanes& discards, HandLanes& out);

}  // namespace zimo

#endif  // ZIMO_ENV_OBSERVATION_FEATURES_DISCARD_FEATURES_H_
