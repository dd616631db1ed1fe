// Agents by the names that users give them: `random`, `greedy`, `planner`,
// `pretrained`, `general`, or the path of a bot file, a checkpoint or a run's
// folder. Any may end in a level, as in `pretrained@3`, or in `@sample` or
// `@take_wins`.

#ifndef ZIMO_AGENTS_ROSTER_H_
#define ZIMO_AGENTS_ROSTER_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "agents/agent.h"
#include "agents/bot/bot.h"
#include "agents/bot/bot_file.h"
#include "agents/levels.h"
#include "base/status.h"
#include "env/rules/rules.h"

namespace zimo {

// Whether a bot must have been trained on the rules that it plays.
enum class Coverage : std::uint8_t { kRequired, kWaived };

inline Coverage CoverageFor(bool any_rules) {
  return any_rules ? Coverage::kWaived : Coverage::kRequired;
}

// Refuses `exec:COMMAND`, so a name from a file or a request is safe here.
StatusOr<std::unique_ptr<Agent>> MakeAgent(
    const std::string& name, const Rules& rules,
    Coverage coverage = Coverage::kRequired);

// Makes one agent that has been chosen already, for any rules.
using AgentMaker =
    std::function<StatusOr<std::unique_ptr<Agent>>(const Rules&, Coverage)>;

// Such a name is a program to run: see exec_agent.h.
inline constexpr std::string_view kExecPrefix = "exec:";
bool IsExecName(std::string_view name);

inline constexpr std::string_view kSampleSuffix = "sample";
inline constexpr std::string_view kTakeWinsSuffix = "take_wins";

struct AgentName {
  std::string agent;
  int level = kHighestLevel;
  bool samples = false;
  bool take_wins = false;
};

// Splits off the endings, unless a file has the whole name or it is a command.
StatusOr<AgentName> ParseAgentName(const std::string& name);
// Makes the agent play as the name's endings say.
std::unique_ptr<Agent> WithEndings(std::unique_ptr<Agent> agent,
                                   const AgentName& name);
// Whether a name without a level is a word of the roster, and not a path.
bool IsBuiltInAgent(const std::string& name);
// Whether it is a word of the roster that names a shipped bot.
bool IsShippedAgent(const std::string& name);

// `pretrained`, or `planner` where no shipped bot covers the rules.
std::string DefaultAgentFor(const Rules& rules);

Status CheckCoverage(const Bot& bot, const Rules& rules, Coverage coverage);

// Checkpoints need Protobuf, which Python's module cannot link. So a program
// that wants their paths to name bots says how to read them, before any thread
// starts.
inline constexpr std::string_view kCheckpointExtension = ".checkpoint";
using CheckpointReader = StatusOr<BotFile> (*)(const std::string& path);
void ReadCheckpointsWith(CheckpointReader reader);

// `general`, `pretrained` or a path. `pretrained` is the preset's shipped bot
// if that covers the rules or coverage is waived, and otherwise the general
// one.
StatusOr<BotFile> FindBotFile(const std::string& name, const Rules& rules,
                              Coverage coverage = Coverage::kRequired);

}  // namespace zimo

#endif  // ZIMO_AGENTS_ROSTER_H_
