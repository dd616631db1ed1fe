// What to do about a run that has stopped early.

#ifndef ZIMO_TRAINING_RUN_ADVICE_H_
#define ZIMO_TRAINING_RUN_ADVICE_H_

#include <string>

#include "base/status.h"
#include "proto/training.pb.h"

namespace zimo {

// A failure that says why the run in `folder` stopped, and how to go on.
Status WithAdvice(const std::string& why, const proto::TrainConfig& config,
                  const std::string& folder);

}  // namespace zimo

#endif  // ZIMO_TRAINING_RUN_ADVICE_H_
