// The checkpoint that a run begins with, or goes on from.

#ifndef ZIMO_TRAINING_FIRST_CHECKPOINT_H_
#define ZIMO_TRAINING_FIRST_CHECKPOINT_H_

#include "base/status.h"
#include "proto/checkpoint.pb.h"
#include "proto/training.pb.h"

namespace zimo {

// For a config that has been resolved.
StatusOr<proto::Checkpoint> FirstCheckpoint(const proto::TrainConfig& config);

// A stored checkpoint with `changes` laid over its config, and its stages
// fitted to those. `chosen` is as for ResolveConfig.
StatusOr<proto::Checkpoint> ResumedCheckpoint(proto::Checkpoint stored,
                                              const proto::TrainConfig& changes,
                                              const proto::TrainConfig& chosen);

}  // namespace zimo

#endif  // ZIMO_TRAINING_FIRST_CHECKPOINT_H_
