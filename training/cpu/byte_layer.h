// A network's first layer: a standardized linear one that reads bytes. It is
// most of a small network's work, so both passes go only through the bytes that
// change from row to row. The standardizing is folded into the weights.

#ifndef ZIMO_TRAINING_CPU_BYTE_LAYER_H_
#define ZIMO_TRAINING_CPU_BYTE_LAYER_H_

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "agents/network/graph.h"
#include "training/cpu/byte_changes.h"
#include "training/cpu/dense_layer.h"
#include "training/networks/parameters.h"

namespace zimo {

class ByteLayer {
 public:
  // What one worker keeps between calls.
  struct Workspace {
    ByteChanges changes;
    Rows gradient;  // A loss's derivative by each term's weights, so far.
  };

  // Its tensors are `name`.mean, .scale, .weight and perhaps .bias. The
  // network's weights must outlive it.
  ByteLayer(const std::string& name, const Network& network,
            std::span<const Parameter> parameters,
            std::span<const float> weights);

  void NoteChange(const Parameter& parameter);

  // Both give the outputs after a ReLU. In the second, `owners` has each row's
  // decision, whose own row of `starts` is added in place of a bias.
  void Apply(std::span<const std::uint8_t> bytes, Workspace& workspace,
             Rows& out) const;
  void ApplyOnto(const Rows& starts, std::span<const std::uint8_t> bytes,
                 std::span<const std::int64_t> owners, Workspace& workspace,
                 Rows& out) const;

  // `d_out` is a loss's derivative by the last outputs, before their ReLU.
  // Their bytes must be as they were. `d_starts` gets its sum over each
  // decision's rows.
  void AddGradient(const Rows& d_out, Workspace& workspace,
                   Rows& d_starts) const;
  // Moves the workspace's part into `gradient`, which is the whole network's.
  void TakeGradient(Workspace& workspace, std::span<float> gradient) const;

 private:
  std::int64_t outputs_;
  std::int64_t inputs_;
  std::span<const float> weights_;
  LayerPlaces places_;
  std::vector<float> scales_;
  // A common value of each input, and its mean less that.
  std::vector<std::uint8_t> usual_;
  std::vector<float> excess_;
  std::vector<float> no_bias_;
  // [1 + inputs, outputs]: a constant, and what each input is multiplied by.
  Rows terms_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_CPU_BYTE_LAYER_H_
