// Spends a run's budget: updates, with checkpoints and probes between them.
// Every process of the group runs it, and all make the same decisions, by the
// first one's clock.

#ifndef ZIMO_TRAINING_RUN_TRAINING_LOOP_H_
#define ZIMO_TRAINING_RUN_TRAINING_LOOP_H_

#include "base/status.h"
#include "training/process_group.h"
#include "training/run/run.h"
#include "training/run/run_keeper.h"
#include "training/trainer.h"

namespace zimo {

// Gives the run's seconds. Being told to stop is an error, after a checkpoint.
// `keeper` is null in every process but the first.
StatusOr<double> SpendBudget(const RunRequest& request, ProcessGroup& group,
                             Trainer& trainer, RunKeeper* keeper);

}  // namespace zimo

#endif  // ZIMO_TRAINING_RUN_TRAINING_LOOP_H_
