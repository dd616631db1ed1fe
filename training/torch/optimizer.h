// The optimizer of training/optimizer_settings.h in LibTorch. Nothing here
// waits for the device.

#ifndef ZIMO_TRAINING_TORCH_OPTIMIZER_H_
#define ZIMO_TRAINING_TORCH_OPTIMIZER_H_

#include <cstdint>
#include <span>

#include "ATen/ATen.h"
#include "training/optimizer_settings.h"
#include "training/torch/interface.h"

namespace zimo {

inline at::Tensor Orthogonalized(const at::Tensor& matrix) {
  const auto [a, b, c] = kMuonCoefficients;
  const bool wide = matrix.size(0) < matrix.size(1);
  at::Tensor tall = wide ? matrix.t() : matrix;
  tall = tall / tall.norm().add_(1e-12);
  for (int round = 0; round < kMuonRounds; ++round) {
    const at::Tensor gram = tall.t().mm(tall);
    tall = tall.addmm(tall, gram.addmm(gram, gram, b, c), a);
  }
  tall.mul_(MuonScale(tall.size(0)));
  return wide ? tall.t() : tall;
}

struct DeviceOptimizer {
  // `weights` is one vector. Muon takes the parts `for_muon`, and Adam the
  // rest.
  void Step(const at::Tensor& weights, const at::Tensor& gradient,
            std::span<const ModulePlan::Matrix> for_muon,
            double learning_rate) {
    ++steps;
    mean.lerp_(gradient, 1 - kMomentum);
    variance.lerp_(gradient.square(), 1 - kVarianceDecay);
    const at::Tensor direction =
        (mean / BiasCorrection(kMomentum, steps))
            .div_((variance / BiasCorrection(kVarianceDecay, steps))
                      .sqrt_()
                      .add_(kAdamEpsilon));

    const at::Tensor nesterov = gradient.lerp(mean, kMomentum);
    for (const ModulePlan::Matrix& matrix : for_muon) {
      const auto part_of = [&](const at::Tensor& all) {
        return all.narrow(0, matrix.offset, matrix.rows * matrix.columns)
            .view({matrix.rows, matrix.columns});
      };
      part_of(direction).copy_(Orthogonalized(part_of(nesterov)));
    }
    weights.sub_(direction, learning_rate);
  }

  std::int64_t steps;
  at::Tensor mean;
  at::Tensor variance;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_TORCH_OPTIMIZER_H_
