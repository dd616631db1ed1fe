#include "training/cpu/optimizer.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <utility>

#include "agents/network/matmul.h"
#include "training/optimizer_settings.h"

namespace zimo {
namespace {

// The moments of a weight that has no gradient decay without end. They are cut
// off before they are denormal, which makes some processors 100 times slower.
constexpr float kLeastMean = 1e-15F;
constexpr float kLeastVariance = kLeastMean * kLeastMean;

float FlushedToZero(float value, float least) {
  return std::abs(value) < least ? 0 : value;
}

// `tall` is a matrix of [length, width], followed by room for another and for
// two of [width, width]. Returns the one of the two that holds the result.
const float* Orthogonalize(float* tall, std::int64_t length,
                           std::int64_t width) {
  const std::int64_t size = length * width;
  float* next = tall + size;
  float* const gram = next + size;
  float* const factor = gram + width * width;
  const float shrink =
      1 / (std::sqrt(std::transform_reduce(tall, next, tall, 0.F)) + 1e-12F);
  for (std::int64_t i = 0; i < size; ++i) tall[i] *= shrink;

  const auto [a, b, c] = kMuonCoefficients;
  for (int round = 0; round < kMuonRounds; ++round) {
    Multiply({width, length, width, tall, 1, width, tall, gram});
    Multiply({width, width, width, gram, width, 1, gram, factor});
    for (std::int64_t i = 0; i < width * width; ++i) {
      factor[i] = b * gram[i] + c * factor[i];
    }
    for (std::int64_t i = 0; i < width; ++i) factor[i * width + i] += a;
    Multiply({length, width, width, tall, width, 1, factor, next});
    std::swap(tall, next);
  }
  return tall;
}

void StepWithMuon(const Parameter& parameter,
                  const CpuOptimizer::Options& options, const float* gradient,
                  const float* mean, float* weights,
                  std::vector<float>& scratch) {
  const std::int64_t rows = parameter.matrix_rows;
  const std::int64_t columns = parameter.size / rows;
  const auto [width, length] = std::minmax(rows, columns);
  // The rounds are cheapest with the matrix turned so that it is tall.
  const std::int64_t row_step = rows < columns ? 1 : width;
  const std::int64_t column_step = rows < columns ? width : 1;
  const auto for_each_entry = [&](auto visit) {
    for (std::int64_t row = 0; row < rows; ++row) {
      for (std::int64_t column = 0; column < columns; ++column) {
        visit(row * columns + column, row * row_step + column * column_step);
      }
    }
  };

  scratch.resize(std::max<std::size_t>(scratch.size(),
                                       2 * (parameter.size + width * width)));
  float* const nesterov = scratch.data();
  const float share = float{1 - kMomentum} * options.gradient_scale;
  for_each_entry([&](std::int64_t own, std::int64_t turned) {
    nesterov[turned] = float{kMomentum} * mean[own] + share * gradient[own];
  });
  const float* direction = Orthogonalize(nesterov, length, width);
  const float rate =
      options.learning_rate * static_cast<float>(MuonScale(length));
  for_each_entry([&](std::int64_t own, std::int64_t turned) {
    weights[own] -= rate * direction[turned];
  });
}

}  // namespace

void CpuOptimizer::Step(const Parameter& parameter, const Options& options,
                        std::span<const float> gradient,
                        std::span<float> weights, std::vector<float>& scratch) {
  const std::int64_t first = parameter.offset;
  const std::int64_t end = first + parameter.size;
  const float scale = options.gradient_scale;
  for (std::int64_t i = first; i < end; ++i) {
    const float derivative = scale * gradient[i];
    mean[i] = FlushedToZero(
        mean[i] + float{1 - kMomentum} * (derivative - mean[i]), kLeastMean);
    variance[i] =
        FlushedToZero(variance[i] + float{1 - kVarianceDecay} *
                                        (derivative * derivative - variance[i]),
                      kLeastVariance);
  }
  if (options.muon && parameter.matrix_rows > 0) {
    StepWithMuon(parameter, options, &gradient[first], &mean[first],
                 &weights[first], scratch);
    return;
  }
  const auto rate = static_cast<float>(options.learning_rate /
                                       BiasCorrection(kMomentum, steps));
  const auto unbias =
      static_cast<float>(1 / BiasCorrection(kVarianceDecay, steps));
  for (std::int64_t i = first; i < end; ++i) {
    weights[i] -= rate * mean[i] /
                  (std::sqrt(unbias * variance[i]) + float{kAdamEpsilon});
  }
}

}  // namespace zimo
