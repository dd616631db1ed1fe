// The per-choice layers of the `choices` graph in small whole numbers, for play
// during training. They are most of a rollout's work, and AVX2 multiplies four
// times as many bytes as floats at once. The outputs are a few per cent off.
// That costs little: a rollout records the probabilities that it played by, and
// the learning passes use floats.
//
// Each input is shifted to fill six bits, from the least to the most that it
// has been since the weights changed. One that has not varied is left out.

#ifndef ZIMO_TRAINING_CPU_INT8_CHOICES_H_
#define ZIMO_TRAINING_CPU_INT8_CHOICES_H_

#include <cstdint>
#include <span>
#include <vector>

#include "training/cpu/dense_layer.h"

namespace zimo {

// Each must outlive the Int8Choices.
struct ChoiceWeights {
  // As in ByteLayer.
  std::span<const std::uint8_t> usual;
  const Rows& terms;
  const Rows& hidden;  // [joined, hidden]
  std::span<const float> hidden_bias;
  std::span<const float> logit;
};

// For one worker.
class Int8Choices {
 public:
  // It needs AVX2, and layers that fill its vectors.
  static bool CanRun(const ChoiceWeights& weights);

  explicit Int8Choices(const ChoiceWeights& weights);

  void NoteWeightsChanged() { least_.clear(); }

  // `owners` has each row's decision, whose own row of `starts` is added to the
  // first layer's outputs.
  void Predict(const Rows& starts, std::span<const std::uint8_t> bytes,
               std::span<const std::int64_t> owners, std::span<float> outputs);

 private:
  // A vector: two weights for each of sixteen outputs, or of eight.
  struct alignas(32) BytePairs {
    std::int8_t weights[16][2];
  };
  struct alignas(32) ShortPairs {
    std::int16_t weights[8][2];
  };

  bool WidenRanges(std::span<const std::uint8_t> bytes);
  void RoundFirstLayer();
  void RoundHiddenLayer();
  void RoundStarts(const Rows& starts);
  void ShiftInputs(const std::uint8_t* bytes, int rows);
  void ApplyFirstLayer(const std::int64_t* owners, int rows);
  void ApplyOtherLayers(int rows, float* outputs) const;

  const ChoiceWeights floats_;
  const int inputs_;
  const int joined_;
  const int hidden_;
  const int stride_;  // Of `shifted_`.

  // By input. A byte less its `least_` is multiplied by its factor.
  std::vector<std::uint8_t> least_;
  std::vector<std::uint8_t> most_;
  std::vector<std::uint8_t> factors_;
  std::vector<int> live_pairs_;  // The place of each one's first input.

  std::vector<BytePairs> first_weights_;    // [live pair, joined]
  std::vector<ShortPairs> hidden_weights_;  // [pair of joined, hidden]
  // By output: what 1 stands for in a layer's sums, and the first's sum where
  // each input is at its least.
  std::vector<float> first_units_;
  std::vector<float> hidden_units_;
  std::vector<float> first_sums_;

  std::vector<std::int16_t> starts_;
  // For a block of rows.
  std::vector<std::uint8_t> shifted_;
  std::vector<std::int16_t> activations_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_CPU_INT8_CHOICES_H_
