// Describes the hands that some discards leave, one in each lane, as `routes`
// has them.

#ifndef ZIMO_ENV_OBSERVATION_ROUTES_ROUTE_LANES_H_
#define ZIMO_ENV_OBSERVATION_ROUTES_ROUTE_LANES_H_

#include "env/look_ahead/look_ahead.h"
#include "env/observation/features/hand_features.h"
#include "env/observation/features/slot_lanes.h"
#include "env/observation/routes.h"

namespace zimo {

using ExtraLanes = RouteExtrasOf<ByteVector>;

// What stays the same for all the hands that one seat could choose between.
struct RouteSetting {
  const HandSetting& hands;
  const KindBytes& unseen;
  const KindWeights outs;
};

// Fills the first slots of a zeroed `out`, one for each of `discards`.
// Gives each one's distance to a legal win.
DistanceLanes DescribeEachDiscard(const RouteSetting& setting,
                                  const Win& holding, KindSet discards,
                                  Choices out);

// Fills one zeroed slot. With `discards`, the hand is described after the best
// of them, and each tier after its own best.
void DescribeOneHand(const RouteSetting& setting, const Win& holding,
                     KindSet discards, RouteChoice& out);

}  // namespace zimo

#endif  // ZIMO_ENV_OBSERVATION_ROUTES_ROUTE_LANES_H_
