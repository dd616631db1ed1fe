#include <memory>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "base/json.h"
#include "cli/check_device_flags.h"
#include "cli/output.h"
#include "cli/train_command.h"
#include "training/cpu/cpu_learner.h"
#include "training/device/device_check.h"
#include "training/device/device_learner.h"
#include "training/load_torch.h"

namespace zimo {
namespace {

struct Trial {
  const char* network;
  // So few decisions that rounding is unlikely to change a sampled action,
  // after which the two learners would play different hands.
  const char* for_gradients;
};

constexpr Trial kTrials[] = {
    {"choices", "tables: 16 rollout_steps: 32 ppo { minibatch: 256 }"},
    // A GPU rounds convolutions coarsely, so here a teacher chooses.
    {"resnet",
     "tables: 16 rollout_steps: 32 ppo { minibatch: 256 } "
     "teacher { agent: 'greedy' }"}};

StatusOr<TrainConfig> ConfigOf(const char* network, const char* changes,
                               const std::string& device) {
  TrainConfig config = DefaultConfig();
  ZIMO_ASSIGN_OR_RETURN(TrainConfig parsed, ParseConfig(changes));
  parsed.mutable_network()->set_architecture(network);
  parsed.set_device(device);
  Overlay(parsed, config);
  return ResolveConfig(config);
}

class CheckDeviceCommand : public Command {
 public:
  void Declare(Flags& flags) override { flags_.Declare(flags); }
  FileUse Files() const override { return CheckDeviceFlags::Files(); }

  Status Run(const Flags& /*flags*/) override {
    absl::AsciiStrToLower(&flags_.device);
    ZIMO_RETURN_IF_ERROR(CheckDevice(flags_.device));
    ZIMO_ASSIGN_OR_RETURN(const Torch* torch, LoadTorch());
    Json answer = {{"pytorch", torch->version()}, {"device", flags_.device}};
    ZIMO_RETURN_IF_ERROR(
        Say(Cat("PyTorch ", torch->version(), " on ", flags_.device,
                ", against the CPU's learner")));
    bool agree = true;
    for (const Trial& trial : kTrials) {
      ZIMO_ASSIGN_OR_RETURN(const Json result, Try(trial));
      agree &= result["agrees"].get<bool>();
      answer["networks"].push_back(result);
    }
    if (flags_.json) ZIMO_RETURN_IF_ERROR(PrintLine(PrintJson(answer)));
    if (agree) return Ok();
    return Failure("the gradients on ", flags_.device, " are not the CPU's");
  }

 private:
  Status Say(const std::string& line) const {
    if (flags_.json) return Ok();
    ZIMO_RETURN_IF_ERROR(PrintLine(line));
    return FlushOutput();
  }

  StatusOr<double> UsualRate(const Trial& trial, const std::string& device,
                             Trainer::LearnerMaker make_learner) const {
    ZIMO_ASSIGN_OR_RETURN(const TrainConfig usual,
                          ConfigOf(trial.network, "", device));
    return TrainingRate(usual, make_learner, flags_.seconds);
  }

  StatusOr<Json> Try(const Trial& trial) const {
    ZIMO_ASSIGN_OR_RETURN(const TrainConfig small,
                          ConfigOf(trial.network, trial.for_gradients, "cpu"));
    ZIMO_ASSIGN_OR_RETURN(const LearnerComparison compared,
                          CompareLearners(small, flags_.device));
    ZIMO_ASSIGN_OR_RETURN(const double on_cpu,
                          UsualRate(trial, "cpu", MakeCpuLearner));
    ZIMO_ASSIGN_OR_RETURN(const double on_device,
                          UsualRate(trial, flags_.device, MakeDeviceLearner));
    const bool agrees = compared.gradient_difference < kMostGradientDifference;
    ZIMO_RETURN_IF_ERROR(Say(absl::StrFormat(
        "  %-8s gradients %s (%.1e apart); %.0f decisions a second, and %.0f "
        "by the CPU's learner",
        trial.network, agrees ? "agree" : "DIFFER",
        compared.gradient_difference, on_device, on_cpu)));
    return Json{{"network", trial.network},
                {"agrees", agrees},
                {"gradient_difference", compared.gradient_difference},
                {"device_steps_per_second", on_device},
                {"cpu_steps_per_second", on_cpu}};
  }

  CheckDeviceFlags flags_;
};

}  // namespace

std::unique_ptr<Command> MakeCheckDeviceCommand() {
  return std::make_unique<CheckDeviceCommand>();
}

}  // namespace zimo
