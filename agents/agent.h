// Anything that can take a seat. An agent sees only a SeatView and keeps no
// state, so one can serve many tables and threads at once.

#ifndef ZIMO_AGENTS_AGENT_H_
#define ZIMO_AGENTS_AGENT_H_

#include <optional>
#include <string_view>

#include "base/random.h"
#include "base/small_vector.h"
#include "base/status.h"
#include "env/action.h"
#include "env/view/seat_view.h"

namespace zimo {

struct RankedAction {
  Action action;
  float probability = 0;
  // What the seat can expect from now to the hand's end, after this action.
  std::optional<float> points = std::nullopt;
};
// Likeliest first; ties in action order.
using Ranking = SmallVector<RankedAction, kMaxLegalActions>;

// Gives `chosen` probability 1, and the other members of `all` none.
inline Ranking CertainRanking(Action chosen, const ActionSet& all) {
  Ranking ranking;
  ranking.push_back({chosen, 1});
  for (const Action action : all) {
    if (action != chosen) ranking.push_back({action, 0});
  }
  return ranking;
}

class Agent {
 public:
  virtual ~Agent() = default;

  // The view has at least one legal action.
  virtual Action Decide(const SeatView& view, Random& random) const = 0;

  // Every legal action. By default the agent is certain of its decision.
  virtual Ranking Rank(const SeatView& view, Random& random) const {
    return CertainRanking(Decide(view, random), view.legal());
  }

  // Fills in `points` for the view's legal actions, if the agent can tell. It
  // is apart from Rank because play alone does not need it.
  virtual void AddPoints(const SeatView& /*view*/, Ranking& /*ranking*/) const {
  }

  // Both, for an agent that can share their work.
  virtual Ranking RankWithPoints(const SeatView& view, Random& random) const {
    Ranking ranking = Rank(view, random);
    AddPoints(view, ranking);
    return ranking;
  }

  // That of the bot file that the agent plays from, or empty.
  virtual std::string_view checksum() const { return {}; }

  // An agent that rests on other code, such as a program or a Python function,
  // can fail. It then keeps its first error here, and goes on giving legal but
  // meaningless actions at once. So whoever seats an agent needs no check in
  // its inner loop, but must look here before it uses a result.
  virtual Status status() const { return Ok(); }
};

}  // namespace zimo

#endif  // ZIMO_AGENTS_AGENT_H_
