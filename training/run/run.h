// A whole training run: starting or resuming it, keeping to its budget,
// checkpointing, logging, and the closing matches.

#ifndef ZIMO_TRAINING_RUN_RUN_H_
#define ZIMO_TRAINING_RUN_RUN_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"
#include "base/status.h"
#include "eval/play_stats.h"
#include "eval/running_mean.h"
#include "proto/training.pb.h"
#include "training/process_group.h"

namespace zimo {

struct RunProgress {
  double fraction = 0;
  std::string_view stage;
  double steps_per_second = 0;
  double seconds_left = 0;
  double probed_at = 0;               // The fraction at the last probe.
  std::optional<PlayStats> strength;  // Against `greedy`, in the last probe.
  std::optional<double> agreement;    // With held-out logs.
};

struct RunRequest {
  // Laid over the defaults or, when resuming, over the run's own config.
  proto::TrainConfig changes;
  // Those of them that the user chose one by one, which must have an effect.
  proto::TrainConfig chosen;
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
  std::string last_policy;  // A path, for a run that has a start.
  std::int64_t steps = 0;
  double seconds = 0;
  // Of each process's copy of the last policy, by rank. They should all be
  // equal.
  std::vector<std::string> bot_checksums;
  // The last policy's points against the bot that the run started from.
  std::optional<RunningMean> gain_on_start;
  bool kept_start = false;  // The bot is the start, as that was the better.
  PlayStats strength;       // The bot's, against `greedy`.
  // With the bot in every seat; only in the group's first process.
  double drawn_among_copies = 0;
  Json likeness;  // Only for a run on logs, in the group's first process.
};

// `kept` and `against_start`, or no field if the start was not played.
Json VerdictToJson(const RunResult& result);

// A run that is told to stop writes a checkpoint, and fails saying so.
StatusOr<RunResult> RunTraining(const RunRequest& request, ProcessGroup& group);

}  // namespace zimo

#endif  // ZIMO_TRAINING_RUN_RUN_H_
