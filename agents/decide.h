// One decision for a game server: the host's list of legal actions has the
// last word, and the same request always gets the same answer.
//
//   const Decision decision = Decide(bot, position, {.level = 3});

#ifndef ZIMO_AGENTS_DECIDE_H_
#define ZIMO_AGENTS_DECIDE_H_

#include <cstdint>

#include "agents/agent.h"
#include "agents/levels.h"
#include "env/query/position.h"

namespace zimo {

struct DecideOptions {
  int level = kHighestLevel;
  // Mixed with the position, so one seed can serve a whole match.
  std::uint64_t seed = 0;
  bool points = true;  // Whether the ranking has them, from a bot with values.
  bool take_wins = false;  // Whether a legal win is always the answer.
};

struct Decision {
  Action action;  // Always one of Position::allowed().
  // Starts with `action`. Leaves out what the seat has not the tiles for.
  Ranking ranked;
  bool rules_disagree = false;
};

// Allocates only if the agent does.
Decision Decide(const Agent& agent, const Position& position,
                const DecideOptions& options = {});

}  // namespace zimo

#endif  // ZIMO_AGENTS_DECIDE_H_
