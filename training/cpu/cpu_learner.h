// Training on a CPU. Each thread plays its own tables through a whole rollout,
// and works out the gradient of its own decisions, so its data stays in its own
// cache. Threads meet only to add up gradients and to share the optimizer.

#ifndef ZIMO_TRAINING_CPU_CPU_LEARNER_H_
#define ZIMO_TRAINING_CPU_CPU_LEARNER_H_

#include <memory>

#include "training/learner.h"

namespace zimo {

StatusOr<std::unique_ptr<Learner>> MakeCpuLearner(const LearnerSetup& setup);

}  // namespace zimo

#endif  // ZIMO_TRAINING_CPU_CPU_LEARNER_H_
