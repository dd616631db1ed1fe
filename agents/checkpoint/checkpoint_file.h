// A training run's checkpoint as a file, and the bot that it holds. This is not
// part of the shipped runtime.

#ifndef ZIMO_AGENTS_CHECKPOINT_CHECKPOINT_FILE_H_
#define ZIMO_AGENTS_CHECKPOINT_CHECKPOINT_FILE_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "agents/bot/bot_file.h"
#include "agents/network/graph.h"
#include "agents/roster.h"
#include "base/status.h"

namespace zimo {

namespace proto {
class Checkpoint;
class NetworkState;
class TrainConfig;
}  // namespace proto

inline constexpr int kCheckpointFormatVersion = 2;
// Protobuf's limit.
inline constexpr std::size_t kMaxCheckpointBytes = std::size_t{2} << 30;

std::string SerializeCheckpoint(const proto::Checkpoint& checkpoint);
// Reads every format version.
// Damage is a Failure. A newer format is BadInput, as no fallback can help.
StatusOr<proto::Checkpoint> ParseCheckpoint(std::string_view bytes);

void StoreNetwork(const Network& network, proto::NetworkState& state);
// The network is not checked.
StatusOr<Network> NetworkIn(const proto::NetworkState& state);

// The rooms that a run sets out to train on.
StatusOr<RoomFamily> FamilyOf(const proto::TrainConfig& config);

// What the run writes as bot.zimo beside this checkpoint. It is not checked.
StatusOr<BotFile> BotIn(const proto::Checkpoint& checkpoint);
// From a checkpoint file, and checked.
StatusOr<BotFile> ReadCheckpointBot(const std::string& path);

}  // namespace zimo

#endif  // ZIMO_AGENTS_CHECKPOINT_CHECKPOINT_FILE_H_
