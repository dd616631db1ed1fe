#include "agents/roster.h"

#include <filesystem>
#include <system_error>
#include <utility>

#include "agents/bot/bot.h"
#include "agents/greedy.h"
#include "agents/random_agent.h"
#include "models/shipped.h"

namespace zimo {

StatusOr<BotFile> FindBotFile(const std::string& name, const Rules& rules) {
  if (Lowercase(name) == "pretrained") {
    const auto bytes = ShippedBot(rules.preset + ".zimo");
    if (!bytes) return BadInput("no bot is shipped for ", rules.preset);
    return ParseBotFile(*bytes);
  }
  std::error_code ignored;
  if (!std::filesystem::exists(name, ignored)) {
    return BadInput(
        "there is no agent or file named ", name, "; choose from ",
        "random, greedy, planner, pretrained, or a bot file's path");
  }
  return ReadBotFile(name);
}

StatusOr<std::unique_ptr<Agent>> MakeAgent(const std::string& name,
                                           const Rules& rules,
                                           Coverage coverage) {
  const std::string word = Lowercase(name);
  if (word == "random") return std::make_unique<RandomAgent>();
  if (word == "greedy") return std::make_unique<GreedyAgent>();
  ZIMO_ASSIGN_OR_RETURN(const BotFile file, FindBotFile(name, rules));
  ZIMO_ASSIGN_OR_RETURN(Bot bot, Bot::Create(file));
  if (const Status covered = bot.Covers(rules);
      !covered.ok() && coverage == Coverage::kRequired) {
    return BadInput(covered.message(), "; adapt it with `zimo train --init`, ",
                    "or insist with --any-rules");
  }
  return std::make_unique<Bot>(std::move(bot));
}

}  // namespace zimo
