// Measures steps per second through the vector environment's public API.

#ifndef ZIMO_EVAL_THROUGHPUT_H_
#define ZIMO_EVAL_THROUGHPUT_H_

#include <cstdint>
#include <string>

#include "agents/agent.h"
#include "base/status.h"
#include "env/vector/vector_env.h"

namespace zimo {

struct ThroughputOptions {
  VectorEnvOptions env;
  // Rounded up to whole batches. If 0, the run lasts `seconds` instead.
  std::int64_t steps = 0;
  double seconds = 1;
  // If set, its actions are recorded beforehand and replayed, in place of
  // uniformly random play. Its thinking is not timed.
  const Agent* agent = nullptr;
};

struct Throughput {
  std::int64_t steps = 0;
  std::int64_t hands = 0;
  double seconds = 0;
  std::int64_t allocations = 0;
  // Of every action, mask, observation, seat, reward and done flag, taken in a
  // second, untimed pass. A run bounded by time covers its first 256 batches.
  std::string checksum;
};

StatusOr<Throughput> MeasureThroughput(const ThroughputOptions& options);

}  // namespace zimo

#endif  // ZIMO_EVAL_THROUGHPUT_H_
