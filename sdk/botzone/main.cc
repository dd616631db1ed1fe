// The program that `zimo export --format botzone` writes. It is linked
// statically, since the site's C library is older than ours.

#include <iostream>
#include <string>
#include <string_view>

#include "agents/bot/bot.h"
#include "agents/bot/bot_file.h"
#include "base/file.h"
#include "base/status.h"
#include "env/query/botzone_tiles.h"
#include "env/room.h"
#include "sdk/botzone/carried_bot.h"
#include "sdk/botzone/interaction.h"

namespace zimo {
namespace {

// A sandbox may have no /proc.
StatusOr<std::string> ReadOwnFile(const std::string& started_as) {
  StatusOr<std::string> file = ReadFile("/proc/self/exe", 2 * kMaxBotBytes);
  return file.ok() ? file : ReadFile(started_as, 2 * kMaxBotBytes);
}

Status Run(const std::string& started_as) {
  ZIMO_ASSIGN_OR_RETURN(const std::string program, ReadOwnFile(started_as));
  ZIMO_ASSIGN_OR_RETURN(const std::string_view bytes, CarriedBot(program));
  ZIMO_ASSIGN_OR_RETURN(const BotFile file, ParseBotFile(bytes));
  ZIMO_ASSIGN_OR_RETURN(const Bot bot, Bot::Create(file));
  ZIMO_ASSIGN_OR_RETURN(const Room room, Room::Parse(kBotzoneRules));
  return PlayOnBotzone(room, bot, /*seed=*/0, std::cin, std::cout);
}

}  // namespace
}  // namespace zimo

int main(int argc, char** argv) {
  const zimo::Status status = zimo::Run(argc > 0 ? argv[0] : "");
  if (status.ok()) return 0;
  std::cerr << "zimo: " << status.message() << '\n';
  return status.code() == zimo::StatusCode::kBadInput ? 2 : 1;
}
