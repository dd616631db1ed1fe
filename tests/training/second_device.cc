// It is LibTorch's PrivateUse1, the device that is kept for outside makers.

#include "tests/training/second_device.h"

#include <array>
#include <cstddef>
#include <cstring>
#include <mutex>
#include <optional>
#include <tuple>
#include <utility>

#include "ATen/ATen.h"
#include "ATen/EmptyTensor.h"
#include "ATen/detail/PrivateUse1HooksInterface.h"
#include "ATen/native/CPUFallback.h"
#include "ATen/ops/_reshape_alias_native.h"
#include "ATen/ops/as_strided_native.h"
#include "ATen/ops/view_native.h"
#include "c10/core/CPUAllocator.h"
#include "c10/core/impl/alloc_cpu.h"
#include "torch/library.h"

namespace zimo {
namespace {

using at::Tensor;

constexpr auto kType = c10::DeviceType::PrivateUse1;
constexpr c10::DispatchKeySet kKeys(c10::DispatchKey::PrivateUse1);

c10::Device TheDevice() { return {kType, 0}; }

struct Memory final : c10::Allocator {
  c10::DataPtr allocate(std::size_t bytes) override {
    void* const memory = c10::alloc_cpu(bytes);
    return {memory, memory, c10::free_cpu, TheDevice()};
  }
  void copy_data(void* to, const void* from, std::size_t bytes) const override {
    std::memcpy(to, from, bytes);
  }
};

// There is one device with one stream, and no work is ever pending.
struct Guard final : c10::impl::DeviceGuardImplInterface {
  c10::DeviceType type() const override { return kType; }
  c10::DeviceIndex deviceCount() const noexcept override { return 1; }
  c10::Device getDevice() const override { return TheDevice(); }
  c10::Device exchangeDevice(c10::Device) const override { return TheDevice(); }
  void setDevice(c10::Device) const override {}
  void uncheckedSetDevice(c10::Device) const noexcept override {}
  c10::Stream getStream(c10::Device) const override {
    return c10::Stream(c10::Stream::DEFAULT, TheDevice());
  }
  c10::Stream exchangeStream(c10::Stream same) const override { return same; }
  void record(void**, const c10::Stream&, c10::DeviceIndex,
              c10::EventFlag) const override {}
  void block(void*, const c10::Stream&) const override {}
};

struct Hooks final : at::PrivateUse1HooksInterface {
  bool isBuilt() const override { return true; }
  bool isAvailable() const override { return true; }
  bool hasPrimaryContext(c10::DeviceIndex) const override { return true; }
  c10::Allocator* getPinnedMemoryAllocator() const override {
    return c10::GetCPUAllocator();
  }
};

Memory memory;

std::mutex traffic_mutex;
DeviceTraffic traffic;

// One operation on the device. The copies by which the stand-in does it on the
// CPU are no traffic.
class Launch {
 public:
  Launch() {
    if (depth_++ > 0) return;
    const std::scoped_lock lock(traffic_mutex);
    ++traffic.launches;
  }
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;
  ~Launch() { --depth_; }

  static bool IsUnderWay() { return depth_ > 0; }

