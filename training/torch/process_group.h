// A process group of torch.distributed: Gloo on CPUs, or NCCL on GPUs.

#ifndef ZIMO_TRAINING_TORCH_PROCESS_GROUP_H_
#define ZIMO_TRAINING_TORCH_PROCESS_GROUP_H_

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "torch/csrc/distributed/c10d/GroupRegistry.hpp"
#include "training/process_group.h"
#include "training/torch/guarded.h"
#include "training/torch/tensors.h"

namespace zimo {

class TorchProcessGroup final : public ProcessGroup {
 public:
  TorchProcessGroup(const std::string& name, at::Device device)
      : group_(c10d::resolve_process_group(name)), device_(device) {}

  int rank() const override { return group_->getRank(); }
  int size() const override { return group_->getSize(); }

  Status Sum(std::span<float> floats) override {
    return SumTensor(ViewAsTensor(floats, at::kCPU));
  }

  Status SumTensor(const at::Tensor& tensor) {
    return Together([&] {
      std::vector<at::Tensor> tensors = {tensor};
      group_->allreduce(tensors)->wait();
    });
  }

  // Every process must give a tensor of one size, so the sizes go first.
  StatusOr<std::vector<std::string>> Gather(const std::string& bytes) override {
    std::vector<std::string> parts(size());
    ZIMO_RETURN_IF_ERROR(Together([&] {
      const std::vector<std::int64_t> own_size = {std::ssize(bytes)};
      std::vector<std::int64_t> sizes(size());
      CopyOut(at::cat(GatherTensors(ViewAsTensor(own_size, device_))),
              sizes.data());
      std::vector<std::uint8_t> padded(bytes.begin(), bytes.end());
      padded.resize(std::max<std::int64_t>(std::ranges::max(sizes), 1));
      const std::vector<at::Tensor> all =
          GatherTensors(ViewAsTensor(padded, device_));
      for (int process = 0; process < size(); ++process) {
        parts[process].resize(sizes[process]);
        CopyOut(all[process].narrow(0, 0, sizes[process]),
                parts[process].data());
      }
    }));
    return parts;
  }

 private:
  std::vector<at::Tensor> GatherTensors(const at::Tensor& own) {
    std::vector<at::Tensor> inputs = {own};
    std::vector<std::vector<at::Tensor>> outputs(1);
    while (std::ssize(outputs[0]) < size()) {
      outputs[0].push_back(at::empty_like(own));
    }
    group_->allgather(outputs, inputs)->wait();
    return outputs[0];
  }

  template <typename Exchange>
  Status Together(const Exchange& exchange) {
    Status status = Guarded([&] {
      exchange();
      return Ok();
    });
    if (status.ok()) return status;
    return Failure("rank ", rank(), " lost touch with the others (",
                   status.message(), ")");
  }

  c10::intrusive_ptr<c10d::ProcessGroup> group_;
  const at::Device device_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_TORCH_PROCESS_GROUP_H_
