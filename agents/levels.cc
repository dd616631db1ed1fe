#include "agents/levels.h"

#include <algorithm>
#include <array>

#include "agents/plausible_moves.h"

namespace zimo {
namespace {

struct Carelessness {
  float slip_rate;
  // The most that a slip may lose, as a share of the gap between the best and
  // the worst legal action. That gap makes it the same in any room.
  float largest_loss;
};

// Levels 1 to 4. Each step costs enough to measure, as tools/levels.sh shows.
constexpr auto kLevels = std::to_array<Carelessness>(
    {{0.95F, 0.8F}, {0.65F, 0.7F}, {0.42F, 0.6F}, {0.2F, 0.5F}});

// The slips that lose little against `intended`. From an agent without values,
// all of them.
ActionSet NearMisses(const Ranking& ranking, const RankedAction& intended,
                     const ActionSet& slips, float largest_loss) {
  const auto points = [](const RankedAction& ranked) {
    return ranked.points.value_or(0);
  };
  const auto [worst, best] = std::ranges::minmax(ranking, {}, points);
  const float least =
      points(intended) - largest_loss * (points(best) - points(worst));
  ActionSet near;
  for (const RankedAction& ranked : ranking) {
    const bool is_slip =
        slips.Has(ranked.action) && ranked.action != intended.action;
    // A call and a pass are often the only choices. The loss is then the whole
    // range of the points, and no missed call would count as near.
    const bool misses_call = ranked.action == Action::Pass();
    if (is_slip && (misses_call || points(ranked) >= least)) {
      near.Add(ranked.action);
    }
  }
  return near;
}

}  // namespace

Action LeveledAgent::Decide(const SeatView& view, Random& random) const {
  if (MustWin(view)) return Action::Win();
  // A poor opening choice would look broken, not careless.
  if (level_ == kHighestLevel || view.table().InOpening()) {
    return full_strength_->Decide(view, random);
  }
  if (view.legal().size() == 1) return *view.legal().begin();
  const PlausibleMoves moves = FindPlausibleMoves(view);
  if (moves.all.size() == 1) return *moves.all.begin();

  Ranking ranking = full_strength_->Rank(view, random);
  const RankedAction* intended = std::ranges::find_if(
      ranking,
      [&](const RankedAction& ranked) { return moves.all.Has(ranked.action); });
  // With no opinion left to follow, any slip beats an arbitrary action.
  if (intended == ranking.end() || intended->probability == 0) {
    return (moves.slips.empty() ? moves.all : moves.slips).Sample(random);
  }
  const Carelessness& level = kLevels[level_ - kLowestLevel];
  if (intended->action.kind() == ActionKind::kKong ||
      random.Uniform() >= level.slip_rate) {
    return intended->action;
  }
  full_strength_->AddPoints(view, ranking);
  const ActionSet near =
      NearMisses(ranking, *intended, moves.slips, level.largest_loss);
  return near.empty() ? intended->action : near.Sample(random);
}

Ranking LeveledAgent::Rank(const SeatView& view, Random& random) const {
  if (level_ < kHighestLevel) return Agent::Rank(view, random);
  const Ranking ranking = full_strength_->Rank(view, random);
  if (MustWin(view) && ranking[0].action != Action::Win()) {
    return CertainRanking(Action::Win(), view.legal());
  }
  return ranking;
}

}  // namespace zimo
