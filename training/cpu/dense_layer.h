// A linear layer's two passes, on buffers that are made once.

#ifndef ZIMO_TRAINING_CPU_DENSE_LAYER_H_
#define ZIMO_TRAINING_CPU_DENSE_LAYER_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "agents/network/matmul.h"
#include "agents/network/safetensors.h"
#include "training/networks/parameters.h"

namespace zimo {

// A dense matrix that starts on a cache line, since a vector that lies across
// two takes twice as long to load. It only ever grows its memory.
class Rows {
 public:
  // What it held is lost.
  void Reshape(std::int64_t count, std::int64_t width);

  std::int64_t count() const { return count_; }
  std::int64_t width() const { return width_; }
  float* operator[](std::int64_t row) {
    return reinterpret_cast<float*>(lines_.data()) + row * width_;
  }
  const float* operator[](std::int64_t row) const {
    return reinterpret_cast<const float*>(lines_.data()) + row * width_;
  }

  void Fill(float value);

 private:
  static constexpr int kFloatsInLine = 16;
  struct alignas(kFloatsInLine * sizeof(float)) CacheLine {
    float floats[kFloatsInLine];
  };

  std::int64_t count_ = 0;
  std::int64_t width_ = 0;
  std::vector<CacheLine> lines_;
};

inline void AddRow(const float* __restrict row, std::int64_t width,
                   float* __restrict sum) {
  for (std::int64_t i = 0; i < width; ++i) sum[i] += row[i];
}

// Where `name`.weight, and perhaps `name`.bias, lie among a network's weights.
struct LayerPlaces {
  LayerPlaces(const std::string& name, std::span<const Parameter> parameters);

  std::int64_t matrix = 0;
  std::optional<std::int64_t> bias;
};

class DenseLayer {
 public:
  // Its tensors are `name`.weight, of `shape`, and perhaps `name`.bias. The
  // network's weights must outlive it.
  DenseLayer(const std::string& name, const TensorShape& shape,
             std::span<const Parameter> parameters,
             std::span<const float> weights);

  // It keeps a transposed copy of its matrix, which is the form that multiplies
  // fastest.
  void NoteChange(const Parameter& parameter);

  void Apply(const Rows& in, Rows& out, bool relu = false) const;
  // `d_out` is a loss's derivative by the outputs for `in`, and `gradient` is
  // the whole network's.
  void AddGradient(const Rows& in, const Rows& d_out,
                   std::span<float> gradient) const;
  // Where `in` came from a ReLU, finds the derivative by that ReLU's inputs.
  void BackThroughRelu(const Rows& d_out, const Rows& in, Rows& d_in) const;

  // Both at once, for a layer with one output and no bias.
  void BackFromOneOutput(const Rows& in, std::span<const float> d_out,
                         std::span<float> gradient, Rows& d_in) const;

 private:
  std::int64_t outputs_;
  std::int64_t inputs_;
  std::span<const float> weights_;
  LayerPlaces places_;
  Rows transposed_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_CPU_DENSE_LAYER_H_
