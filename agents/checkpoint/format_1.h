// Checkpoints of format 1, whose networks were bare lists of the `choices`
// network's weights.

#ifndef ZIMO_AGENTS_CHECKPOINT_FORMAT_1_H_
#define ZIMO_AGENTS_CHECKPOINT_FORMAT_1_H_

#include "base/status.h"

namespace zimo {

namespace proto {
class Checkpoint;
class TrainConfig;
}  // namespace proto

// Rewrites one in the present format.
Status MigrateFormat1(proto::Checkpoint& checkpoint);

// Gives fixed values to the settings that format 1 lacked, and that a
// checkpoint of format 2 may lack.
Status FillLaterSettings(proto::TrainConfig& config);

}  // namespace zimo

#endif  // ZIMO_AGENTS_CHECKPOINT_FORMAT_1_H_
