// The losses and optimizer steps of the policy and the critic, on a device.

#ifndef ZIMO_TRAINING_TORCH_DEVICE_TRAINING_H_
#define ZIMO_TRAINING_TORCH_DEVICE_TRAINING_H_

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "training/torch/device_module.h"
#include "training/torch/guarded.h"
#include "training/torch/interface.h"
#include "training/torch/optimizer.h"
#include "training/torch/policy_loss.h"
#include "training/torch/process_group.h"

namespace zimo {

class TorchDeviceTraining final : public DeviceTraining {
 public:
  TorchDeviceTraining(const Start& policy, const Start& critic,
                      const Settings& settings, at::Device device, bool bf16,
                      ProcessGroup& group)
      : settings_(settings),
        device_(device),
        group_(dynamic_cast<TorchProcessGroup*>(&group)),
        policy_(policy, settings, device, bf16),
        critic_(critic, settings, device, bf16),
        sums_(at::zeros({kSums}, device)) {}

  DeviceModule& module(NetworkRole network) override {
    return (network == NetworkRole::kPolicy ? policy_ : critic_).module;
  }
  std::int64_t steps(NetworkRole network) const override {
    return OptimizerOf(network).steps();
  }
  OptimizerState WaitForOptimizer(NetworkRole network) const override {
    return OptimizerOf(network).WaitForState();
  }

  Status Learn(const Parcel& parcel, const MinibatchView& minibatch,
               const Objective& objective) override {
    return GuardedOn(device_, [&] {
      return Step(minibatch, Delivery(parcel, device_), objective);
    });
  }

  StatusOr<Losses> WaitForLosses() override {
    return GuardedOn(device_, [&]() -> StatusOr<Losses> {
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
    kEntropy,
    kKl,
    kClipped,
    kValue,
    kPolicyNorm,
    kCriticNorm,
    kFirstHead,
    kSums = kFirstHead + kHeads
  };

  struct Trainee {
    Trainee(const Start& start, const Settings& settings, at::Device device,
            bool bf16)
        : module(start.plan, device, {.keeps_inputs = true, .bf16 = bf16}),
          optimizer(start.optimizer,
                    settings.muon ? start.plan.matrices
                                  : std::span<const ModulePlan::Matrix>(),
                    device) {}

    const at::Tensor& weights() const { return module.graph().weights(); }

    TorchDeviceModule module;
    DeviceOptimizer optimizer;
  };

  const DeviceOptimizer& OptimizerOf(NetworkRole network) const {
    return (network == NetworkRole::kPolicy ? policy_ : critic_).optimizer;
  }

  Status Step(const MinibatchView& minibatch, const Delivery& delivery,
              const Objective& objective) {
    const bool policy_learns = objective.policy_loss != PolicyLoss::kNone;
    const std::int64_t decisions = std::ssize(minibatch.returns);
    // One tensor holds both gradients, so that processes meet once a step.
    const at::Tensor both =
        at::cat({policy_learns && !minibatch.targets.empty()
                     ? PolicyGradient(minibatch, delivery, objective)
                     : at::zeros_like(policy_.weights()),
                 decisions > 0 ? CriticGradient(minibatch, delivery)
                               : at::zeros_like(critic_.weights())});
    both.div_(std::max<std::int64_t>(decisions, 1) *
              (group_ == nullptr ? 1 : group_->size()));
    if (group_ != nullptr) ZIMO_RETURN_IF_ERROR(group_->SumTensor(both));

    ++counts_.minibatches;
    const std::int64_t policy_size = policy_.weights().numel();
    if (policy_learns) {
      sums_[kPolicyNorm].add_(Descend(policy_, both.slice(0, 0, policy_size),
                                      objective.policy_learning_rate));
    }
    sums_[kCriticNorm].add_(Descend(critic_, both.slice(0, policy_size),
                                    objective.critic_learning_rate));
    return Ok();
  }

  // Gives the gradient's norm. LibTorch's clip_grad_norm_ would wait for it.
  at::Tensor Descend(Trainee& trainee, const at::Tensor& gradient,
                     double learning_rate) const {
    at::Tensor norm = gradient.norm();
    gradient.div_(((norm + 1e-6) / settings_.max_gradient_norm).clamp_min_(1));
    trainee.optimizer.Step(trainee.weights(), gradient, learning_rate);
    return norm;
  }

  at::Tensor CriticGradient(const MinibatchView& minibatch,
                            const Delivery& delivery) {
    const std::int64_t decisions = std::ssize(minibatch.returns);
    const at::Tensor values =
        critic_.module.ForwardKept(minibatch.critic, delivery)[0];
    const at::Tensor error = ValueTermOf(values.narrow(0, 0, decisions),
                                         delivery.Of(minibatch.returns))
                                 .sum();
    sums_[kValue].add_(error.detach());
    counts_.decisions += static_cast<double>(decisions);
    return critic_.module.graph().Gradient(error);
  }

  at::Tensor PolicyGradient(const MinibatchView& minibatch,
                            const Delivery& delivery,
                            const Objective& objective) {
    const std::vector<at::Tensor> outputs =
        policy_.module.ForwardKept(minibatch.policy, delivery);
    auto output = outputs.begin();
    const PolicyTerms<at::Tensor> terms =
        PolicyTermsOf(output->narrow(0, 0, std::ssize(minibatch.targets)),
                      minibatch, delivery, objective);
    sums_.slice(0, kPolicy, kClipped + 1)
        .add_(at::stack({terms.loss, terms.entropy, terms.kl, terms.clipped})
                  .detach()
                  .sum(1));
    counts_.learnable += minibatch.learnable;

    at::Tensor loss = terms.descended.sum();
    for (int head = 0; head < kHeads; ++head) {
      const auto& [truths, weights] = minibatch.heads[head];
      if (truths.empty()) continue;
      const at::Tensor error =
          HeadTermOf(head, (++output)->narrow(0, 0, std::ssize(truths)),
                     delivery.Of(truths), delivery.Of(weights))
              .sum();
      sums_[kFirstHead + head].add_(error.detach());
      loss = loss + error * objective.head_weights[head];
    }
    return policy_.module.graph().Gradient(loss);
  }

  const Settings settings_;
  const at::Device device_;
  TorchProcessGroup* const group_;  // Null for one process alone.
  Trainee policy_;
  Trainee critic_;
  const at::Tensor sums_;
  Losses counts_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_TORCH_DEVICE_TRAINING_H_
