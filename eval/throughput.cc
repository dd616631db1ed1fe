#include "eval/throughput.h"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <numeric>
#include <span>
#include <vector>

#include "base/checksum.h"
#include "eval/allocation_count.h"

namespace zimo {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::int64_t kBatchesChecked = 256;
// A longer run starts the recording again.
constexpr std::int64_t kStepsRecorded = 1 << 19;
constexpr std::int64_t kFewestBatchesRecorded = 128;
// Reading the clock costs about as much as a step.
constexpr int kStepsBetweenClockChecks = 4096;

class Driver {
 public:
  Driver(VectorEnv& env, std::uint64_t seed, bool random_play)
      : env_(env),
        seed_(seed),
        storage_(env, {.critic = false, .random_actions = random_play}),
        buffers_(storage_.buffers()) {}

  const StepBuffers& buffers() const { return buffers_; }

  // With 0 for `steps`, the run's length is not known.
  Status Record(const Agent& agent, std::int64_t steps) {
    std::int64_t batches =
        std::max(kStepsRecorded / env_.size(), kFewestBatchesRecorded);
    if (steps > 0) batches = std::min(batches, steps / env_.size() + 1);
    Random random(seed_);
    for (std::int64_t batch = 0; batch < batches; ++batch) {
      for (int index = 0; index < env_.size(); ++index) {
        recording_.push_back(
            agent.Decide(env_.table(index).view(), random).id());
      }
      ZIMO_RETURN_IF_ERROR(agent.status());
      ZIMO_RETURN_IF_ERROR(
          env_.Step(std::span(recording_).last(env_.size()), {}));
    }
    return Ok();
  }

  Status Restart() {
    played_ = 0;
    env_.Reset(seed_);
    return env_.Observe(buffers_);
  }

  std::span<const std::int32_t> NextActions() const {
    if (recording_.empty()) return buffers_.random_actions;
    return std::span(recording_).subspan(played_, env_.size());
  }

  Status Step() {
    ZIMO_RETURN_IF_ERROR(env_.Step(NextActions(), buffers_));
    played_ += env_.size();
    if (played_ == recording_.size()) {
      played_ = 0;
      env_.Reset(seed_);
    }
    return Ok();
  }

 private:
  VectorEnv& env_;
  std::uint64_t seed_;
  StepStorage storage_;
  StepBuffers buffers_;
  std::vector<std::int32_t> recording_;
  std::size_t played_ = 0;
};

StatusOr<std::string> ChecksumOf(Driver& driver, std::int64_t batches) {
  ZIMO_RETURN_IF_ERROR(driver.Restart());
  const StepBuffers& out = driver.buffers();
  Checksum checksum;
  for (std::int64_t batch = 0; batch < batches; ++batch) {
    checksum.Add(driver.NextActions());
    ZIMO_RETURN_IF_ERROR(driver.Step());
    checksum.Add(out.masks).Add(out.observations).Add(out.seats);
    checksum.Add(out.rewards).Add(out.dones);
  }
  return checksum.Hex();
}

}  // namespace

StatusOr<Throughput> MeasureThroughput(const ThroughputOptions& options) {
  ZIMO_ASSIGN_OR_RETURN(const auto env, VectorEnv::Create(options.env));
  Driver driver(*env, options.env.seed, options.agent == nullptr);
  if (options.agent != nullptr) {
    ZIMO_RETURN_IF_ERROR(driver.Record(*options.agent, options.steps));
  }
  ZIMO_RETURN_IF_ERROR(driver.Restart());

  const bool timed = options.steps == 0;
  const std::span<const std::uint8_t> dones = driver.buffers().dones;
  Throughput result;
  const std::int64_t allocations_before = AllocationCount();
  const Clock::time_point start = Clock::now();
  do {
    const std::int64_t check_at =
        timed ? result.steps + kStepsBetweenClockChecks : options.steps;
    for (; result.steps < check_at; result.steps += env->size()) {
      ZIMO_RETURN_IF_ERROR(driver.Step());
      result.hands += std::accumulate(dones.begin(), dones.end(), 0);
    }
    result.seconds =
        std::chrono::duration<double>(Clock::now() - start).count();
  } while (timed && result.seconds < options.seconds);
  result.allocations = AllocationCount() - allocations_before;

  const std::int64_t batches = result.steps / env->size();
  ZIMO_ASSIGN_OR_RETURN(
      result.checksum,
      ChecksumOf(driver, timed ? std::min(batches, kBatchesChecked) : batches));
  return result;
}

}  // namespace zimo
