// One of a service's agents, ready to play whatever rules it can. A bot file is
// read once, when this is made. Thread-safe.

#ifndef ZIMO_SERVE_SERVED_AGENT_H_
#define ZIMO_SERVE_SERVED_AGENT_H_

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "agents/agent.h"
#include "agents/bot/bot.h"
#include "agents/roster.h"
#include "base/status.h"

namespace zimo {

struct AgentSource {
  std::string name;   // What requests call it.
  std::string agent;  // As the roster names it.
  // For an agent that plays any rules and can fail, such as a program. A
  // failure is one request's error, and the next request gets a new agent.
  std::function<StatusOr<std::unique_ptr<Agent>>()> make_fallible = nullptr;
};

class ServedAgent {
 public:
  static StatusOr<std::shared_ptr<const ServedAgent>> Load(AgentSource source);

  const AgentSource& source() const { return source_; }
  // The endings of its name, such as the level in `pretrained@3`.
  const AgentName& endings() const { return parsed_; }
  // Empty unless it was read from a file.
  std::string_view checksum() const {
    return from_file_ == nullptr ? "" : from_file_->checksum();
  }

  // The agent for those rules, which may be kept unless it is fallible.
  StatusOr<std::shared_ptr<const Agent>> For(const Rules& rules,
                                             Coverage coverage) const;

  // Whether the agent that Coverage::kWaived gives was trained on the rules.
  bool KnowsWhenInsisting(const Rules& rules) const;

 private:
  ServedAgent() = default;

  AgentSource source_;
  AgentName parsed_;
  std::shared_ptr<const Bot> from_file_;

  mutable std::mutex mutex_;
  mutable std::shared_ptr<const Agent> fallible_;
};

}  // namespace zimo

#endif  // ZIMO_SERVE_SERVED_AGENT_H_
