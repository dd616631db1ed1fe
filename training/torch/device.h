// LibTorch's half of device/device_learner.h.

#ifndef ZIMO_TRAINING_TORCH_DEVICE_H_
#define ZIMO_TRAINING_TORCH_DEVICE_H_

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "ATen/Context.h"
#include "training/torch/device_module.h"
#include "training/torch/device_training.h"
#include "training/torch/guarded.h"
#include "training/torch/interface.h"

namespace zimo {

class TorchDevice final : public Device {
 public:
  TorchDevice(at::Device device, Precision precision)
      : device_(device), bf16_(precision == Precision::kBf16) {
    if (!device.is_cuda()) return;
    // Left alone, LibTorch would use TF32 in convolutions and not in the rest.
    const bool tf32 = precision != Precision::kFloat32;
    at::globalContext().setAllowTF32CuBLAS(tf32);
    at::globalContext().setAllowTF32CuDNN(tf32);
  }

  StatusOr<std::unique_ptr<Parcel>> NewParcel(
      std::int64_t bytes) const override {
    return GuardedOn(device_, [&]() -> StatusOr<std::unique_ptr<Parcel>> {
      return std::make_unique<TorchParcel>(bytes, device_);
    });
  }

  StatusOr<std::unique_ptr<DeviceModule>> Load(
      const ModulePlan& plan) const override {
    return GuardedOn(device_, [&]() -> StatusOr<std::unique_ptr<DeviceModule>> {
      return std::make_unique<TorchDeviceModule>(plan, device_,
                                                 TorchDeviceModule::Options());
    });
  }

  StatusOr<std::unique_ptr<DeviceTraining>> StartTraining(
      const DeviceTraining::Start& policy, const DeviceTraining::Start& critic,
      const DeviceTraining::Settings& settings,
      ProcessGroup& group) const override {
    return GuardedOn(device_,
                     [&]() -> StatusOr<std::unique_ptr<DeviceTraining>> {
                       return std::make_unique<TorchDeviceTraining>(
                           policy, critic, settings, device_, bf16_, group);
                     });
  }

  StatusOr<std::vector<float>> WaitForOutputs(
      const Parcel& parcel, std::span<const Request> requests) const override {
    return GuardedOn(device_, [&]() -> StatusOr<std::vector<float>> {
      const at::NoGradGuard no_gradients;
      const Delivery delivery(parcel, device_);
      std::vector<at::Tensor> outputs;
      for (const Request& request : requests) {
        auto& module = static_cast<TorchDeviceModule&>(*request.module);
        const TensorBatch batch = module.Receive(request.batch, delivery);
        if (request.needs_outputs) outputs.push_back(module.Forward(batch));
      }
      if (outputs.empty()) return std::vector<float>();
      return WaitFor(outputs.size() == 1 ? outputs[0] : at::cat(outputs));
    });
  }

 private:
  const at::Device device_;
  const bool bf16_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_TORCH_DEVICE_H_
