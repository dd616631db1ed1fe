// A whole training run: starting or resuming it, keeping to its budget,
// checkpointing, logging, and the closing match.

#ifndef ZIMO_TRAINING_RUN_RUN_H_
#define ZIMO_TRAINING_RUN_RUN_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "base/status.h"
#include "eval/play_stats.h"
#include "proto/training.pb.h"
#include "training/process_group.h"

namespace zimo {

struct RunProgress {
  double fraction = 0;
  std::int64_t steps = 0;
  double steps_per_second = 0;
  double seconds_left = 0;
  std::optional<PlayStats> strength;  // Against `greedy`, in the last probe.
  std::optional<double> agreement;    // With held-out logs.
};

struct RunRequest {
  // Laid over the defaults or, when resuming, over the run's own config.
  proto::TrainConfig changes;
  std::string folder;  // Empty for a new one.
  bool resume = false;
  bool needs_logs = false;  // It is `imitate`.

  std::function<bool()> stop_requested = [] { return false; };
  // These two are called only in the group's first process.
  std::function<void(const std::string&)> say = [](const std::string&) {};
  std::function<void(const RunProgress&)> show = [](const RunProgress&) {};
};

struct RunResult {
  std::string rules;
  std::string folder;
  std::string bot;
  std::int64_t steps = 0;
  double seconds = 0;
  // Of each process's own copy of the bot, by rank. They should all be equal.
  std::vector<std::string> bot_checksums;
  PlayStats strength;  // Only in the group's first process.
  Json likeness;       // There too, and only for a run on logs.
};

// A run that is told to stop writes a checkpoint, and fails saying so.
StatusOr<RunResult> RunTraining(const RunRequest& request, ProcessGroup& group);

}  // namespace zimo

#endif  // ZIMO_TRAINING_RUN_RUN_H_
