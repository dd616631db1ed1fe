// A network on a device, with the inputs that it keeps there to learn from.

#ifndef ZIMO_TRAINING_TORCH_DEVICE_MODULE_H_
#define ZIMO_TRAINING_TORCH_DEVICE_MODULE_H_

#include <cstddef>
#include <optional>
#include <vector>

#include "ATen/autocast_mode.h"
#include "training/torch/graph_module.h"
#include "training/torch/interface.h"
#include "training/torch/parcel.h"

namespace zimo {

// While it lasts, this thread's matrix products on such a device are in bf16.
class Bf16Products {
 public:
  explicit Bf16Products(at::DeviceType type) : type_(type) {
    at::autocast::set_autocast_dtype(type, at::kBFloat16);
    // It would keep the weights as they were before an optimizer's step.
    at::autocast::set_autocast_cache_enabled(false);
    at::autocast::set_autocast_enabled(type, true);
  }
  Bf16Products(const Bf16Products&) = delete;
  Bf16Products& operator=(const Bf16Products&) = delete;
  ~Bf16Products() { at::autocast::set_autocast_enabled(type_, false); }

 private:
  const at::DeviceType type_;
};

class TorchDeviceModule final : public DeviceModule {
 public:
  struct Options {
    bool keeps_inputs = false;
    bool bf16 = false;
  };

  TorchDeviceModule(const ModulePlan& plan, at::Device device, Options options)
      : graph_(plan, device), options_(options) {}

  void ForgetInputs() override { columns_.clear(); }
  std::vector<float> WaitForWeights() const override {
    return WaitFor(graph_.weights());
  }

  const GraphModule& graph() const { return graph_; }

  TensorBatch Receive(const BatchView& batch, const Delivery& delivery) {
    TensorBatch received = AsTensors(batch, delivery);
    if (!options_.keeps_inputs) return received;
    columns_.resize(received.columns.size());
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      columns_[i].parts.push_back(received.columns[i]);
      columns_[i].per_choice = batch.columns[i].per_choice;
    }
    return received;
  }

  at::Tensor Forward(const TensorBatch& batch) const {
    const auto products = Products();
    return graph_.Forward(batch);
  }

  // On the rows that the batch numbers, among those that were kept.
  std::vector<at::Tensor> ForwardKept(const BatchView& batch,
                                      const Delivery& delivery) {
    TensorBatch gathered = AsTensors(batch, delivery);
    for (auto& [parts, per_choice] : columns_) {
      if (parts.size() > 1) parts = {at::cat(parts)};
      gathered.columns.push_back(parts[0].index_select(
          0,
          delivery.Of(per_choice ? batch.choice_rows : batch.decision_rows)));
    }
    const auto products = Products();
    return graph_.ForwardWithHeads(gathered);
  }

 private:
  struct KeptColumn {
    std::vector<at::Tensor> parts;
    bool per_choice = false;
  };

  std::optional<Bf16Products> Products() const {
    if (!options_.bf16) return std::nullopt;
    return std::make_optional<Bf16Products>(graph_.weights().device().type());
  }

  const GraphModule graph_;
  const Options options_;
  std::vector<KeptColumn> columns_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_TORCH_DEVICE_MODULE_H_
