#include "agents/bot/bot.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <tuple>

#include "agents/bot/points.h"
#include "env/scoring/stake.h"
#include "env/view/win_points.h"

namespace zimo {
namespace {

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

Ranking WithoutPoints(Ranking ranking) {
  for (RankedAction& ranked : ranking) ranked.points.reset();
  return ranking;
}

}  // namespace

StatusOr<Bot> Bot::Create(const BotFile& file) {
  ZIMO_ASSIGN_OR_RETURN(
      Interpreter network,
      Interpreter::Create(file.network, file.encoder->inputs));
  Bot bot(file.rooms, *file.encoder, std::move(network));
  bot.checksum_ = file.checksum;
  bot.value_scale_ = file.value_scale;
  if (file.values) {
    bot.plays_for_points_ = file.plays_for_points;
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

Ranking Bot::Evaluate(const SeatView& view, bool with_points) const {
  std::array<std::uint8_t, kMaxRowBytes> row;
  Encode(view, row.data());
  Ranking ranking = CertainRanking(*view.legal().begin(), {});
  if (view.legal().size() > 1) {
    const Logits logits = network_.Evaluate(row.data(), view.legal());
    ranking = RankByLogits(view.legal(), {logits.begin(), logits.end()});
  }
  if (with_points && values_) SetPoints(view, row.data(), ranking);
  return ranking;
}

void Bot::SetPoints(const SeatView& view, const std::uint8_t* row,
                    Ranking& ranking) const {
  const Logits stakes = values_->Evaluate(row, view.legal());
  const float unit = PointsPerStake(*encoder_, rooms_, view.room());
  const std::optional<float> win =
      view.legal().Has(Action::Win()) ? PointsForWin(view) : std::nullopt;
  int slot = 0;
  bool win_is_priced = false;
  for (const Action action : view.legal()) {
    if (slot == stakes.size()) break;
    float points = unit * std::clamp(stakes[slot++], -kMostStakes, kMostStakes);
    if (win && action == Action::Win()) {
      points = *win;
      win_is_priced = true;
    }
    std::ranges::find(ranking, action, &RankedAction::action)->points = points;
  }
  if (plays_for_points_) ReconcilePoints(win_is_priced, ranking);
}

Ranking Bot::Rank(const SeatView& view, Random& /*random*/) const {
  return WithoutPoints(Evaluate(view, WeighsWin(view)));
}

Ranking Bot::RankFrom(const SeatView& view,
                      std::span<const float> logits) const {
  return WeighsWin(view) ? WithoutPoints(Evaluate(view, /*with_points=*/true))
                         : RankByLogits(view.legal(), logits);
}

Ranking Bot::RankWithPoints(const SeatView& view, Random& /*random*/) const {
  return Evaluate(view, /*with_points=*/true);
}

void Bot::AddPoints(const SeatView& view, Ranking& ranking) const {
  if (!values_) return;
  for (const RankedAction& valued : Evaluate(view, /*with_points=*/true)) {
    for (RankedAction& ranked : ranking) {
      if (ranked.action == valued.action) ranked.points = valued.points;
    }
  }
}

}  // namespace zimo
