// The device's half of device/device_learner.h.

#ifndef ZIMO_TRAINING_TORCH_DEVICE_NETWORKS_H_
#define ZIMO_TRAINING_TORCH_DEVICE_NETWORKS_H_

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "ATen/record_function.h"
#include "c10/core/DeviceGuard.h"
#include "training/torch/graph_module.h"
#include "training/torch/guarded.h"
#include "training/torch/interface.h"
#include "training/torch/optimizer.h"
#include "training/torch/policy_loss.h"
#include "training/torch/process_group.h"

namespace zimo {

inline std::vector<float> WaitFor(const at::Tensor& tensor) {
  RECORD_USER_SCOPE(kWaitForDeviceEvent);
  std::vector<float> floats(tensor.numel());
  CopyOut(tensor, floats.data());
  return floats;
}

class TorchDeviceNetwork final : public DeviceNetwork {
 public:
  TorchDeviceNetwork(const DeviceNetworks::Start& start, at::Device device)
      : device_(device),
        module_(start.plan, device),
        optimizer_{start.optimizer.steps,
                   CopyAsTensor(start.optimizer.mean, device),
                   CopyAsTensor(start.optimizer.variance, device)} {}

  void ForgetInputs() override { columns_.clear(); }

  Status Send(const BatchView& batch, bool forward) override {
    return Guarded([&] {
      const c10::DeviceGuard on_device(device_);
      const at::NoGradGuard no_gradients;
      const TensorBatch sent = Keep(batch);
      outputs_ = forward && batch.decisions > 0
                     ? module_.Forward(sent)
                     : module_.weights().new_empty({0});
      return Ok();
    });
  }

  StatusOr<std::vector<float>> WaitForOutputs() override {
    return Guarded(
        [&]() -> StatusOr<std::vector<float>> { return WaitFor(outputs_); });
  }

  std::int64_t steps() const override { return optimizer_.steps; }
  std::vector<float> WaitForWeights() const override {
    return WaitFor(module_.weights());
  }
  OptimizerState WaitForOptimizer() const override {
    return {steps(), WaitFor(optimizer_.mean), WaitFor(optimizer_.variance)};
  }

  const GraphModule& module() const { return module_; }

  // On the rows that the batch numbers, among those that were sent.
  at::Tensor Forward(const BatchView& batch) {
    TensorBatch gathered = AsTensors(batch, device_);
    for (auto& [parts, per_choice] : columns_) {
      if (parts.size() > 1) parts = {at::cat(parts)};
      const auto rows = per_choice ? batch.choice_rows : batch.decision_rows;
      gathered.columns.push_back(
          parts[0].index_select(0, ViewAsTensor(rows, device_)));
    }
    return module_.Forward(gathered, /*with_heads=*/true);
  }

  // Gives the gradient's norm. LibTorch's clip_grad_norm_ would wait for it.
  at::Tensor Step(const at::Tensor& gradient,
                  const DeviceNetworks::Settings& settings,
                  double learning_rate) {
    at::Tensor norm = gradient.norm();
    gradient.div_(((norm + 1e-6) / settings.max_gradient_norm).clamp_min_(1));
    optimizer_.Step(module_.weights(), gradient,
                    settings.muon ? module_.plan().matrices
                                  : std::span<const ModulePlan::Matrix>(),
                    learning_rate);
    return norm;
  }

 private:
  struct KeptColumn {
    std::vector<at::Tensor> parts;
    bool per_choice = false;
  };

  TensorBatch Keep(const BatchView& batch) {
    RECORD_USER_SCOPE(kSendInputsEvent);
    TensorBatch sent = AsTensors(batch, device_);
    columns_.resize(sent.columns.size());
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      // On a CPU the tensor would share memory that the next step reuses.
      const at::Tensor& column = sent.columns[i];
      columns_[i].parts.push_back(column.is_cpu() ? column.clone() : column);
      columns_[i].per_choice = batch.columns[i].per_choice;
    }
    return sent;
  }

  const at::Device device_;
  const GraphModule module_;
  DeviceOptimizer optimizer_;
  std::vector<KeptColumn> columns_;
  at::Tensor outputs_;
};

class TorchDeviceNetworks final : public DeviceNetworks {
 public:
  TorchDeviceNetworks(const Start& policy, const Start& critic,
                      const Settings& settings, at::Device device,
                      ProcessGroup& group)
      : settings_(settings),
        device_(device),
        group_(dynamic_cast<TorchProcessGroup*>(&group)),
        policy_(policy, device),
        critic_(critic, device),
        sums_(at::zeros({kSums}, device)) {}

  DeviceNetwork& policy() override { return policy_; }
  DeviceNetwork& critic() override { return critic_; }

