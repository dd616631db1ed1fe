#include "training/cpu/rank_convolution.h"

#include <algorithm>
#include <cstdlib>

#include "agents/network/matmul.h"
#include "env/tile.h"

namespace zimo {

RankConvolution::RankConvolution(const Parameter& kernel, const Parameter& bias,
                                 const TensorShape& shape,
                                 std::span<const float> weights)
    : outputs_(shape[0]),
      inputs_(shape[1]),
      window_(kernel.size / (outputs_ * inputs_)),
      weights_(weights),
      kernel_(kernel.offset),
      bias_(bias.offset) {
  forward_.Reshape(window_ * inputs_, outputs_);
  backward_.Reshape(window_ * outputs_, inputs_);
  NoteChange(kernel);
}

void RankConvolution::NoteChange(const Parameter& parameter) {
  if (parameter.offset != kernel_) return;
  for (std::int64_t output = 0; output < outputs_; ++output) {
    for (std::int64_t input = 0; input < inputs_; ++input) {
      for (std::int64_t place = 0; place < window_; ++place) {
        const float weight = weights_[KernelIndex(output, input, place)];
        forward_[place * inputs_ + input][output] = weight;
        backward_[place * outputs_ + output][input] = weight;
      }
    }
  }
}

RankConvolution::Tap RankConvolution::TapAt(std::int64_t turn,
                                            std::int64_t rows) const {
  const std::int64_t middle = window_ / 2;
  const std::int64_t place = (middle + turn) % window_;
  const std::int64_t shift = (place - middle) * (rows / kRanks);
  return {place, std::max<std::int64_t>(shift, 0),
          std::max<std::int64_t>(-shift, 0), rows - std::abs(shift)};
}

void RankConvolution::Apply(const Rows& in, Rows& out) const {
  out.Reshape(in.count(), outputs_);
  for (std::int64_t turn = 0; turn < window_; ++turn) {
    const Tap tap = TapAt(turn, in.count());
    Multiply({tap.rows, inputs_, outputs_, in[tap.first_input], inputs_, 1,
              forward_[tap.place * inputs_], out[tap.first_output],
              &weights_[bias_], /*accumulate=*/turn > 0});
  }
}

void RankConvolution::Back(const Rows& d_out, Rows& d_in) const {
  d_in.Reshape(d_out.count(), inputs_);
  for (std::int64_t turn = 0; turn < window_; ++turn) {
    const Tap tap = TapAt(turn, d_out.count());
    Multiply({tap.rows, outputs_, inputs_, d_out[tap.first_output], outputs_, 1,
              backward_[tap.place * outputs_], d_in[tap.first_input], nullptr,
              /*accumulate=*/turn > 0});
  }
}

// `sums` is laid out like `forward_`, with one more row for the bias.
void RankConvolution::AddGradient(const Rows& in, const Rows& d_out,
                                  Rows& sums) const {
  if (sums.count() == 0) {
    sums.Reshape(forward_.count() + 1, outputs_);
    sums.Fill(0);
  }
  for (std::int64_t turn = 0; turn < window_; ++turn) {
    const Tap tap = TapAt(turn, in.count());
    Multiply({inputs_, tap.rows, outputs_, in[tap.first_input], 1, inputs_,
              d_out[tap.first_output], sums[tap.place * inputs_], nullptr,
              /*accumulate=*/true});
  }
  constexpr float kOne = 1;
  Multiply({1, d_out.count(), outputs_, &kOne, 0, 0, d_out[0],
            sums[forward_.count()], nullptr, /*accumulate=*/true});
}

void RankConvolution::TakeGradient(Rows& sums,
                                   std::span<float> gradient) const {
  if (sums.count() == 0) return;
  for (std::int64_t output = 0; output < outputs_; ++output) {
    for (std::int64_t input = 0; input < inputs_; ++input) {
      for (std::int64_t place = 0; place < window_; ++place) {
        gradient[KernelIndex(output, input, place)] +=
            sums[place * inputs_ + input][output];
      }
    }
    gradient[bias_ + output] += sums[forward_.count()][output];
  }
  sums.Fill(0);
}

}  // namespace zimo
