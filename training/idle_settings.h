// The settings that have no effect on a run, given its other settings. A user
// who chose one has misunderstood something, and a config that recorded one
// would mislead its reader.

#ifndef ZIMO_TRAINING_IDLE_SETTINGS_H_
#define ZIMO_TRAINING_IDLE_SETTINGS_H_

#include "base/status.h"
#include "proto/training.pb.h"

namespace zimo {

// Clears them from `config`, which has every setting. It is an error, with the
// reason, if `chosen` has one.
Status RemoveIdleSettings(const proto::TrainConfig& chosen,
                          proto::TrainConfig& config);

// Refuses a weight for a head that has none in `in_use`.
Status CheckHeadWeights(const proto::HeadsConfig& wanted,
                        const proto::HeadsConfig& in_use);

}  // namespace zimo

#endif  // ZIMO_TRAINING_IDLE_SETTINGS_H_
