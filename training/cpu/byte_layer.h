// A network's first layer: a standardized linear one that reads bytes. It is
// most of a small network's work, and in any one room about half of its inputs
// never leave their usual value. So each pass packs just the live inputs, and
// the standardizing is folded into the weights.

#ifndef ZIMO_TRAINING_CPU_BYTE_LAYER_H_
#define ZIMO_TRAINING_CPU_BYTE_LAYER_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "agents/network/graph.h"
#include "base/byte_vector.h"
#include "training/cpu/dense_layer.h"
#include "training/networks/parameters.h"

namespace zimo {

// Some rows of bytes as floats, less each input's usual value, and without the
// inputs that have that value in every row. Column 0 holds ones.
class PackedInputs {
 public:
  // `bytes` holds whole rows as wide as `usual`, which has a vector or more.
  void Pack(std::span<const std::uint8_t> bytes,
            std::span<const std::uint8_t> usual);

  // For each column: 0 for the ones, and otherwise its input plus one.
  std::span<const int> terms() const { return terms_; }
  // Wider than terms(), to a whole number of vectors.
  const Rows& floats() const { return floats_; }

 private:
  // Sixteen bytes of a row, from which `places` picks the live ones.
  struct Slice {
    ByteVector places;
    std::int64_t from;
    std::int64_t to;
  };

  void FindLiveInputs(std::span<const std::uint8_t> bytes,
                      std::span<const std::uint8_t> usual);

  std::vector<int> terms_;
  std::vector<Slice> slices_;
  std::vector<float> usual_;  // By column.
  std::vector<std::uint8_t> bytes_;
  Rows floats_;
};

class ByteLayer {
 public:
  // What one worker keeps between calls.
  struct Workspace {
    PackedInputs inputs;
    Rows packed;    // Weights or their derivatives, for the live inputs.
    Rows gradient;  // A loss's derivative by each term's weights, so far.
  };

  // Its tensors are `name`.mean, .scale, .weight and perhaps .bias. The
  // network's weights must outlive it.
  ByteLayer(const std::string& name, const Network& network,
            std::span<const Parameter> parameters,
            std::span<const float> weights);

  void NoteChange(const Parameter& parameter);

  // Both give the outputs after a ReLU. The second adds what `out` holds first,
  // in place of a bias.
  void Apply(std::span<const std::uint8_t> bytes, Workspace& workspace,
             Rows& out) const;
  void ApplyOnto(std::span<const std::uint8_t> bytes, Workspace& workspace,
                 Rows& out) const;

  // `d_out` is a loss's derivative by the last outputs, before their ReLU.
  void AddGradient(const Rows& d_out, Workspace& workspace) const;
  // Moves the workspace's part into `gradient`, which is the whole network's.
  void TakeGradient(Workspace& workspace, std::span<float> gradient) const;

 private:
  Matmul Prepare(std::span<const std::uint8_t> bytes, Workspace& workspace,
                 Rows& out) const;

  std::int64_t outputs_;
  std::int64_t inputs_;
  std::span<const float> weights_;
  LayerPlaces places_;
  std::vector<float> scales_;
  // The byte nearest each input's mean, and the mean less that byte.
  std::vector<std::uint8_t> usual_;
  std::vector<float> excess_;
  Rows terms_;  // [1 + inputs, outputs]: what each term is multiplied by.
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_CPU_BYTE_LAYER_H_
