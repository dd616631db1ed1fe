// A training run's checkpoint as a file, and the bot that it holds. This is not
// part of the shipped runtime.

#ifndef ZIMO_AGENTS_CHECKPOINT_CHECKPOINT_FILE_H_
#define ZIMO_AGENTS_CHECKPOINT_CHECKPOINT_FILE_H_

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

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

inline constexpr int kCheckpointFormatVersion = 3;
// Protobuf's limit.
inline constexpr std::size_t kMaxCheckpointBytes = std::size_t{2} << 30;
// Before so many steps, a value network's estimates would only mislead. Large
// minibatches need half as many.
constexpr std::int64_t LeastValueSteps(int minibatch) {
  return minibatch >= 1536 ? 200 : 400;
}

// The files in a run's checkpoints/, newest first.
std::vector<std::filesystem::path> CheckpointsIn(
    const std::filesystem::path& run);

std::string SerializeCheckpoint(const proto::Checkpoint& checkpoint);
// Reads every format version.
// Damage is a Failure. A newer format is BadInput, as no fallback can help.
StatusOr<proto::Checkpoint> ParseCheckpoint(std::string_view bytes);

void StoreNetwork(const Network& network, proto::NetworkState& state);
// The network is not checked.
StatusOr<Network> NetworkIn(const proto::NetworkState& state);

// The rooms that a run sets out to train on.
StatusOr<RoomFamily> FamilyOf(const proto::TrainConfig& config);

float ValueScaleOf(const proto::TrainConfig& config);

// The policy as a bot, as the run writes it beside this checkpoint. It is not
// checked.
StatusOr<BotFile> BotIn(const proto::Checkpoint& checkpoint);
// From a checkpoint file, and checked.
StatusOr<BotFile> ReadCheckpointBot(const std::string& path);

}  // namespace zimo

#endif  // ZIMO_AGENTS_CHECKPOINT_CHECKPOINT_FILE_H_
