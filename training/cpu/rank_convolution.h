// A convolution along the ranks of a suit, with both of its passes.
//
// Its matrices have a column for each channel, and their rows go rank by rank.
// Each place in the window is then one product over a run of rows, and nothing
// is padded or copied. With a window of 1 it is a linear layer, on any rows.

#ifndef ZIMO_TRAINING_CPU_RANK_CONVOLUTION_H_
#define ZIMO_TRAINING_CPU_RANK_CONVOLUTION_H_

#include <cstdint>
#include <span>

#include "agents/network/safetensors.h"
#include "training/cpu/dense_layer.h"
#include "training/networks/parameters.h"

namespace zimo {

class RankConvolution {
 public:
  // `shape` is the kernel's. The network's weights must outlive it.
  RankConvolution(const Parameter& kernel, const Parameter& bias,
                  const TensorShape& shape, std::span<const float> weights);

  void NoteChange(const Parameter& parameter);

  void Apply(const Rows& in, Rows& out) const;
  // From a loss's derivative by the outputs, finds that by the inputs.
  void Back(const Rows& d_out, Rows& d_in) const;

  // `d_out` is a loss's derivative by the outputs for `in`. `sums` is a
  // worker's own, and holds the gradient in the order that is quickest to add.
  void AddGradient(const Rows& in, const Rows& d_out, Rows& sums) const;
  // Moves it into `gradient`, which is the whole network's.
  void TakeGradient(Rows& sums, std::span<float> gradient) const;

 private:
  // The rows that one place in the window joins.
  struct Tap {
    std::int64_t place;
    std::int64_t first_input;
    std::int64_t first_output;
    std::int64_t rows;
  };

  // The middle place, which reaches every row, is turn 0.
  Tap TapAt(std::int64_t turn, std::int64_t rows) const;
  std::int64_t KernelIndex(std::int64_t output, std::int64_t input,
                           std::int64_t place) const {
    return kernel_ + (output * inputs_ + input) * window_ + place;
  }

  std::int64_t outputs_;
  std::int64_t inputs_;
  std::int64_t window_;
  std::span<const float> weights_;
  std::int64_t kernel_;  // Where each starts among the weights.
  std::int64_t bias_;
  Rows forward_;   // [window x inputs, outputs]
  Rows backward_;  // [window x outputs, inputs]
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_CPU_RANK_CONVOLUTION_H_