 private:
  static inline thread_local int depth_ = 0;
};

void CountCopy(const Tensor& from, const Tensor& to) {
  if (Launch::IsUnderWay()) return;
  const std::scoped_lock lock(traffic_mutex);
  if (from.is_cpu()) {
    ++traffic.copies_in;
  } else {
    ++(to.is_cpu() ? traffic.waits : traffic.launches);
  }
}

void CountOperation(const std::string& name, torch::jit::Stack& stack,
                    std::size_t arguments) {
  const std::scoped_lock lock(traffic_mutex);
  traffic.waits += name == "aten::_local_scalar_dense" ||
                   name == "aten::nonzero" || name == "aten::masked_select";
  if (name != "aten::addmm") return;
  traffic.rows_of_layers.insert(
      torch::jit::peek(stack, 1, arguments).toTensor().size(0));
}

[[maybe_unused]] const bool kRegistered = [] {
  static const Guard kGuard;
  c10::register_privateuse1_backend("second");
  c10::SetAllocator(kType, &memory);
  c10::impl::registerDeviceGuard(kType, &kGuard);
  at::RegisterPrivateUse1HooksInterface(new Hooks);
  return true;
}();

Tensor Empty(at::IntArrayRef sizes, std::optional<at::ScalarType> type,
             std::optional<at::Layout>, std::optional<at::Device>,
             std::optional<bool>, std::optional<at::MemoryFormat> format) {
  return at::detail::empty_generic(sizes, &memory, kKeys,
                                   type.value_or(at::kFloat), format);
}

Tensor EmptyStrided(at::IntArrayRef sizes, at::IntArrayRef strides,
                    std::optional<at::ScalarType> type,
                    std::optional<at::Layout>, std::optional<at::Device>,
                    std::optional<bool>) {
  return at::detail::empty_strided_generic(sizes, strides, &memory, kKeys,
                                           type.value_or(at::kFloat));
}

// The same memory, as a tensor of the CPU's.
Tensor OnCpu(const Tensor& tensor) {
  if (tensor.is_cpu()) return tensor;
  return at::from_blob(tensor.data_ptr(), tensor.sizes(), tensor.strides(),
                       tensor.options().device(at::kCPU));
}

Tensor Copy(const Tensor& from, const Tensor& to, bool /*non_blocking*/) {
  CountCopy(from, to);
  if (to.numel() > 0) OnCpu(to).copy_(OnCpu(from));
  return to;
}

Tensor ResizeAndCopy(const Tensor& from, const Tensor& to) {
  if (to.sizes() != from.sizes()) {
    c10::TensorImpl& resized = *to.unsafeGetTensorImpl();
    resized.set_storage_keep_dtype(
        at::empty(from.sizes(), to.options()).storage());
    resized.set_sizes_contiguous(from.sizes());
  }
  return Copy(from, to, /*non_blocking=*/false);
}

// A GPU too takes a lone number from the CPU.
void CheckOnDevice(const Tensor& tensor, const std::string& operation) {
  TORCH_CHECK(!tensor.defined() || tensor.dim() == 0 || !tensor.is_cpu(),
              operation, " mixes the CPU's tensors with the device's");
}

void RunOnCpu(const c10::OperatorHandle& operation, torch::jit::Stack* stack) {
  const c10::FunctionSchema& schema = operation.schema();
  for (const c10::IValue& argument :
       torch::jit::last(*stack, schema.arguments().size())) {
    if (argument.isTensor()) CheckOnDevice(argument.toTensor(), schema.name());
    if (!argument.isTensorList()) continue;
    for (const Tensor& tensor : argument.toTensorVector()) {
      CheckOnDevice(tensor, schema.name());
    }
  }
  CountOperation(schema.name(), *stack, schema.arguments().size());
  const Launch launch;
  at::native::cpu_fallback(operation, stack);
}

// A device must bring its own convolution.
Tensor Convolve(const Tensor& input, const Tensor& weight,
                const std::optional<Tensor>& bias, at::IntArrayRef stride,
                at::IntArrayRef padding, at::IntArrayRef dilation,
                bool transposed, at::IntArrayRef output_padding,
                std::int64_t groups) {
  const Launch launch;
  const Tensor added = bias.value_or(Tensor());
  for (const Tensor& tensor : {input, weight, added}) {
    CheckOnDevice(tensor, "convolution");
  }
  return at::convolution(input.cpu(), weight.cpu(),
                         added.defined() ? added.cpu() : added, stride, padding,
                         dilation, transposed, output_padding, groups)
      .to(TheDevice());
}

std::tuple<Tensor, Tensor, Tensor> ConvolveBackward(
    const Tensor& gradient, const Tensor& input, const Tensor& weight,
    at::IntArrayRef stride, at::IntArrayRef padding, at::IntArrayRef dilation,
    bool transposed, at::IntArrayRef output_padding, std::int64_t groups,
    std::array<bool, 3> wanted) {
  const Launch launch;
  const auto [by_input, by_weight, by_bias] = at::convolution_backward(
      gradient.cpu(), input.cpu(), weight.cpu(), weight.sizes().slice(0, 1),
      stride, padding, dilation, transposed, output_padding, groups, wanted);
  const auto back = [](const Tensor& tensor) {
    return tensor.defined() ? tensor.to(TheDevice()) : tensor;
  };
  return {back(by_input), back(by_weight), back(by_bias)};
}

TORCH_LIBRARY_IMPL(aten, PrivateUse1, library) {
  library.impl("empty.memory_format", Empty);
  library.impl("empty_strided", EmptyStrided);
  library.impl("_copy_from", Copy);
  library.impl("_copy_from_and_resize", ResizeAndCopy);
  library.impl("as_strided", at::native::as_strided_tensorimpl);
  library.impl("view", at::native::view);
  library.impl("_reshape_alias", at::native::_reshape_alias);
  library.impl("convolution_overrideable", Convolve);
  library.impl("convolution_backward_overrideable", ConvolveBackward);
}

TORCH_LIBRARY_IMPL(_, PrivateUse1, library) {
  library.fallback(torch::CppFunction::makeFromBoxedFunction<RunOnCpu>());
}

}  // namespace

DeviceTraffic TakeDeviceTraffic() {
  const std::scoped_lock lock(traffic_mutex);
  return std::exchange(traffic, {});
}

}  // namespace zimo
