#include <algorithm>
#include <cstdint>
#include <memory>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "agents/network/op_shapes.h"
#include "training/cpu/cpu_model.h"
#include "training/load_torch.h"
#include "training/networks/module_plan.h"

namespace zimo {
namespace {

// Each of LibTorch's operations has a cost of its own, which more decisions
// share, until a layer's values outgrow the last-level cache.
std::int64_t DecisionsInCache(const CheckedGraph& graph) {
  constexpr std::int64_t kFloatsInCache = 448 << 10;
  constexpr std::int64_t kFewest = 64;
  constexpr std::int64_t kMost = 768;
  std::int64_t widest = 1;
  for (const GraphValue& value : graph.values) {
    if (value.source != GraphValue::Source::kNode) continue;
    widest = std::max(widest, SizeOf(value.shape));
  }
  return std::clamp(kFloatsInCache / widest, kFewest, kMost);
}

class AutogradModel : public CpuModel {
 public:
  AutogradModel(std::unique_ptr<CpuModule> module, const CheckedGraph& graph)
      : module_(std::move(module)),
        most_decisions_at_once_(DecisionsInCache(graph)),
        head_sizes_(graph.head_sizes()) {}

  std::span<float> weights() override { return module_->weights(); }

  std::int64_t most_decisions_at_once() const override {
    return most_decisions_at_once_;
  }

  Status Predict(int worker, const Batch& batch,
                 std::vector<float>& outputs) override {
    return Run(worker, batch, /*for_backward=*/false, outputs);
  }

  Status Forward(int worker, const Batch& batch,
                 std::vector<float>& outputs) override {
    return Run(worker, batch, /*for_backward=*/true, outputs);
  }

  Status Backward(int worker, const Batch& /*batch*/,
                  std::span<const float> output_gradient,
                  std::span<float> gradient) override {
    return module_->Backward(worker, output_gradient, gradient);
  }

 private:
  Status Run(int worker, const Batch& batch, bool for_backward,
             std::vector<float>& outputs) {
    const std::int64_t from_heads =
        for_backward ? std::reduce(head_sizes_.begin(), head_sizes_.end()) : 0;
    outputs.resize(batch.choices() + batch.decisions() * from_heads);
    if (outputs.empty()) return Ok();
    return module_->Forward(worker, ViewOf(batch), for_backward, outputs);
  }

  const std::unique_ptr<CpuModule> module_;
  const std::int64_t most_decisions_at_once_;
  const HeadSizes head_sizes_;
};

}  // namespace

StatusOr<std::unique_ptr<CpuModel>> MakeAutogradModel(
    const LoadedNetwork& network, int workers) {
  ZIMO_ASSIGN_OR_RETURN(const Torch* torch, LoadTorch());
  ZIMO_ASSIGN_OR_RETURN(
      std::unique_ptr<CpuModule> module,
      torch->MakeCpuModule(
          PlanModule(network.network, network.checked, network.inputs),
          workers));
  return std::make_unique<AutogradModel>(std::move(module), network.checked);
}

}  // namespace zimo
