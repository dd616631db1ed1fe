// The `resnet` architecture: residual blocks of convolutions over the `tensor`
// observation. It is given no look-ahead, so it must learn what a hand is.

#ifndef ZIMO_TRAINING_NETWORKS_RESNET_H_
#define ZIMO_TRAINING_NETWORKS_RESNET_H_

#include <cstdint>
#include <span>

#include "agents/network/graph.h"
#include "base/random.h"
#include "base/status.h"
#include "env/observation/encoder.h"
#include "env/tile.h"

namespace zimo {

// The kinds lie on a grid, a row for each suit and one for the honours, so that
// a window three ranks wide never joins two suits.
inline constexpr std::int64_t kGridCells = kGroups * kRanks;

struct ResnetSizes {
  int depth;
  int width;
  int actions;
};

StatusOr<Network> ResnetNetwork(std::span<const EncoderInput> inputs,
                                const ResnetSizes& sizes, Random& random);

}  // namespace zimo

#endif  // ZIMO_TRAINING_NETWORKS_RESNET_H_
