// The layers are those of training/networks/resnet.cc.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/wide_code.h"
#include "env/action.h"
#include "training/cpu/cpu_model.h"
#include "training/cpu/dense_layer.h"
#include "training/cpu/rank_convolution.h"
#include "training/networks/resnet.h"

namespace zimo {
namespace {

// A grid of so many decisions fits in the second-level cache.
constexpr std::int64_t kDecisionsAtOnce = 12;

// A grid's rows go by rank, then by suit, then by decision. So each cell has a
// block of rows that is shaped like a summary, which has one for each decision.
std::int64_t BlockOf(std::int64_t kind) {
  return kind % kRanks * kGroups + kind / kRanks;
}

std::int64_t SizeOf(const Rows& rows) { return rows.count() * rows.width(); }

// Sets each number of `rows` to change(it, the like number of `other`). A
// summary goes with each block of a grid.
template <typename Change>
void Combine(Rows& rows, const Rows& other, Change change) {
  RunWidestFloats([&, size = SizeOf(other)]<int>() {
    for (std::int64_t row = 0; row < rows.count(); row += other.count()) {
      float* __restrict const own = rows[row];
      const float* __restrict const theirs = other[0];
      for (std::int64_t i = 0; i < size; ++i) {
        own[i] = change(own[i], theirs[i]);
      }
    }
  });
}

void Add(Rows& rows, const Rows& other) {
  Combine(rows, other, [](float x, float y) { return x + y; });
}

void AddAndRelu(Rows& rows, const Rows& other) {
  Combine(rows, other, [](float x, float y) { return std::max(x + y, 0.F); });
}

void Relu(const Rows& in, Rows& out) {
  out.Reshape(in.count(), in.width());
  Combine(out, in, [](float /*old*/, float x) { return std::max(x, 0.F); });
}

// `active` is what the ReLU gave.
void BackThroughRelu(const Rows& active, Rows& derivatives) {
  Combine(derivatives, active, [](float d, float y) { return y > 0 ? d : 0; });
}

void SumCells(const Rows& grid, float factor, Rows& summary) {
  summary.Reshape(grid.count() / kGridCells, grid.width());
  Multiply(
      {1, kGridCells, SizeOf(summary), &factor, 0, 0, grid[0], summary[0]});
}

constexpr float kMean = 1.F / kGridCells;

// Where the layers' tensors stand in the graph, each a kernel and a bias: the
// stem's, those of each block, and then the head's.
enum BlockLayer : std::uint8_t { kLocal, kShift, kResidual, kBlockLayers };
enum HeadLayer : std::uint8_t {
  kSummary,
  kCells,
  kCellShift,
  kLogitsWithoutTile,
  kLogitsByCell,
  kHeadLayers
};

int DepthOf(std::span<const Parameter> parameters) {
  return (static_cast<int>(parameters.size()) / 2 - 1 - kHeadLayers) /
         kBlockLayers;
}

class ResnetModel : public CpuModel {
 public:
  ResnetModel(const LoadedNetwork& loaded, int workers)
      : parameters_(ParametersOf(loaded.network.graph, loaded.checked)),
        weights_(WeightsOf(loaded.network, parameters_)),
        depth_(DepthOf(parameters_)),
        scales_(loaded.inputs[0].scales),
        logit_places_(loaded.network.graph.nodes.back().indices),
        workspaces_(workers) {
    for (std::size_t at = 0; at < parameters_.size(); at += 2) {
      layers_.emplace_back(
          parameters_[at], parameters_[at + 1],
          loaded.network.tensors.at(parameters_[at].name).shape, weights_);
    }
    for (Workspace& workspace : workspaces_) {
      workspace.blocks.resize(depth_ + 1);
      workspace.gradients.resize(layers_.size());
    }
  }

  std::span<float> weights() override { return weights_; }

  void NoteChange(const Parameter& parameter) override {
    for (RankConvolution& layer : layers_) layer.NoteChange(parameter);
  }

  std::int64_t most_decisions_at_once() const override {
    return kDecisionsAtOnce;
  }

  Status Predict(int worker, const Batch& batch,
                 std::vector<float>& outputs) override {
    outputs.resize(batch.choices());
    for (std::int64_t at = 0; at < batch.decisions(); at += kDecisionsAtOnce) {
      Compute(batch, at, std::min(at + kDecisionsAtOnce, batch.decisions()),
              workspaces_[worker], outputs);
    }
    return Ok();
  }

