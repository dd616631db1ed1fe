#include "training/device/device_check.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "training/cpu/cpu_learner.h"
#include "training/device/device_learner.h"
#include "training/device/device_shard.h"
#include "training/first_checkpoint.h"

namespace zimo {
namespace {

// Early in a run, where a teacher still teaches.
constexpr double kProgress = 0.2;

struct Update {
  Losses losses;
  proto::LearnerState state;
};

StatusOr<Update> UpdateOnce(proto::Checkpoint start, const std::string& device,
                            Trainer::LearnerMaker make_learner) {
  start.mutable_config()->set_device(device);
  ProcessGroup alone;
  ZIMO_ASSIGN_OR_RETURN(const auto trainer,
                        Trainer::Create(std::move(start), alone, make_learner));
  ZIMO_ASSIGN_OR_RETURN(const UpdateReport report, trainer->Update(kProgress));
  ZIMO_ASSIGN_OR_RETURN(const proto::Checkpoint end, trainer->Save());
  return Update{report.losses, end.learner()};
}

// The momentum is compared, since it is a sum of every minibatch's gradient.
double Difference(const proto::NetworkState& expected,
                  const proto::NetworkState& got) {
  double error = 0;
  double size = 0;
  for (int i = 0; i < expected.gradient_mean_size(); ++i) {
    error += std::pow(got.gradient_mean(i) - expected.gradient_mean(i), 2);
    size += std::pow(expected.gradient_mean(i), 2);
  }
  return error == 0 ? 0 : std::sqrt(error / size);
}

}  // namespace

StatusOr<LearnerComparison> CompareLearners(const TrainConfig& config,
                                            const std::string& device,
                                            const std::string& precision) {
  ZIMO_ASSIGN_OR_RETURN(proto::Checkpoint start, FirstCheckpoint(config));
  // Each actor has its own random stream, so both learners need as many.
  const int threads =
      std::min(ThreadsOf(config), kMaxThreads / DeviceShard::kHalves);
  start.mutable_config()->set_threads(threads * DeviceShard::kHalves);
  ZIMO_ASSIGN_OR_RETURN(const Update cpu,
                        UpdateOnce(start, "cpu", MakeCpuLearner));
  start.mutable_config()->set_threads(threads);
  start.mutable_config()->set_precision(precision);
  ZIMO_ASSIGN_OR_RETURN(const Update other,
                        UpdateOnce(start, device, MakeDeviceLearner));
  return LearnerComparison{
      cpu.losses, other.losses,
      std::max(Difference(cpu.state.policy(), other.state.policy()),
               Difference(cpu.state.critic(), other.state.critic()))};
}

StatusOr<double> TrainingRate(const TrainConfig& config,
                              Trainer::LearnerMaker make_learner,
                              double seconds) {
  ZIMO_ASSIGN_OR_RETURN(proto::Checkpoint first, FirstCheckpoint(config));
  ProcessGroup alone;
  ZIMO_ASSIGN_OR_RETURN(const auto trainer,
                        Trainer::Create(std::move(first), alone, make_learner));
  ZIMO_RETURN_IF_ERROR(trainer->Update(kProgress).status());
  const std::int64_t steps_before = trainer->steps();
  const Clock::time_point start = Clock::now();
  double spent = 0;
  while (spent <= seconds) {
    ZIMO_RETURN_IF_ERROR(trainer->Update(kProgress).status());
    spent = Seconds(Clock::now() - start).count();
  }
  return static_cast<double>(trainer->steps() - steps_before) / spent;
}

}  // namespace zimo
