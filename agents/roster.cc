#include "agents/roster.h"

#include <cstddef>
#include <filesystem>
#include <system_error>
#include <utility>

#include "agents/greedy.h"
#include "agents/planner/planner.h"
#include "agents/random_agent.h"
#include "agents/sampling_agent.h"
#include "models/shipped.h"

namespace zimo {
namespace {

class OwningLeveledAgent : public LeveledAgent {
 public:
  OwningLeveledAgent(std::unique_ptr<Agent> full_strength, int level,
                     bool take_wins)
      : LeveledAgent(*full_strength, level, take_wins),
        owned_(std::move(full_strength)) {}

 private:
  std::unique_ptr<Agent> owned_;
};

CheckpointReader checkpoint_reader = nullptr;

}  // namespace

void ReadCheckpointsWith(CheckpointReader reader) {
  checkpoint_reader = reader;
}

bool IsExecName(std::string_view name) {
  return Lowercase(name).starts_with(kExecPrefix);
}

StatusOr<AgentName> ParseAgentName(const std::string& name) {
  if (IsExecName(name)) return AgentName{name};
  const std::size_t at = name.rfind('@');
  std::error_code ignored;
  if (at == std::string::npos || std::filesystem::exists(name, ignored)) {
    return AgentName{name};
  }
  const std::string ending = Lowercase(name.substr(at + 1));
  const auto level = ParseInteger(ending);
  if (!level && ending != kSampleSuffix && ending != kTakeWinsSuffix) {
    return AgentName{name};
  }
  if (level && (*level < kLowestLevel || *level > kHighestLevel)) {
    return BadInput("the level in ", name, " must be from 1 to 5");
  }
  ZIMO_ASSIGN_OR_RETURN(AgentName parsed, ParseAgentName(name.substr(0, at)));
  parsed.level = static_cast<int>(level.value_or(parsed.level));
  parsed.samples |= ending == kSampleSuffix;
  parsed.take_wins |= ending == kTakeWinsSuffix;
  return parsed;
}

std::unique_ptr<Agent> WithEndings(std::unique_ptr<Agent> agent,
                                   const AgentName& name) {
  if (name.samples) agent = std::make_unique<SamplingAgent>(std::move(agent));
  return std::make_unique<OwningLeveledAgent>(std::move(agent), name.level,
                                              name.take_wins);
}

bool IsBuiltInAgent(const std::string& name) {
  const std::string word = Lowercase(name);
  return word == "random" || word == "greedy" || word == "planner" ||
         IsShippedAgent(name);
}

bool IsShippedAgent(const std::string& name) {
  const std::string word = Lowercase(name);
  return word == "pretrained" || word == "general";
}

Status CheckCoverage(const Bot& bot, const Rules& rules, Coverage coverage) {
  if (coverage == Coverage::kWaived) return Ok();
  const Status covered = bot.Covers(rules);
  if (covered.ok()) return Ok();
  return BadInput(covered.message(), "; adapt it with `zimo train --init`, ",
                  "or insist with --any-rules");
}

std::string DefaultAgentFor(const Rules& rules) {
  const StatusOr<BotFile> bot = FindBotFile("pretrained", rules);
  return bot.ok() && bot->rooms.Covers(rules).ok() ? "pretrained" : "planner";
}

StatusOr<BotFile> FindBotFile(const std::string& name, const Rules& rules,
                              Coverage coverage) {
  if (IsExecName(name)) {
    return BadInput(
        Quoted(name), " is not allowed here: a program can only ",
        "take a seat, named by a command line or a Python argument");
  }
  if (IsShippedAgent(name)) {
    const auto own = ShippedBot(rules.preset + ".zimo");
    if (own && Lowercase(name) == "pretrained") {
      ZIMO_ASSIGN_OR_RETURN(BotFile bot, ParseBotFile(*own));
      if (coverage == Coverage::kWaived || bot.rooms.Covers(rules).ok()) {
        return bot;
      }
    }
    return ParseBotFile(ShippedBot("general.zimo").value_or(""));
  }
  std::error_code ignored;
  if (!std::filesystem::exists(name, ignored)) {
    return BadInput(
        "there is no agent or file named ", name, "; choose from ",
        "random, greedy, planner, pretrained, general, or a bot file's path");
  }
  if (name.ends_with(kCheckpointExtension) && checkpoint_reader != nullptr) {
    return checkpoint_reader(name);
  }
  const bool is_run = std::filesystem::is_directory(name, ignored);
  return ReadBotFile(is_run ? std::filesystem::path(name) / kBotFileName
                            : std::filesystem::path(name));
}

StatusOr<std::unique_ptr<Agent>> MakeAgent(const std::string& name,
                                           const Rules& rules,
                                           Coverage coverage) {
  ZIMO_ASSIGN_OR_RETURN(const AgentName parsed, ParseAgentName(name));
  if (parsed.agent != name) {
    ZIMO_ASSIGN_OR_RETURN(auto agent, MakeAgent(parsed.agent, rules, coverage));
    return WithEndings(std::move(agent), parsed);
  }
  const std::string word = Lowercase(name);
  if (word == "random") return std::make_unique<RandomAgent>();
  if (word == "greedy") return std::make_unique<GreedyAgent>();
  if (word == "planner") return std::make_unique<PlannerAgent>();
  ZIMO_ASSIGN_OR_RETURN(const BotFile file, FindBotFile(name, rules, coverage));
  ZIMO_ASSIGN_OR_RETURN(Bot bot, Bot::Create(file));
  ZIMO_RETURN_IF_ERROR(CheckCoverage(bot, rules, coverage));
  return std::make_unique<Bot>(std::move(bot));
}

}  // namespace zimo
