// The built-in networks, by the names that `--network` takes. An architecture
// is a function that makes a graph with random weights. docs/networks.md shows
// how to add one.

#ifndef ZIMO_TRAINING_NETWORKS_ARCHITECTURE_H_
#define ZIMO_TRAINING_NETWORKS_ARCHITECTURE_H_

#include <string_view>

#include "agents/network/graph.h"
#include "base/random.h"
#include "base/status.h"
#include "env/observation/encoder.h"
#include "proto/training.pb.h"

namespace zimo {

struct NetworkRequest {
  const proto::NetworkConfig& config;
  const Encoder& encoder;
  int actions;  // The logits that a decision needs.
  Random& random;
};

struct Architecture {
  std::string_view name;
  std::string_view encoder;
  StatusOr<Network> (*make)(const NetworkRequest& request);
  // The sizes that it does not read, so that a user who sets one is told. They
  // are separated by spaces, as in "network.depth network.width".
  std::string_view ignored_settings = {};
};

// An architecture's own file registers it, by defining one of these.
struct RegisteredArchitecture {
  explicit RegisteredArchitecture(const Architecture& architecture);
};

StatusOr<Architecture> FindArchitecture(std::string_view name);

}  // namespace zimo

#endif  // ZIMO_TRAINING_NETWORKS_ARCHITECTURE_H_
