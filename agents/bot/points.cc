#include "agents/bot/points.h"

#include <algorithm>
#include <optional>

namespace zimo {
namespace {

// Puts the win first, as a certain choice. The rest keep their order.
void TakeWin(Ranking& ranking, RankedAction* win) {
  std::rotate(ranking.begin(), win, win + 1);
  for (RankedAction& ranked : ranking) ranked.probability = 0;
  ranking[0].probability = 1;
}

}  // namespace

void ReconcilePoints(bool win_is_priced, Ranking& ranking) {
  RankedAction* const win =
      std::ranges::find(ranking, Action::Win(), &RankedAction::action);
  if (win_is_priced && win != ranking.begin() &&
      win->points >= ranking[0].points) {
    TakeWin(ranking, win);
  }
  // The favourite's value is left alone, as it has had by far the most
  // practice.
  const std::optional<float> most = ranking[0].points;
  for (RankedAction& ranked : ranking) {
    ranked.points = std::min(ranked.points, most);
  }
}

}  // namespace zimo
