// Between plain arrays and LibTorch's tensors.

#ifndef ZIMO_TRAINING_TORCH_TENSORS_H_
#define ZIMO_TRAINING_TORCH_TENSORS_H_

#include <cstring>
#include <ranges>
#include <vector>

#include "ATen/ATen.h"

namespace zimo {

// On the CPU it shares the array's memory, which must then outlive it. A GPU
// gets one transfer from pinned memory.
template <std::ranges::contiguous_range Array>
at::Tensor ViewAsTensor(const Array& array, at::Device device) {
  using Element = std::ranges::range_value_t<Array>;
  const auto type = at::dtype<Element>();
  if (array.empty()) return at::empty({0}, type.device(device));
  at::Tensor shared = at::from_blob(const_cast<Element*>(std::data(array)),
                                    {std::ssize(array)}, type);
  if (device.is_cpu()) return shared;
  return shared.pin_memory().to(device, /*non_blocking=*/true);
}

template <std::ranges::contiguous_range Array>
at::Tensor CopyAsTensor(const Array& array, at::Device device) {
  return ViewAsTensor(array, device).clone();
}

// `out` has room for the tensor's bytes.
inline void CopyOut(const at::Tensor& tensor, void* out) {
  const at::Tensor dense = tensor.detach().cpu().contiguous();
  if (dense.numel() > 0) {
    std::memcpy(out, dense.const_data_ptr(), dense.nbytes());
  }
}

inline std::vector<float> WaitFor(const at::Tensor& tensor) {
  std::vector<float> floats(tensor.numel());
  CopyOut(tensor, floats.data());
  return floats;
}

}  // namespace zimo

#endif  // ZIMO_TRAINING_TORCH_TENSORS_H_
