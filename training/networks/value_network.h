// A bot's value network starts as a copy of its policy, so it suits any graph
// and any encoder, and its layers already pick out what matters.

#ifndef ZIMO_TRAINING_NETWORKS_VALUE_NETWORK_H_
#define ZIMO_TRAINING_NETWORKS_VALUE_NETWORK_H_

#include <optional>

#include "agents/bot/bot_file.h"
#include "agents/network/graph.h"

namespace zimo {

// The layers that gave the logits are zeroed, so that it first values every
// action at nothing.
Network ValueNetworkFrom(const Network& policy);

struct TrainedValues {
  Network network;
  float reward_unit;  // The stakes that its output counts as 1.
};

// A bot's values as the trainer had them, before BotIn scaled their output.
std::optional<TrainedValues> TrainedValuesOf(const BotFile& bot);

}  // namespace zimo

#endif  // ZIMO_TRAINING_NETWORKS_VALUE_NETWORK_H_