  Status Learn(const MinibatchView& minibatch,
               const Objective& objective) override {
    return Guarded([&] {
      const c10::DeviceGuard on_device(device_);
      return Step(minibatch, objective);
    });
  }

  StatusOr<Losses> WaitForLosses() override {
    return Guarded([&]() -> StatusOr<Losses> {
      const std::vector<float> sums = WaitFor(sums_);
      sums_.zero_();
      if (!std::isfinite(sums[kPolicyNorm] + sums[kCriticNorm])) {
        return Failure("the loss is not finite");
      }
      std::copy_n(&sums[kFirstHead], kHeads, counts_.heads.begin());
      return std::exchange(counts_, {}) +=
             {.policy = sums[kPolicy],
              .value = sums[kValue],
              .entropy = sums[kEntropy],
              .kl = sums[kKl],
              .clipped = sums[kClipped],
              .policy_gradient_norm = sums[kPolicyNorm],
              .critic_gradient_norm = sums[kCriticNorm]};
    });
  }

 private:
  // The sums that are kept on the device until an update ends.
  enum Sum : std::uint8_t {
    kPolicy,
    kValue,
    kEntropy,
    kKl,
    kClipped,
    kPolicyNorm,
    kCriticNorm,
    kFirstHead,
    kSums = kFirstHead + kHeads
  };

  Status Step(const MinibatchView& minibatch, const Objective& objective) {
    // One tensor holds both gradients, so that processes meet once a step.
    const std::int64_t policy_size = policy_.module().weights().numel();
    const at::Tensor both =
        at::zeros({policy_size + critic_.module().weights().numel()}, device_);
    const at::Tensor policy_gradient = both.slice(0, 0, policy_size);
    const at::Tensor critic_gradient = both.slice(0, policy_size);

    const bool policy_learns = objective.policy_loss != PolicyLoss::kNone;
    if (minibatch.critic.decisions > 0) {
      critic_gradient.copy_(CriticGradient(minibatch));
    }
    if (policy_learns && minibatch.policy.decisions > 0) {
      policy_gradient.copy_(PolicyGradient(minibatch, objective));
    }
    both.div_(std::max<std::int64_t>(minibatch.critic.decisions, 1) *
              (group_ == nullptr ? 1 : group_->size()));
    if (group_ != nullptr) ZIMO_RETURN_IF_ERROR(group_->SumTensor(both));

    ++counts_.minibatches;
    if (policy_learns) {
      sums_[kPolicyNorm].add_(policy_.Step(policy_gradient, settings_,
                                           objective.policy_learning_rate));
    }
    sums_[kCriticNorm].add_(critic_.Step(critic_gradient, settings_,
                                         objective.critic_learning_rate));
    return Ok();
  }

  at::Tensor CriticGradient(const MinibatchView& minibatch) {
    const at::Tensor error =
        ValueTermOf(critic_.Forward(minibatch.critic),
                    ViewAsTensor(minibatch.returns, device_))
            .sum();
    sums_[kValue].add_(error.detach());
    counts_.decisions += static_cast<double>(minibatch.critic.decisions);
    return critic_.module().Gradient(error);
  }

  at::Tensor PolicyGradient(const MinibatchView& minibatch,
                            const Objective& objective) {
    const at::Tensor outputs = policy_.Forward(minibatch.policy);
    std::int64_t end = std::ssize(minibatch.targets);
    const PolicyTerms<at::Tensor> terms =
        PolicyTermsOf(outputs.narrow(0, 0, end), minibatch, objective);
    sums_[kPolicy].add_(terms.loss.detach().sum());
    sums_[kEntropy].add_(terms.entropy.detach().sum());
    sums_[kKl].add_(terms.kl.detach().sum());
    sums_[kClipped].add_(terms.clipped.detach().sum());
    counts_.learnable += minibatch.learnable;

    at::Tensor loss = terms.descended.sum();
    for (int head = 0; head < kHeads; ++head) {
      const auto& [truths, weights] = minibatch.heads[head];
      if (truths.empty()) continue;
      const at::Tensor error =
          HeadTermOf(head, outputs.narrow(0, end, std::ssize(truths)),
                     ViewAsTensor(truths, device_),
                     ViewAsTensor(weights, device_))
              .sum();
      end += std::ssize(truths);
      sums_[kFirstHead + head].add_(error.detach());
      loss = loss + error * objective.head_weights[head];
    }
    return policy_.module().Gradient(loss);
  }

  const Settings settings_;
  const at::Device device_;
  TorchProcessGroup* const group_;  // Null for one process alone.
  TorchDeviceNetwork policy_;
  TorchDeviceNetwork critic_;
  const at::Tensor sums_;
  Losses counts_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_TORCH_DEVICE_NETWORKS_H_
