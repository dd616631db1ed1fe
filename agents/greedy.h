// The fixed yardstick. It races to the nearest legal win and ignores value and
// danger. Published figures rest on it, so its play must never change:
//
// - It always wins when it can.
// - It discards for the lowest shanten, then the most unseen accepting tiles,
//   then the highest tile.
// - It makes a kong unless that raises its shanten.
// - It calls a pung or chow if, after its best discard, that is strictly better
//   by the first two tests.
// - Its opening choices are those of opening.h.

#ifndef ZIMO_AGENTS_GREEDY_H_
#define ZIMO_AGENTS_GREEDY_H_

#include "agents/agent.h"

namespace zimo {

class GreedyAgent : public Agent {
 public:
  Action Decide(const SeatView& view, Random& random) const override;
};

}  // namespace zimo

#endif  // ZIMO_AGENTS_GREEDY_H_
