#include "agents/bot/bot.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <tuple>

#include "env/scoring/stake.h"

namespace zimo {

StatusOr<Bot> Bot::Create(const BotFile& file) {
  ZIMO_ASSIGN_OR_RETURN(
      Interpreter network,
      Interpreter::Create(file.network, file.encoder->inputs));
  Bot bot(file.rooms, *file.encoder, std::move(network));
  bot.checksum_ = file.checksum;
  bot.value_scale_ = file.value_scale;
  if (file.values) {
    ZIMO_ASSIGN_OR_RETURN(
        bot.values_, Interpreter::Create(*file.values, file.encoder->inputs));
  }
  return bot;
}

Status Bot::Covers(const Rules& rules) const {
  const Status covered = rooms_.Covers(rules);
  if (covered.ok()) return Ok();
  if (rooms_.is_general()) {
    return BadInput("the general bot does not cover these rules (",
                    covered.message(), ")");
  }
  return BadInput("the bot was trained for ", rooms_.Name(),
                  ", and does not cover these rules (", covered.message(), ")");
}

Action Bot::Decide(const SeatView& view, Random& random) const {
  if (view.legal().size() == 1) return *view.legal().begin();
  return Rank(view, random)[0].action;
}

void Bot::Encode(const SeatView& view, std::uint8_t* row) const {
  // In a room whose values are all larger, the bot reads them in the units
  // that it learnt.
  const float scale = value_scale_ * ValueScale(view.rules(), rooms_.base());
  encoder_->EncodeInUnits(view, scale, row);
}

Logits Bot::Evaluate(const Interpreter& network, const SeatView& view) const {
  std::array<std::uint8_t, kMaxRowBytes> row;
  Encode(view, row.data());
  return network.Evaluate(row.data(), view.legal());
}

void Bot::AddPoints(const SeatView& view, Ranking& ranking) const {
  if (values_) SetPoints(view, Evaluate(*values_, view), ranking);
}

Ranking Bot::RankWithPoints(const SeatView& view, Random& /*random*/) const {
  std::array<std::uint8_t, kMaxRowBytes> row;
  Encode(view, row.data());
  const Logits logits = network_.Evaluate(row.data(), view.legal());
  Ranking ranking = RankByLogits(view.legal(), {logits.begin(), logits.end()});
  if (values_) {
    SetPoints(view, values_->Evaluate(row.data(), view.legal()), ranking);
  }
  return ranking;
}

void Bot::SetPoints(const SeatView& view, const Logits& stakes,
                    Ranking& ranking) const {
  const float unit = PointsPerStake(*encoder_, rooms_, view.room());
  int slot = 0;
  for (const Action action : view.legal()) {
    if (slot == stakes.size()) break;
    const float points =
        unit * std::clamp(stakes[slot++], -kMostStakes, kMostStakes);
    for (RankedAction& ranked : ranking) {
      if (ranked.action == action) ranked.points = points;
    }
  }
}

Ranking Bot::Rank(const SeatView& view, Random& /*random*/) const {
  const Logits logits = Evaluate(network_, view);
  return RankByLogits(view.legal(), {logits.begin(), logits.end()});
}

Ranking RankByLogits(const ActionSet& legal, std::span<const float> logits) {
  const float highest = std::ranges::max(logits);
  Ranking ranking;
  float total = 0;
  for (const Action action : legal) {
    if (ranking.size() == std::ssize(logits)) break;
    const float odds = std::exp(logits[ranking.size()] - highest);
    ranking.push_back({action, odds});
    total += odds;
  }
  for (RankedAction& ranked : ranking) ranked.probability /= total;
  std::ranges::sort(ranking, {}, [](const RankedAction& ranked) {
    return std::tuple(-ranked.probability, ranked.action.id());
  });
  return ranking;
}

}  // namespace zimo
