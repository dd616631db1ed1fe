// The agent `exec:COMMAND`: any program that answers snapshots as `zimo serve`
// does, a JSON line for a JSON line. docs/evaluation.md has the protocol.
//
// Whoever chooses the name chooses what runs on this machine. So pass only a
// name that the user typed on a command line or gave as a Python argument. A
// name from a file or a request goes to MakeAgent, which refuses `exec:`.

#ifndef ZIMO_AGENTS_EXEC_AGENT_H_
#define ZIMO_AGENTS_EXEC_AGENT_H_

#include <memory>
#include <string>

#include "agents/agent.h"
#include "agents/roster.h"
#include "base/child_process.h"
#include "base/status.h"
#include "env/rules/rules.h"

namespace zimo {

using ExecOptions = WaitLimits;

// One copy of the program starts at the first decision, and threads take turns
// at it. If it hangs, dies or answers badly, Agent::status() says so.
StatusOr<std::unique_ptr<Agent>> MakeExecAgent(const std::string& name,
                                               const ExecOptions& options);

// MakeAgent, or MakeExecAgent for a name that starts with `exec:`.
StatusOr<std::unique_ptr<Agent>> MakeAgentOrProgram(const std::string& name,
                                                    const Rules& rules,
                                                    Coverage coverage,
                                                    const ExecOptions& options);

}  // namespace zimo

#endif  // ZIMO_AGENTS_EXEC_AGENT_H_