  Status Forward(int worker, const Batch& batch,
                 std::vector<float>& outputs) override {
    outputs.resize(batch.choices());
    Compute(batch, 0, batch.decisions(), workspaces_[worker], outputs);
    return Ok();
  }

  Status Backward(int worker, const Batch& batch,
                  std::span<const float> output_gradient,
                  std::span<float> /*gradient*/) override {
    Workspace& w = workspaces_[worker];
    // The logits give way to their derivatives, and `x` to its own.
    w.without_tile.Fill(0);
    w.by_cell.Fill(0);
    for (std::int64_t choice = 0; choice < batch.choices(); ++choice) {
      LogitOf(batch.actions()[choice], batch.owners()[choice], w) +=
          output_gradient[choice];
    }
    BackThroughHead(w);
    for (int block = depth_ - 1; block >= 0; --block) {
      BackThroughBlock(block, w);
    }
    layers_[0].AddGradient(w.input, w.x, w.gradients[0]);
    return Ok();
  }

  void FinishGradient(int worker, std::span<float> gradient) override {
    for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
      layers_[layer].TakeGradient(workspaces_[worker].gradients[layer],
                                  gradient);
    }
  }

 private:
  // What the backward pass needs of a block, or of the head.
  struct Activations {
    Rows active, pooled, hidden;
  };

  // Aligned so that no two workers write to one cache line.
  struct alignas(64) Workspace {
    Rows input, x;
    std::vector<Activations> blocks;  // The last is the head.
    Rows summary, without_tile, by_cell;
    Rows grid, other_grid, shift, other_shift, d_summary;  // Spare.
    std::vector<Rows> gradients;                           // By layer.
  };

  static int FirstLayerOf(int block) { return 1 + block * kBlockLayers; }

  void ReadInput(const Batch& batch, std::int64_t begin, std::int64_t decisions,
                 Rows& input) const {
    const std::int64_t channels = std::ssize(scales_);
    input.Reshape(kGridCells * decisions, channels);
    input.Fill(0);
    for (std::int64_t decision = 0; decision < decisions; ++decision) {
      const std::uint8_t* bytes =
          &batch.columns()[0].bytes[(begin + decision) * channels * kKinds];
      for (int kind = 0; kind < kKinds; ++kind) {
        float* row = input[BlockOf(kind) * decisions + decision];
        for (std::int64_t channel = 0; channel < channels; ++channel) {
          row[channel] = static_cast<float>(bytes[channel * kKinds + kind]) *
                         scales_[channel];
        }
      }
    }
  }

  float& LogitOf(std::int64_t action, std::int64_t decision,
                 Workspace& w) const {
    const std::int64_t place = logit_places_[action];
    const std::int64_t in_grid = place - w.without_tile.width();
    if (in_grid < 0) return w.without_tile[decision][place];
    return w.by_cell[BlockOf(in_grid % kGridCells) * w.without_tile.count() +
                     decision][in_grid / kGridCells];
  }

  // For the decisions from `begin` up to `end`.
  void Compute(const Batch& batch, std::int64_t begin, std::int64_t end,
               Workspace& w, std::span<float> outputs) const {
    ReadInput(batch, begin, end - begin, w.input);
    layers_[0].Apply(w.input, w.x);
    for (int block = 0; block <= depth_; ++block) {
      const RankConvolution* layer = &layers_[FirstLayerOf(block)];
      Activations& a = w.blocks[block];
      Relu(w.x, a.active);
      SumCells(a.active, kMean, a.pooled);
      if (block == depth_) break;
      layer[kLocal].Apply(a.active, a.hidden);
      layer[kShift].Apply(a.pooled, w.shift);
      AddAndRelu(a.hidden, w.shift);
      layer[kResidual].Apply(a.hidden, w.grid);
      Add(w.x, w.grid);
    }
    const RankConvolution* layer = &layers_[FirstLayerOf(depth_)];
    Activations& a = w.blocks.back();
    layer[kSummary].Apply(a.pooled, w.shift);
    Relu(w.shift, w.summary);
    layer[kCells].Apply(a.active, a.hidden);
    layer[kCellShift].Apply(w.summary, w.shift);
    AddAndRelu(a.hidden, w.shift);
    layer[kLogitsWithoutTile].Apply(w.summary, w.without_tile);
    layer[kLogitsByCell].Apply(a.hidden, w.by_cell);
    for (std::int64_t choice = batch.FirstChoice(begin);
         choice < batch.FirstChoice(end); ++choice) {
      outputs[choice] =
          LogitOf(batch.actions()[choice], batch.owners()[choice] - begin, w);
    }
  }

