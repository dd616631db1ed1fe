// The duties of a run's first process alone: its files, its logs and its
// progress line.

#ifndef ZIMO_TRAINING_RUN_RUN_KEEPER_H_
#define ZIMO_TRAINING_RUN_RUN_KEEPER_H_

#include <cstdint>

#include "base/status.h"
#include "proto/checkpoint.pb.h"
#include "training/run/metrics_log.h"
#include "training/run/run.h"
#include "training/run/run_folder.h"
#include "training/trainer.h"

namespace zimo {

class RunKeeper {
 public:
  // The request must outlive it.
  RunKeeper(const RunRequest& request, RunFolder folder, MetricsLog log,
            const proto::Checkpoint& start);

  const RunFolder& folder() const { return folder_; }

  // `fraction` is the share of the run's budget that is spent.
  Status AfterUpdate(const Trainer& trainer, const UpdateReport& report,
                     double seconds, double fraction);
  Status AfterProbe(const Trainer& trainer, const BotFile& bot,
                    const PlayStats& strength, double seconds, double fraction);
  // For time that more threads would have shortened.
  void CountAsParallel(double seconds) { parallel_seconds_ += seconds; }
  // Logs the result, and gives a run on logs its likeness.
  Status Close(const Trainer& trainer, const BotFile& last, RunResult& result);

 private:
  const RunRequest& request_;
  RunFolder folder_;
  MetricsLog log_;
  const double started_at_;
  double parallel_seconds_ = 0;  // Since then.
  double logged_at_;
  std::int64_t logged_steps_;
  RunProgress shown_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_RUN_RUN_KEEPER_H_
