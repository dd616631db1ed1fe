// The policy and the critic in LibTorch. Only learner.cc includes this, as
// LibTorch's headers are slow to compile.

#ifndef ZIMO_TRAINING_NETWORK_H_
#define ZIMO_TRAINING_NETWORK_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "torch/types.h"
#include "training/batch.h"
#include "training/product.h"
#include "training/weights.h"

namespace zimo {

// Rows of plain structs as a matrix. On the CPU it shares their memory; a GPU
// gets one transfer from pinned memory.
template <typename Element, typename Row>
torch::Tensor Wrap(const std::vector<Row>& rows, torch::Device device) {
  constexpr std::int64_t kRowBytes = sizeof(Row);
  constexpr std::int64_t kWidth = kRowBytes / std::int64_t{sizeof(Element)};
  const auto type = torch::dtype<Element>();
  if (rows.empty()) return torch::empty({0, kWidth}, type.device(device));
  torch::Tensor shared = torch::from_blob(const_cast<Row*>(rows.data()),
                                          {std::ssize(rows), kWidth}, type);
  if (device.is_cpu()) return shared;
  return shared.pin_memory().to(device, /*non_blocking=*/true);
}

struct Standardizer {
  torch::Tensor mean;
  torch::Tensor scale;
};

// A view of one set of weights, ready to run on many batches.
class Network {
 public:
  struct Outputs {
    torch::Tensor logits;  // [choices]
    torch::Tensor values;  // [decisions, 4]
    torch::Tensor places;
  };

  Network(const std::vector<WeightSpec>& specs, const torch::Tensor& weights,
          const Standardizer& inputs)
      : device_(weights.device()) {
    std::vector<std::int64_t> sizes(specs.size());
    for (std::size_t i = 0; i < specs.size(); ++i) sizes[i] = specs[i].size();
    weights_ = weights.split_with_sizes(sizes);
    for (std::size_t i = 0; i < specs.size(); ++i) {
      weights_[i] = weights_[i].view(specs[i].shape);
    }
    Fold(inputs, 0, kContextWeight, kContextBias);
    Fold(inputs, sizeof(StateInputs), kChoiceWeight, kMixBias);
    Fold(inputs, 0, kCriticWeight, kCriticBias);
  }

  Outputs Run(const Batch& batch) const {
    const torch::Tensor states =
        Wrap<std::uint8_t>(batch.states, device_).to(torch::kFloat);
    const torch::Tensor choices =
        Wrap<std::uint8_t>(batch.choices, device_).to(torch::kFloat);
    const torch::Tensor places =
        Wrap<std::int64_t>(batch.places, device_).view(-1);

    const torch::Tensor context = states.narrow(1, 0, sizeof(ContextFeatures));
    const torch::Tensor summary =
        Layer(context, kContextWeight, kContextBias).relu_();
    const torch::Tensor joined =
        Layer(summary, kMixWeight, kMixBias)
            .index_select(0, places.div(Features::kSlots, "trunc"))
            .add_(Product::apply(choices, weights_[kChoiceWeight].t()))
            .relu_();
    const torch::Tensor hidden =
        Layer(joined, kHiddenWeight, kHiddenBias).relu_();

    torch::Tensor critic = Layer(states, kCriticWeight, kCriticBias).relu_();
    critic = Layer(critic, kCriticHiddenWeight, kCriticHiddenBias).relu_();
    return {hidden.mv(weights_[kLogitWeight].view(-1)),
            Layer(critic, kValueWeight, kValueBias), places};
  }

 private:
  // Standardizing the weights once is cheaper than standardizing every row.
  void Fold(const Standardizer& inputs, std::int64_t first, Weight weight,
            Weight bias) {
    const std::int64_t size = weights_[weight].size(1);
    weights_[weight] = weights_[weight] * inputs.scale.narrow(0, first, size);
    weights_[bias] = weights_[bias] -
                     weights_[weight].mv(inputs.mean.narrow(0, first, size));
  }

  torch::Tensor Layer(const torch::Tensor& input, Weight weight,
                      Weight bias) const {
    return Product::apply(input, weights_[weight].t()).add_(weights_[bias]);
  }

  torch::Device device_;
  std::vector<torch::Tensor> weights_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_NETWORK_H_