  // Adds to a layer's gradient, and finds the derivative by its inputs.
  void Back(int layer, const Rows& in, const Rows& d_out, Rows& d_in,
            Workspace& w) const {
    layers_[layer].AddGradient(in, d_out, w.gradients[layer]);
    layers_[layer].Back(d_out, d_in);
  }

  // Completes the derivative by a block's or the head's input.
  static void BackThroughPooling(const Activations& a, const Rows& d_pooled,
                                 Rows& d_active) {
    Combine(d_active, d_pooled, [](float d, float e) { return d + kMean * e; });
    BackThroughRelu(a.active, d_active);
  }

  void BackThroughHead(Workspace& w) const {
    const int first = FirstLayerOf(depth_);
    const Activations& a = w.blocks.back();
    Rows& d_hidden = w.grid;
    Back(first + kLogitsByCell, a.hidden, w.by_cell, d_hidden, w);
    BackThroughRelu(a.hidden, d_hidden);
    SumCells(d_hidden, 1, w.shift);
    Back(first + kCellShift, w.summary, w.shift, w.d_summary, w);
    Back(first + kLogitsWithoutTile, w.summary, w.without_tile, w.shift, w);
    Add(w.d_summary, w.shift);
    BackThroughRelu(w.summary, w.d_summary);
    Rows& d_pooled = w.other_shift;
    Back(first + kSummary, a.pooled, w.d_summary, d_pooled, w);
    Back(first + kCells, a.active, d_hidden, w.x, w);
    BackThroughPooling(a, d_pooled, w.x);
  }

  void BackThroughBlock(int block, Workspace& w) const {
    const int first = FirstLayerOf(block);
    const Activations& a = w.blocks[block];
    Rows& d_hidden = w.grid;
    Rows& d_active = w.other_grid;
    Rows& d_pooled = w.other_shift;
    Back(first + kResidual, a.hidden, w.x, d_hidden, w);
    BackThroughRelu(a.hidden, d_hidden);
    SumCells(d_hidden, 1, w.shift);
    Back(first + kShift, a.pooled, w.shift, d_pooled, w);
    Back(first + kLocal, a.active, d_hidden, d_active, w);
    BackThroughPooling(a, d_pooled, d_active);
    Add(w.x, d_active);
  }

  const std::vector<Parameter> parameters_;
  std::vector<float> weights_;
  const int depth_;
  const std::vector<float> scales_;
  // For each action, its place among the logits without a tile and then those
  // of each channel's cells.
  const std::vector<std::int64_t> logit_places_;
  std::vector<RankConvolution> layers_;
  std::vector<Workspace> workspaces_;  // By worker.
};

// With the same nodes, a bot file could still have other shapes or constants.
bool IsResnet(const LoadedNetwork& loaded) {
  const Network& network = loaded.network;
  const std::vector<Parameter> parameters =
      ParametersOf(network.graph, loaded.checked);
  const int depth = DepthOf(parameters);
  const EncoderInput& input = loaded.inputs[0];
  if (depth < 1 || parameters[0].matrix_rows == 0 || input.scales.empty() ||
      input.shape != TensorShape{input.shape[0], kKinds}) {
    return false;
  }
  Random random(0);
  const StatusOr<Network> wanted = ResnetNetwork(
      loaded.inputs,
      {depth, static_cast<int>(parameters[0].matrix_rows),
       static_cast<int>(network.graph.nodes.back().indices.size())},
      random);
  if (!wanted.ok() || wanted->graph != network.graph) return false;
  const std::string& empty_cells = network.graph.frozen[0];
  return network.tensors.at(empty_cells) == wanted->tensors.at(empty_cells) &&
         std::ranges::equal(network.tensors, wanted->tensors,
                            [](const auto& a, const auto& b) {
                              return a.first == b.first &&
                                     a.second.shape == b.second.shape;
                            });
}

}  // namespace

std::unique_ptr<CpuModel> MakeResnetModel(const LoadedNetwork& network,
                                          int workers) {
  if (!IsResnet(network)) return nullptr;
  return std::make_unique<ResnetModel>(network, workers);
}

}  // namespace zimo
