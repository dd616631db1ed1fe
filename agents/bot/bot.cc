#include "agents/bot/bot.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "env/observation/features.h"

namespace zimo {

StatusOr<Bot> Bot::Create(const BotFile& file) {
  ZIMO_ASSIGN_OR_RETURN(PolicyNetwork network,
                        PolicyNetwork::Create(file.weights));
  return Bot(file.rooms, std::move(network));
}

Status Bot::Covers(const Rules& rules) const {
  const Status covered = rooms_.Covers(rules);
  if (covered.ok()) return Ok();
  return BadInput("the bot was trained for ", rooms_.Name(),
                  ", and does not cover these rules (", covered.message(), ")");
}

Action Bot::Decide(const SeatView& view, Random& random) const {
  if (view.legal().size() == 1) return *view.legal().begin();
  return Rank(view, random)[0].action;
}

Ranking Bot::Rank(const SeatView& view, Random& /*random*/) const {
  Features features;
  EncodeFeatures(view, features);
  const Logits logits = network_.Evaluate(features);
  const float highest = std::ranges::max(logits);
  Ranking ranking;
  float total = 0;
  for (int slot = 0; slot < logits.size(); ++slot) {
    ranking.push_back(
        {Action(features.actions[slot]), std::exp(logits[slot] - highest)});
    total += ranking[slot].probability;
  }
  for (RankedAction& ranked : ranking) ranked.probability /= total;
  std::ranges::sort(ranking, {}, [](const RankedAction& ranked) {
    return std::tuple(-ranked.probability, ranked.action.id());
  });
  return ranking;
}

}  // namespace zimo
