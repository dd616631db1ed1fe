// The matches that measure a run's bot. Every process of the group must call
// each function, and plays its share of the walls. So none waits long for
// another, however slow the network is.

#ifndef ZIMO_TRAINING_RUN_MATCHES_H_
#define ZIMO_TRAINING_RUN_MATCHES_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>

#include "agents/bot/bot_file.h"
#include "base/status.h"
#include "eval/play_stats.h"
#include "eval/running_mean.h"
#include "training/process_group.h"
#include "training/trainer.h"

namespace zimo {

struct MatchOptions {
  const Trainer& trainer;  // Its rules are played, on its threads and device.
  std::int64_t deals;
  std::uint64_t seed;
  // An error from this stops the match, in every process.
  std::function<Status()> interrupt = [] { return Ok(); };
};

// With a time limit it plays only the walls that fit, and at least two.
StatusOr<PlayStats> PlayGreedy(
    const BotFile& bot, const MatchOptions& options, ProcessGroup& group,
    std::optional<std::chrono::duration<double>> time_limit = std::nullopt);

// Its points a hand against three copies of `other`, with the luck removed.
StatusOr<RunningMean> PlayBot(const BotFile& bot, const BotFile& other,
                              const MatchOptions& options, ProcessGroup& group);

// The share of hands that nobody wins with the bot in every seat, on a few
// walls that this process plays alone.
StatusOr<double> DrawnShareAmongCopies(const BotFile& file,
                                       const MatchOptions& options);

}  // namespace zimo

#endif  // ZIMO_TRAINING_RUN_MATCHES_H_
