// What an agent's ranking says of the action that was played.

#ifndef ZIMO_WEB_JUDGEMENT_H_
#define ZIMO_WEB_JUDGEMENT_H_

#include <algorithm>
#include <optional>

#include "agents/agent.h"
#include "env/scoring/stake.h"

namespace zimo {

struct Judgement {
  // The agent thinks it as likely as any.
  bool agrees = true;
  // Points, against the agent's first choice. None from an agent without any.
  std::optional<float> lost = {};
  // Worth a player's attention: a real loss, or without points any difference.
  bool mistake = false;
};

inline Judgement Judge(const Room& room, const Ranking& ranking,
                       Action action) {
  // Of one seat's part in a plain win. Closer choices are a matter of taste.
  constexpr float kLeastRealLoss = 0.05F;
  const RankedAction& played =
      *std::ranges::find(ranking, action, &RankedAction::action);
  const bool agrees = played.probability >= ranking[0].probability;
  if (!played.points || !ranking[0].points) return {agrees, {}, !agrees};
  const float lost =
      agrees ? 0 : std::max(*ranking[0].points - *played.points, 0.F);
  return {agrees, lost,
          lost >= kLeastRealLoss * StakeOf(room, /*in_plain_wins=*/true)};
}

}  // namespace zimo

#endif  // ZIMO_WEB_JUDGEMENT_H_
