// Each worker runs LibTorch single-threaded on its own rows, so LibTorch's
// threads never compete with ours.

#ifndef ZIMO_TRAINING_TORCH_CPU_MODULE_H_
#define ZIMO_TRAINING_TORCH_CPU_MODULE_H_

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "c10/core/InferenceMode.h"
#include "training/torch/graph_module.h"
#include "training/torch/guarded.h"
#include "training/torch/interface.h"

namespace zimo {

class TorchCpuModule final : public CpuModule {
 public:
  TorchCpuModule(const ModulePlan& plan, int workers)
      : module_(plan, at::kCPU), outputs_(workers) {}

  std::span<float> weights() override {
    return {module_.weights().data_ptr<float>(), module_.plan().weights.size()};
  }

  Status Forward(int worker, const BatchView& batch, bool for_backward,
                 std::span<float> outputs) override {
    return Guarded([&] {
      std::optional<c10::InferenceMode> no_gradients;
      if (!for_backward) no_gradients.emplace();
      const TensorBatch tensors = AsTensors(batch, Delivery(at::kCPU));
      outputs_[worker] = for_backward
                             ? at::cat(module_.ForwardWithHeads(tensors))
                             : module_.Forward(tensors);
      CopyOut(outputs_[worker], outputs.data());
      return Ok();
    });
  }

  Status Backward(int worker, std::span<const float> output_gradient,
                  std::span<float> gradient) override {
    return Guarded([&] {
      const at::Tensor loss = std::exchange(outputs_[worker], {})
                                  .dot(ViewAsTensor(output_gradient, at::kCPU));
      ViewAsTensor(gradient, at::kCPU).add_(module_.Gradient(loss));
      return Ok();
    });
  }

 private:
  const GraphModule module_;
  std::vector<at::Tensor> outputs_;  // By worker, with their history.
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_TORCH_CPU_MODULE_H_
