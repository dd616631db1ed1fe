// The layers are those of agents/network/choices_graph.h.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "agents/network/choices_graph.h"
#include "training/cpu/byte_layer.h"
#include "training/cpu/cpu_model.h"
#include "training/cpu/dense_layer.h"

namespace zimo {
namespace {

// Every activation of so many decisions fits in the second-level cache. In play
// a decision has all its choices, and in learning only its shortlist.
constexpr std::int64_t kDecisionsInPlay = 32;
constexpr std::int64_t kDecisionsInLearning = 64;

std::span<const std::uint8_t> RowsOf(const Batch::Column& column,
                                     std::int64_t first, std::int64_t count) {
  return std::span(column.bytes)
      .subspan(first * column.width, count * column.width);
}

class ChoicesModel : public CpuModel {
 public:
  ChoicesModel(const LoadedNetwork& loaded, int workers)
      : parameters_(ParametersOf(loaded.network.graph, loaded.checked)),
        weights_(WeightsOf(loaded.network, parameters_)),
        context_("context", loaded.network, parameters_, weights_),
        choice_("choice", loaded.network, parameters_, weights_),
        mix_(Layer(loaded.network, "mix")),
        hidden_(Layer(loaded.network, "hidden")),
        logit_(Layer(loaded.network, "logit")),
        activations_(workers) {}

  std::span<float> weights() override { return weights_; }

  void NoteChange(const Parameter& parameter) override {
    for (ByteLayer* layer : {&context_, &choice_}) layer->NoteChange(parameter);
    for (DenseLayer* layer : {&mix_, &hidden_, &logit_}) {
      layer->NoteChange(parameter);
    }
  }

  std::int64_t most_decisions_at_once() const override {
    return kDecisionsInLearning;
  }

  Status Predict(int worker, const Batch& batch,
                 std::vector<float>& outputs) override {
    outputs.resize(batch.choices());
    for (std::int64_t at = 0; at < batch.decisions(); at += kDecisionsInPlay) {
      Compute(batch, at, std::min(at + kDecisionsInPlay, batch.decisions()),
              activations_[worker], outputs);
    }
    return Ok();
  }

  Status Forward(int worker, const Batch& batch,
                 std::vector<float>& outputs) override {
    outputs.resize(batch.choices());
    Compute(batch, 0, batch.decisions(), activations_[worker], outputs);
    return Ok();
  }

  Status Backward(int worker, const Batch& /*batch*/,
                  std::span<const float> output_gradient,
                  std::span<float> gradient) override {
    Activations& a = activations_[worker];
    // Each layer's derivative is needed only to find the one before it.
    Rows& d_hidden = a.spare;
    Rows& d_joined = a.hidden;
    Rows& d_mix = a.mix;
    Rows& d_summary = a.spare;

    logit_.BackFromOneOutput(a.hidden, output_gradient, gradient, d_hidden);
    hidden_.AddGradient(a.joined, d_hidden, gradient);
    hidden_.BackThroughRelu(d_hidden, a.joined, d_joined);
    choice_.AddGradient(d_joined, a.choice, d_mix);
    mix_.AddGradient(a.summary, d_mix, gradient);
    mix_.BackThroughRelu(d_mix, a.summary, d_summary);
    context_.AddGradient(d_summary, a.context, /*d_starts=*/a.summary);
    return Ok();
  }

  void FinishGradient(int worker, std::span<float> gradient) override {
    context_.TakeGradient(activations_[worker].context, gradient);
    choice_.TakeGradient(activations_[worker].choice, gradient);
  }

 private:
  // Aligned so that no two workers write to one cache line.
  struct alignas(64) Activations {
    ByteLayer::Workspace context, choice;
    Rows summary, mix;           // A row for each decision.
    Rows joined, hidden, logit;  // A row for each choice.
    Rows spare;
  };

  DenseLayer Layer(const Network& network, const std::string& name) const {
    return {name, network.tensors.at(name + ".weight").shape, parameters_,
            weights_};
  }

  // For the decisions from `begin` up to `end`.
  void Compute(const Batch& batch, std::int64_t begin, std::int64_t end,
               Activations& a, std::span<float> outputs) const {
    const std::int64_t first = batch.FirstChoice(begin);
    const std::int64_t choices = batch.FirstChoice(end) - first;
    context_.Apply(RowsOf(batch.columns()[0], begin, end - begin), a.context,
                   a.summary);
    mix_.Apply(a.summary, a.mix);
    choice_.ApplyOnto(a.mix, RowsOf(batch.columns()[1], first, choices),
                      std::span(batch.owners()).subspan(first, choices),
                      a.choice, a.joined);
    hidden_.Apply(a.joined, a.hidden, /*relu=*/true);
    logit_.Apply(a.hidden, a.logit);
    std::copy_n(a.logit[0], choices, outputs.begin() + first);
  }

  const std::vector<Parameter> parameters_;
  std::vector<float> weights_;
  ByteLayer context_, choice_;
  DenseLayer mix_, hidden_, logit_;
  std::vector<Activations> activations_;  // By worker.
};

}  // namespace

std::unique_ptr<CpuModel> MakeChoicesModel(const LoadedNetwork& network,
                                           int workers) {
  const FloatTensors& tensors = network.network.tensors;
  const Graph& graph = network.network.graph;
  Graph wanted = ChoicesGraph();
  if (std::ranges::is_permutation(graph.frozen, wanted.frozen)) {
    wanted.frozen = graph.frozen;
  }
  // With the same nodes, a bot file could still make `context` or `choice` a
  // stored tensor, or have the sum broadcast.
  if (graph != wanted || tensors.contains("context") ||
      tensors.contains("choice") ||
      tensors.at("mix.weight").shape[0] !=
          tensors.at("choice.weight").shape[0]) {
    return nullptr;
  }
  return std::make_unique<ChoicesModel>(network, workers);
}

}  // namespace zimo
