// What the page shows to help a seat: an agent's ranking, and the waits. Both
// are made from that seat's view.

#ifndef ZIMO_WEB_ADVICE_H_
#define ZIMO_WEB_ADVICE_H_

#include "agents/agent.h"
#include "base/json_fwd.h"
#include "env/view/seat_view.h"

namespace zimo {

// `decision` counts the seat's own earlier decisions in the hand. It seeds the
// agent, so that a review repeats the advice that was given in play.
Ranking Advise(const Agent& agent, const SeatView& view, int decision);

// Each choice with its kind, the tiles that it would show, its probability
// and any points.
Json ChoicesToJson(const Ranking& ranking);

// The shanten, whether the hand is `hopeless`, and the winning tiles `now` or
// `after` each legal discard that leaves the hand ready.
Json WaitsToJson(const SeatView& view);

}  // namespace zimo

#endif  // ZIMO_WEB_ADVICE_H_
