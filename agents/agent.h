// Anything that can take a seat. An agent sees only a SeatView and keeps no
// state, so one can serve many tables and threads at once.

#ifndef ZIMO_AGENTS_AGENT_H_
#define ZIMO_AGENTS_AGENT_H_

#include "base/random.h"
#include "base/small_vector.h"
#include "env/action.h"
#include "env/view/seat_view.h"

namespace zimo {

struct RankedAction {
  Action action;
  float probability = 0;
};
// Likeliest first; ties in action order.
using Ranking = SmallVector<RankedAction, kMaxLegalActions + 1>;

class Agent {
 public:
  virtual ~Agent() = default;

  // The view has at least one legal action.
  virtual Action Decide(const SeatView& view, Random& random) const = 0;

  // Every legal action. By default the agent is certain of its decision.
  virtual Ranking Rank(const SeatView& view, Random& random) const {
    const Action chosen = Decide(view, random);
    Ranking ranking;
    ranking.push_back({chosen, 1});
    for (const Action action : view.legal()) {
      if (action != chosen) ranking.push_back({action, 0});
    }
    return ranking;
  }
};

}  // namespace zimo

#endif  // ZIMO_AGENTS_AGENT_H_
