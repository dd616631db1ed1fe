#include "training/networks/resnet.h"

#include <cmath>
#include <cstdint>
#include <utility>

#include "env/action.h"
#include "env/tile.h"
#include "training/networks/architecture.h"
#include "training/networks/network_builder.h"

namespace zimo {
namespace {

using Name = NetworkBuilder::Name;

Name AsGrid(NetworkBuilder& net, const Name& by_kind) {
  const std::int64_t channels = net.Shape(by_kind)[0];
  const Name empty_cells =
      net.Constant({{channels, kGridCells - kKinds},
                    std::vector<float>(channels * (kGridCells - kKinds))});
  return net.Reshape(
      net.Apply(
          {.op = Op::kConcat, .inputs = {by_kind, empty_cells}, .axis = 1}),
      {channels, kGroups, kRanks});
}

// Each channel's mean. How near a hand is to winning is a sum over its suits,
// which no window can see.
Name Pooled(NetworkBuilder& net, const Name& grid) {
  const Name cells = net.Reshape(grid, {net.Shape(grid)[0], kGridCells});
  return net.Flatten(
      net.Apply({.op = Op::kMean, .inputs = {cells}, .axis = 1}));
}

// Adds a number made from `summary` to each channel of `grid`.
Name Shifted(NetworkBuilder& net, const Name& grid, const Name& summary) {
  const std::int64_t channels = net.Shape(grid)[0];
  return net.Add(grid,
                 net.Reshape(net.Linear(summary, channels), {channels, 1, 1}));
}

// With no norm, the small `gain` is what keeps a deep stack stable at first.
Name Block(NetworkBuilder& net, const Name& x, float gain) {
  const std::int64_t width = net.Shape(x)[0];
  const Name active = net.Relu(x);
  const Name local = net.Conv(active, width, {1, 3});
  const Name hidden = net.Relu(Shifted(net, local, Pooled(net, active)));
  return net.Add(net.Conv(hidden, width, {1, 3}, gain), x);
}

// An action with a tile gets its logit from that tile's cell, in a channel for
// its kind of action. Any other gets its own from the summary.
Name ByAction(NetworkBuilder& net, const Name& x, int actions) {
  const std::int64_t width = net.Shape(x)[0];
  const Name active = net.Relu(x);
  const Name summary = net.Relu(net.Linear(Pooled(net, active), 2 * width));
  const Name hidden =
      net.Relu(Shifted(net, net.Conv(active, width, {1, 1}), summary));

  Node pick = {.op = Op::kTake};
  std::int64_t channels = 0;
  std::int64_t without_tile = 0;
  for (int id = 0; id < actions; ++id) {
    without_tile += Action(id).tile() == kNoTile;
  }
  for (int id = 0, next_without_tile = 0; id < actions; ++id) {
    const Action action(id);
    if (action.tile() == kNoTile) {
      pick.indices.push_back(next_without_tile++);
      continue;
    }
    channels += id == 0 || action.kind() != Action(id - 1).kind();
    pick.indices.push_back(without_tile + (channels - 1) * kGridCells +
                           action.tile());
  }
  constexpr float kGain = NetworkBuilder::kLogitGain;
  pick.inputs = {net.Apply(
      {.op = Op::kConcat,
       .inputs = {net.Linear(summary, without_tile, kGain),
                  net.Flatten(net.Conv(hidden, channels, {1, 1}, kGain))}})};
  return net.Apply(std::move(pick));
}

StatusOr<Network> MakeResnet(const NetworkRequest& request) {
  return ResnetNetwork(
      request.encoder.inputs,
      {request.config.depth(), request.config.width(), request.actions},
      request.random);
}

const RegisteredArchitecture kResnet(
    {"resnet", "tensor", MakeResnet,
     "network.observation network.summary network.joined network.hidden"});

}  // namespace

StatusOr<Network> ResnetNetwork(std::span<const EncoderInput> inputs,
                                const ResnetSizes& sizes, Random& random) {
  NetworkBuilder net(inputs, random);
  Name x = net.Conv(AsGrid(net, "observation"), sizes.width, {1, 1});
  for (int block = 0; block < sizes.depth; ++block) {
    x = Block(net, x, 1 / std::sqrt(static_cast<float>(sizes.depth)));
  }
  return net.Finish(ByAction(net, x, sizes.actions));
}

}  // namespace zimo
