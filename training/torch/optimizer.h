// The optimizer of training/optimizer_settings.h in LibTorch.

#ifndef ZIMO_TRAINING_TORCH_OPTIMIZER_H_
#define ZIMO_TRAINING_TORCH_OPTIMIZER_H_

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "ATen/ATen.h"
#include "training/optimizer_settings.h"
#include "training/torch/interface.h"
#include "training/torch/tensors.h"

namespace zimo {

// Matrices that Muon treats as one batch, since launching a product costs more
// than computing it. Each stands on its shorter side, and is padded with zeros,
// which no round of Muon changes.
class MatrixStack {
 public:
  // `spare` is a place past the last weight.
  MatrixStack(std::span<const ModulePlan::Matrix> matrices, std::int64_t spare,
              at::Device device) {
    std::int64_t height = 0;
    std::int64_t width = 0;
    std::vector<float> scales;
    for (const auto& [offset, rows, columns] : matrices) {
      height = std::max({height, rows, columns});
      width = std::max(width, std::min(rows, columns));
      scales.push_back(static_cast<float>(MuonScale(std::max(rows, columns))));
    }
    places_ = at::full({std::ssize(matrices), height, width}, spare, at::kLong);
    for (std::int64_t index = 0; index < std::ssize(matrices); ++index) {
      const auto [offset, rows, columns] = matrices[index];
      at::Tensor own = at::arange(offset, offset + rows * columns, at::kLong)
                           .view({rows, columns});
      if (rows < columns) own = own.t();
      places_[index]
          .slice(0, 0, own.size(0))
          .slice(1, 0, own.size(1))
          .copy_(own);
    }
    places_ = places_.to(device);
    scales_ = CopyAsTensor(scales, device).view({-1, 1, 1});
  }

  // Both vectors have the spare place, which in `momentum` holds 0.
  void Orthogonalize(const at::Tensor& momentum,
                     const at::Tensor& direction) const {
    const auto [a, b, c] = kMuonCoefficients;
    at::Tensor tall = momentum.take(places_);
    tall.div_(tall.norm(2, {1, 2}, /*keepdim=*/true).add_(1e-12));
    for (int round = 0; round < kMuonRounds; ++round) {
      const at::Tensor gram = tall.mT().bmm(tall);
      tall = tall.baddbmm(tall, gram.baddbmm(gram, gram, b, c), a);
    }
    direction.put_(places_, tall.mul_(scales_));
  }

 private:
  at::Tensor places_;  // Of each entry, among the weights.
  at::Tensor scales_;
};

class DeviceOptimizer {
 public:
  // Muon takes the parts `for_muon` of the weights, and Adam the rest.
  DeviceOptimizer(const OptimizerState& state,
                  std::span<const ModulePlan::Matrix> for_muon,
                  at::Device device)
      : steps_(state.steps),
        mean_(CopyAsTensor(state.mean, device)),
        variance_(CopyAsTensor(state.variance, device)) {
    // The work grows as the square of the shorter side, so that is padded by
    // less than twice, unless it is small.
    constexpr std::uint64_t kSmallSide = 64;
    std::map<std::uint64_t, std::vector<ModulePlan::Matrix>> by_side;
    for (const ModulePlan::Matrix& matrix : for_muon) {
      const std::uint64_t side = std::min(matrix.rows, matrix.columns);
      by_side[std::bit_ceil(std::max(side, kSmallSide))].push_back(matrix);
    }
    for (const auto& [side, matrices] : by_side) {
      stacks_.emplace_back(matrices, mean_.numel(), device);
    }
  }

  // `weights` is one vector.
  void Step(const at::Tensor& weights, const at::Tensor& gradient,
            double learning_rate) {
    ++steps_;
    mean_.lerp_(gradient, 1 - kMomentum);
    variance_.lerp_(gradient.square(), 1 - kVarianceDecay);
    const at::Tensor direction =
        WithSpare((mean_ / BiasCorrection(kMomentum, steps_))
                      .div_((variance_ / BiasCorrection(kVarianceDecay, steps_))
                                .sqrt_()
                                .add_(kAdamEpsilon)));
    const at::Tensor nesterov = WithSpare(gradient.lerp(mean_, kMomentum));
    for (const MatrixStack& stack : stacks_) {
      stack.Orthogonalize(nesterov, direction);
    }
    weights.sub_(direction.narrow(0, 0, weights.numel()), learning_rate);
  }

  std::int64_t steps() const { return steps_; }
  OptimizerState WaitForState() const {
    return {steps_, WaitFor(mean_), WaitFor(variance_)};
  }

 private:
  static at::Tensor WithSpare(const at::Tensor& vector) {
    return at::constant_pad_nd(vector, {0, 1});
  }

  std::int64_t steps_;
  const at::Tensor mean_;
  const at::Tensor variance_;
  std::vector<MatrixStack> stacks_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_TORCH_OPTIMIZER_H_
