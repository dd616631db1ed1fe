// The rules of a command that seats agents, which a bot can supply.

#ifndef ZIMO_CLI_BOTS_OWN_RULES_H_
#define ZIMO_CLI_BOTS_OWN_RULES_H_

#include <span>
#include <string>

#include "agents/roster.h"
#include "cli/command.h"

namespace zimo {

// `named`, unless --rules was left out and the first bot file among `agents`
// was trained for others. Then they are that bot's own.
inline StatusOr<Rules> RulesForAgents(const Flags& flags, Rules named,
                                      std::span<const std::string> agents,
                                      Coverage coverage) {
  if (flags.Given("--rules") || coverage == Coverage::kWaived) return named;
  for (const std::string& agent : agents) {
    ZIMO_ASSIGN_OR_RETURN(const AgentName name, ParseAgentName(agent));
    if (IsExecName(agent) || IsBuiltInAgent(name.agent)) continue;
    ZIMO_ASSIGN_OR_RETURN(const BotFile bot, FindBotFile(name.agent, named));
    return bot.rooms.Covers(named).ok() ? named : bot.rooms.base();
  }
  return named;
}

}  // namespace zimo

#endif  // ZIMO_CLI_BOTS_OWN_RULES_H_
