#include "serve/served_agent.h"

#include <utility>

#include "agents/sampling_agent.h"

namespace zimo {

StatusOr<std::shared_ptr<const ServedAgent>> ServedAgent::Load(
    AgentSource source) {
  std::shared_ptr<ServedAgent> served(new ServedAgent);
  ZIMO_ASSIGN_OR_RETURN(served->parsed_, ParseAgentName(source.agent));
  if (source.make_fallible) {
    ZIMO_ASSIGN_OR_RETURN(served->fallible_, source.make_fallible());
  } else if (!IsBuiltInAgent(served->parsed_.agent)) {
    ZIMO_ASSIGN_OR_RETURN(const BotFile file,
                          FindBotFile(served->parsed_.agent, Rules()));
    ZIMO_ASSIGN_OR_RETURN(Bot bot, Bot::Create(file));
    served->from_file_ = std::make_shared<Bot>(std::move(bot));
  }
  served->source_ = std::move(source);
  return served;
}

bool ServedAgent::KnowsWhenInsisting(const Rules& rules) const {
  if (from_file_ != nullptr) return from_file_->Covers(rules).ok();
  if (!IsShippedAgent(parsed_.agent)) return true;
  const auto bot = FindBotFile(parsed_.agent, rules, Coverage::kWaived);
  return bot.ok() && bot->rooms.Covers(rules).ok();
}

StatusOr<std::shared_ptr<const Agent>> ServedAgent::For(
    const Rules& rules, Coverage coverage) const {
  if (source_.make_fallible) {
    const std::scoped_lock lock(mutex_);
    if (!fallible_->status().ok()) {
      ZIMO_ASSIGN_OR_RETURN(fallible_, source_.make_fallible());
    }
    return fallible_;
  }
  std::shared_ptr<const Agent> agent = from_file_;
  if (from_file_ != nullptr) {
    ZIMO_RETURN_IF_ERROR(CheckCoverage(*from_file_, rules, coverage));
  } else {
    ZIMO_ASSIGN_OR_RETURN(agent, MakeAgent(parsed_.agent, rules, coverage));
  }
  if (parsed_.samples) agent = std::make_shared<SamplingAgent>(agent);
  return agent;
}

}  // namespace zimo
