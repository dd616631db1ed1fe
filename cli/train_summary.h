// What `train` and `imitate` print at the end.

#ifndef ZIMO_CLI_TRAIN_SUMMARY_H_
#define ZIMO_CLI_TRAIN_SUMMARY_H_

#include <string>

#include "base/json_fwd.h"
#include "eval/play_stats.h"
#include "training/run/run.h"

namespace zimo {

std::string StrengthText(const PlayStats& stats);

std::string RunSummary(const RunResult& result);
Json RunResultToJson(const RunResult& result);

}  // namespace zimo

#endif  // ZIMO_CLI_TRAIN_SUMMARY_H_
