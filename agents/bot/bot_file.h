// A bot as stored: a safetensors file of the policy's tensors. Its metadata
// holds the graph, the encoder that it reads, the rules that it covers, how it
// was trained, and a checksum of everything else.

#ifndef ZIMO_AGENTS_BOT_BOT_FILE_H_
#define ZIMO_AGENTS_BOT_BOT_FILE_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "agents/network/graph.h"
#include "agents/network/graph_check.h"
#include "agents/network/safetensors.h"
#include "base/status.h"
#include "env/observation/encoder.h"
#include "env/room.h"
#include "env/rules/room_family.h"

namespace zimo {

inline constexpr int kBotFormatVersion = 3;
inline constexpr std::size_t kMaxBotBytes = std::size_t{64} << 20;
// The name that a bot has in a run's folder and in an SDK.
inline constexpr std::string_view kBotFileName = "bot.zimo";

struct BotFile {
  RoomFamily rooms;
  const Encoder* encoder = nullptr;
  Network network;
  std::string training = "{}";  // JSON, for people.
  // A second network on the same encoder. In place of each action's logit, it
  // gives the stakes that the seat can expect after that action.
  std::optional<Network> values = std::nullopt;
  std::string checksum{};  // Of the file that it was read from, if any.
  // Under its base rules, the networks read each score value divided by this.
  float value_scale = 1;
  // Whether the policy aims at the points that the values give: see points.h.
  bool plays_for_points = false;
};

// For whoever feeds a bot's network by an encoder alone, which knows no scale.
Status CheckReadsPlainValues(const BotFile& bot);

// The points that a value network counts as one stake under `rules`.
float PointsPerStake(const Encoder& encoder, const RoomFamily& trained_on,
                     const Room& room);
// A value network's output is held within this, so that points stay finite.
inline constexpr float kMostStakes = 1e9F;

// Refuses a network that cannot be run, or that does not give logits for the
// bot's rules. Gives the policy's graph.
StatusOr<CheckedGraph> CheckBot(const BotFile& bot);

// These read every format version, and check the bot.
StatusOr<BotFile> ParseBotFile(std::string_view bytes);
StatusOr<BotFile> ReadBotFile(const std::string& path);

std::string SerializeBotFile(const BotFile& bot);

// What a bot file's `checksum` must be.
std::string ChecksumOf(const Safetensors& file);

}  // namespace zimo

#endif  // ZIMO_AGENTS_BOT_BOT_FILE_H_
