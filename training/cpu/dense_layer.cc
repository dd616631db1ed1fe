#include "training/cpu/dense_layer.h"

#include <algorithm>
#include <cstddef>

#include "base/wide_code.h"

namespace zimo {

void Rows::Reshape(std::int64_t count, std::int64_t width) {
  count_ = count;
  width_ = width;
  lines_.resize(
      std::max<std::size_t>(lines_.size(), count * width / kFloatsInLine + 1));
}

void Rows::Fill(float value) {
  std::fill_n((*this)[0], count_ * width_, value);
}

LayerPlaces::LayerPlaces(const std::string& name,
                         std::span<const Parameter> parameters) {
  for (const Parameter& parameter : parameters) {
    if (parameter.name == name + ".weight") matrix = parameter.offset;
    if (parameter.name == name + ".bias") bias = parameter.offset;
  }
}

DenseLayer::DenseLayer(const std::string& name, const TensorShape& shape,
                       std::span<const Parameter> parameters,
                       std::span<const float> weights)
    : outputs_(shape[0]),
      inputs_(shape[1]),
      weights_(weights),
      places_(name, parameters) {
  transposed_.Reshape(inputs_, outputs_);
  for (const Parameter& parameter : parameters) NoteChange(parameter);
}

void DenseLayer::NoteChange(const Parameter& parameter) {
  if (parameter.offset != places_.matrix) return;
  const float* matrix = &weights_[places_.matrix];
  for (std::int64_t input = 0; input < inputs_; ++input) {
    float* row = transposed_[input];
    for (std::int64_t output = 0; output < outputs_; ++output) {
      row[output] = matrix[output * inputs_ + input];
    }
  }
}

void DenseLayer::Apply(const Rows& in, Rows& out, bool relu) const {
  out.Reshape(in.count(), outputs_);
  Multiply({in.count(), inputs_, outputs_, in[0], inputs_, 1, transposed_[0],
            out[0], places_.bias ? &weights_[*places_.bias] : nullptr,
            /*accumulate=*/false, relu});
}

void DenseLayer::AddGradient(const Rows& in, const Rows& d_out,
                             std::span<float> gradient) const {
  Multiply({outputs_, in.count(), inputs_, d_out[0], 1, outputs_, in[0],
            &gradient[places_.matrix], nullptr, /*accumulate=*/true});
  if (!places_.bias) return;
  RunWidestFloats([&]<int>() {
    for (std::int64_t row = 0; row < d_out.count(); ++row) {
      AddRow(d_out[row], outputs_, &gradient[*places_.bias]);
    }
  });
}

void DenseLayer::BackThroughRelu(const Rows& d_out, const Rows& in,
                                 Rows& d_in) const {
  d_in.Reshape(in.count(), inputs_);
  Multiply({in.count(), outputs_, inputs_, d_out[0], outputs_, 1,
            &weights_[places_.matrix], d_in[0]});
  RunWidestFloats([&]<int>() {
    const float* __restrict const active = in[0];
    float* __restrict const derivatives = d_in[0];
    const std::int64_t size = in.count() * inputs_;
    for (std::int64_t i = 0; i < size; ++i) {
      const float derivative = derivatives[i];
      derivatives[i] = active[i] > 0 ? derivative : 0;
    }
  });
}

void DenseLayer::BackFromOneOutput(const Rows& in, std::span<const float> d_out,
                                   std::span<float> gradient,
                                   Rows& d_in) const {
  d_in.Reshape(in.count(), inputs_);
  RunWidestFloats([&, width = inputs_]<int>() {
    const float* __restrict const weights = &weights_[places_.matrix];
    float* __restrict const sums = &gradient[places_.matrix];
    for (std::int64_t row = 0; row < in.count(); ++row) {
      const float* __restrict const active = in[row];
      float* __restrict const derivatives = d_in[row];
      const float factor = d_out[row];
      for (std::int64_t i = 0; i < width; ++i) {
        sums[i] += factor * active[i];
        const float derivative = factor * weights[i];
        derivatives[i] = active[i] > 0 ? derivative : 0;
      }
    }
  });
}

}  // namespace zimo
