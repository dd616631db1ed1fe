// Checkpoints of format 1, whose networks were bare lists of the `choices`
// network's weights.

#ifndef ZIMO_AGENTS_CHECKPOINT_FORMAT_1_H_
#define ZIMO_AGENTS_CHECKPOINT_FORMAT_1_H_

#include "base/status.h"

namespace zimo {

namespace proto {
class Checkpoint;
}  // namespace proto

// Rewrites one in the present format.
Status MigrateFormat1(proto::Checkpoint& checkpoint);

}  // namespace zimo

#endif  // ZIMO_AGENTS_CHECKPOINT_FORMAT_1_H_
