// This folder's only source file. LibTorch's headers take most of the time to
// compile, and a user who waits for that should wait only once.

#include <memory>
#include <string>
#include <utility>

#include "torch/cuda.h"
#include "torch/version.h"
#include "training/torch/cpu_module.h"
#include "training/torch/device.h"
#include "training/torch/interface.h"
#include "training/torch/process_group.h"

namespace zimo {
namespace {

class Library final : public Torch {
 public:
  std::string version() const override { return TORCH_VERSION; }
  int gpus() const override { return torch::cuda::device_count(); }

  StatusOr<std::unique_ptr<CpuModule>> MakeCpuModule(
      const ModulePlan& plan, int workers) const override {
    return Guarded([&]() -> StatusOr<std::unique_ptr<CpuModule>> {
      at::set_num_threads(1);
      return std::make_unique<TorchCpuModule>(plan, workers);
    });
  }

  StatusOr<std::unique_ptr<Device>> OpenDevice(
      const std::string& name, Precision precision) const override {
    return Guarded([&]() -> StatusOr<std::unique_ptr<Device>> {
      at::set_num_threads(1);
      return std::make_unique<TorchDevice>(at::Device(name), precision);
    });
  }

  StatusOr<std::unique_ptr<ProcessGroup>> JoinGroup(
      const std::string& name, const std::string& device) const override {
    return Guarded([&]() -> StatusOr<std::unique_ptr<ProcessGroup>> {
      return std::make_unique<TorchProcessGroup>(name, at::Device(device));
    });
  }
};

}  // namespace

const Torch* ZimoTorch() {
  static const Library kLibrary;
  return &kLibrary;
}

}  // namespace zimo
