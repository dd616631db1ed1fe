// A bot as stored: a safetensors file of the policy's weights. Its metadata
// holds the format and feature versions, the rules that it covers, how it was
// trained, and a checksum of everything else.

#ifndef ZIMO_AGENTS_BOT_BOT_FILE_H_
#define ZIMO_AGENTS_BOT_BOT_FILE_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "agents/bot/safetensors.h"
#include "base/status.h"
#include "env/rules/room_family.h"

namespace zimo {

inline constexpr int kBotFormatVersion = 1;
inline constexpr std::size_t kMaxBotBytes = std::size_t{8} << 20;
// The name that a bot has in a run's folder and in an SDK.
inline constexpr std::string_view kBotFileName = "bot.zimo";

struct BotFile {
  RoomFamily rooms;
  FloatTensors weights;         // As policy_network.h names them.
  std::string training = "{}";  // JSON, for people.
};

StatusOr<BotFile> ParseBotFile(std::string_view bytes);
StatusOr<BotFile> ReadBotFile(const std::string& path);

std::string SerializeBotFile(const BotFile& bot);

// What a bot file's `checksum` must be.
std::string ChecksumOf(const Safetensors& file);

}  // namespace zimo

#endif  // ZIMO_AGENTS_BOT_BOT_FILE_H_
