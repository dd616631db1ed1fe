// A user's critic as stored. It is a safetensors file like a bot's, but of a
// format of its own, since no bot may read hidden tiles.

#ifndef ZIMO_TRAINING_NETWORKS_CRITIC_FILE_H_
#define ZIMO_TRAINING_NETWORKS_CRITIC_FILE_H_

#include <string>
#include <string_view>
#include <vector>

#include "agents/network/graph.h"
#include "base/status.h"
#include "env/observation/encoder.h"

namespace zimo {

inline constexpr int kCriticFormatVersion = 1;

struct CriticFile {
  const Encoder* encoder = nullptr;
  // In place of each action's logit, it gives that action's value.
  Network network;
};

// One flat `observation`: the encoder's row, and then HiddenInputsAndTiles.
std::vector<EncoderInput> CriticInputs(const Encoder& encoder);

// Refuses a network that cannot be run, or is for another number of actions.
StatusOr<CriticFile> ParseCriticFile(std::string_view bytes, int actions);
std::string SerializeCriticFile(const CriticFile& critic);

}  // namespace zimo

#endif  // ZIMO_TRAINING_NETWORKS_CRITIC_FILE_H_
