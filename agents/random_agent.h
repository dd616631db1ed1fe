// Plays uniformly at random among the legal actions.

#ifndef ZIMO_AGENTS_RANDOM_AGENT_H_
#define ZIMO_AGENTS_RANDOM_AGENT_H_

#include "agents/agent.h"

namespace zimo {

class RandomAgent : public Agent {
 public:
  Action Decide(const SeatView& view, Random& random) const override {
    return view.legal().Sample(random);
  }

  Ranking Rank(const SeatView& view, Random& random) const override {
    Ranking ranking = Agent::Rank(view, random);
    for (RankedAction& ranked : ranking) {
      ranked.probability = 1.0F / static_cast<float>(ranking.size());
    }
    return ranking;
  }
};

}  // namespace zimo

#endif  // ZIMO_AGENTS_RANDOM_AGENT_H_
