// One fully connected layer, for a single row of inputs at a time.

#ifndef ZIMO_AGENTS_BOT_DENSE_LAYER_H_
#define ZIMO_AGENTS_BOT_DENSE_LAYER_H_

#include <array>
#include <span>
#include <vector>

namespace zimo {

inline constexpr int kMaxLayerWidth = 512;
// Room for any layer's inputs or outputs, on the stack.
using Activations = std::array<float, kMaxLayerWidth>;

class DenseLayer {
 public:
  DenseLayer() = default;
  // `weight` is [outputs, inputs], as in PyTorch. An empty bias is zero.
  DenseLayer(std::span<const float> weight, std::span<const float> bias,
             int outputs);

  // out = start + weight x in, where `start` defaults to the bias.
  void Apply(const Activations& in, Activations& out,
             const Activations* start = nullptr) const;
  void Relu(Activations& values) const;

 private:
  int inputs_ = 0;
  int padded_outputs_ = 0;
  std::vector<float> weight_by_input_;  // [inputs, padded outputs]
  std::vector<float> bias_;
};

}  // namespace zimo

#endif  // ZIMO_AGENTS_BOT_DENSE_LAYER_H_
