// A parcel, and its arrays once they are on the device.

#ifndef ZIMO_TRAINING_TORCH_PARCEL_H_
#define ZIMO_TRAINING_TORCH_PARCEL_H_

#include <cstdint>
#include <span>

#include "ATen/ATen.h"
#include "training/torch/interface.h"
#include "training/torch/tensors.h"

namespace zimo {

// LibTorch reuses pinned memory, but not before a transfer from it has ended.
// So a parcel may be dropped as soon as it is sent.
class TorchParcel final : public Parcel {
 public:
  TorchParcel(std::int64_t bytes, at::Device device)
      : tensor_(at::empty(
            {bytes}, at::dtype(at::kByte).pinned_memory(!device.is_cpu()))) {}

  std::span<std::uint8_t> bytes() const override {
    return {tensor_.data_ptr<std::uint8_t>(), tensor_.nbytes()};
  }
  const at::Tensor& tensor() const { return tensor_; }

 private:
  const at::Tensor tensor_;
};

// Turns the host's arrays into tensors on a device.
class Delivery {
 public:
  // Takes any array by itself, as ViewAsTensor does.
  explicit Delivery(at::Device device) : device_(device) {}
  // Sends the parcel at once, and takes only arrays that lie in it.
  Delivery(const Parcel& parcel, at::Device device)
      : device_(device),
        first_byte_(parcel.bytes().data()),
        sent_(static_cast<const TorchParcel&>(parcel).tensor().to(
            device, /*non_blocking=*/true)) {}

  template <typename Element>
  at::Tensor Of(std::span<const Element> array) const {
    if (!sent_.defined() || array.empty()) return ViewAsTensor(array, device_);
    const auto* first = reinterpret_cast<const std::uint8_t*>(array.data());
    return sent_
        .narrow(0, first - first_byte_, std::ssize(std::as_bytes(array)))
        .view(c10::CppTypeToScalarType<Element>::value);
  }

 private:
  const at::Device device_;
  const std::uint8_t* first_byte_ = nullptr;
  const at::Tensor sent_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_TORCH_PARCEL_H_
