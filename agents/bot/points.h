// Makes one answer of a bot's policy and its values.
//
// The policy learns from the differences between choices and the values from
// results, so the policy ranks close choices better. Where the two disagree,
// the points are made to follow it. Only a win that the rules have priced
// overrules the policy.

#ifndef ZIMO_AGENTS_BOT_POINTS_H_
#define ZIMO_AGENTS_BOT_POINTS_H_

#include "agents/agent.h"

namespace zimo {

// Every action in `ranking` has points. `win_is_priced` says that a win's are
// the rules', and not an estimate. Afterwards the first action has the most.
void ReconcilePoints(bool win_is_priced, Ranking& ranking);

}  // namespace zimo

#endif  // ZIMO_AGENTS_BOT_POINTS_H_
