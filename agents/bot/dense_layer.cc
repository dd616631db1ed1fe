#include "agents/bot/dense_layer.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace zimo {
namespace {

// Outputs summed at once, in registers.
constexpr int kBlock = 32;

struct Product {
  std::span<const std::uint16_t> live_inputs;
  const float* in;
  const float* weight;
  const float* start;
  float* out;
  int outputs;
};

template <int kLanes>
[[gnu::always_inline]] inline void Multiply(const Product& product) {
  using Floats [[gnu::vector_size(kLanes * sizeof(float))]] = float;
  constexpr int kRegisters = kBlock / kLanes;
  for (int first = 0; first < product.outputs; first += kBlock) {
    Floats sums[kRegisters];
    std::memcpy(sums, product.start + first, sizeof(sums));
    for (const std::ptrdiff_t input : product.live_inputs) {
      const float* row = product.weight + input * product.outputs + first;
#pragma GCC unroll 8
      for (int i = 0; i < kRegisters; ++i, row += kLanes) {
        Floats weights;
        std::memcpy(&weights, row, sizeof(weights));
        sums[i] += weights * product.in[input];
      }
    }
    std::memcpy(product.out + first, sums, sizeof(sums));
  }
}

#if defined(__x86_64__)
[[gnu::target("avx2,fma")]] void MultiplyWithAvx2(const Product& product) {
  Multiply<8>(product);
}
#endif

void MultiplyOnThisProcessor(const Product& product) {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    MultiplyWithAvx2(product);
    return;
  }
#endif
  Multiply<4>(product);
}

}  // namespace

DenseLayer::DenseLayer(std::span<const float> weight,
                       std::span<const float> bias, int outputs)
    : inputs_(static_cast<int>(weight.size()) / outputs),
      padded_outputs_((outputs + kBlock - 1) / kBlock * kBlock),
      weight_by_input_(static_cast<std::size_t>(inputs_) * padded_outputs_),
      bias_(padded_outputs_) {
  std::ranges::copy(bias, bias_.begin());
  for (std::size_t i = 0; i < weight.size(); ++i) {
    weight_by_input_[i % inputs_ * padded_outputs_ + i / inputs_] = weight[i];
  }
}

void DenseLayer::Apply(const Activations& in, Activations& out,
                       const Activations* start) const {
  // About half of the inputs are zero, so list the others first.
  std::array<std::uint16_t, kMaxLayerWidth> live;
  std::size_t count = 0;
  for (int input = 0; input < inputs_; ++input) {
    live[count] = input;
    count += in[input] != 0;
  }
  MultiplyOnThisProcessor({{live.data(), count},
                           in.data(),
                           weight_by_input_.data(),
                           start != nullptr ? start->data() : bias_.data(),
                           out.data(),
                           padded_outputs_});
}

void DenseLayer::Relu(Activations& values) const {
  for (float& value : std::span(values).first(padded_outputs_)) {
    value = value > 0 ? value : 0;
  }
}

}  // namespace zimo
