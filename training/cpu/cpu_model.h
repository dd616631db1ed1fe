// One network, as the CPU learner runs it. Workers may call it at once, each
// with its own number and its own rows.

#ifndef ZIMO_TRAINING_CPU_CPU_MODEL_H_
#define ZIMO_TRAINING_CPU_CPU_MODEL_H_

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/status.h"
#include "training/networks/batch.h"
#include "training/networks/parameters.h"
#include "training/networks/stored_network.h"

namespace zimo {

class CpuModel {
 public:
  virtual ~CpuModel() = default;

  // Laid out as in networks/parameters.h. Say when a part has been changed.
  virtual std::span<float> weights() = 0;
  virtual void NoteChange(const Parameter& /*parameter*/) {}

  // A CPU learns quickest from as many as keep each layer in its cache.
  virtual std::int64_t most_decisions_at_once() const = 0;

  // Each gives a number for every choice. Forward then adds all the numbers of
  // each head in turn, and prepares for Backward.
  virtual Status Predict(int worker, const Batch& batch,
                         std::vector<float>& outputs) = 0;
  virtual Status Forward(int worker, const Batch& batch,
                         std::vector<float>& outputs) = 0;
  // Given a loss's derivative by each output of the worker's last Forward, adds
  // its derivative by each weight to `gradient`. It may hold some of that back
  // until FinishGradient.
  virtual Status Backward(int worker, const Batch& batch,
                          std::span<const float> output_gradient,
                          std::span<float> gradient) = 0;
  virtual void FinishGradient(int /*worker*/, std::span<float> /*gradient*/) {}
};

// Any graph, through LibTorch's autograd.
StatusOr<std::unique_ptr<CpuModel>> MakeAutogradModel(
    const LoadedNetwork& network, int workers);

// A built-in graph with both passes written out, which is quicker and allocates
// nothing once warm. Each is null for any other graph.
std::unique_ptr<CpuModel> MakeChoicesModel(const LoadedNetwork& network,
                                           int workers);
std::unique_ptr<CpuModel> MakeResnetModel(const LoadedNetwork& network,
                                          int workers);

inline StatusOr<std::unique_ptr<CpuModel>> MakeFastestModel(
    const LoadedNetwork& network, int workers) {
  if (auto model = MakeChoicesModel(network, workers)) return model;
  if (auto model = MakeResnetModel(network, workers)) return model;
  return MakeAutogradModel(network, workers);
}

}  // namespace zimo

#endif  // ZIMO_TRAINING_CPU_CPU_MODEL_H_
