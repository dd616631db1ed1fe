#include "agents/planner/forecast.h"

#include <algorithm>

#include "base/bits.h"

namespace zimo::planner {
namespace {

// By the number of runs that a kind is part of: seats keep the middle tiles.
constexpr std::array<float, 4> kDiscardRates = {1.7F, 1.25F, 0.95F, 0.75F};
// A meld says as much about a seat's progress as this many turns.
constexpr float kTurnsPerMeld = 1.2F;
// Waits lean to the tiles that seats keep, and so come out less than others.
constexpr float kWaitDiscardRate = 0.75F;
// The pace below is that of `greedy`; better opponents win a little sooner.
constexpr float kHazard = 1.1F;

// The share of the seats still playing that are ready when the wall ends.
constexpr float kReadyAtEnd = 0.7F;

// The turn by which half of the seats still playing are ready.
float MedianReadyTurn(const Rules& rules) {
  float turn = 11.8F * CountKinds(rules.tiles) / kKinds;
  if (CountWildKinds(rules) > 0) turn *= 0.9F;
  if (rules.chow) turn *= 0.85F;
  if (rules.min_suit_tiles > 0) turn *= 1.07F;
  return turn;
}

float ReadyChance(float turns, float median) {
  const float ratio = turns / median;
  const float odds = ratio * ratio * ratio;
  return odds / (1 + odds);
}

}  // namespace

Forecast::Forecast(const SeatView& view, const Stakes& stakes)
    : unseen(view.Unseen()),
      per_tile(1.0F / std::max(unseen.size(), 1)),
      others(stakes.others_in()) {
  const Rules& rules = view.rules();
  const PublicState& table = view.table();
  for (const Tile tile : SetBits(rules.tiles & ~table.wild_kinds)) {
    discard_rate[tile] =
        kDiscardRates[CountKinds(RunsThrough(tile, rules.tiles))];
  }
  // A wait is about two kinds, and twice that with the wild tiles' help.
  wait_share = std::min(
      (CountWildKinds(rules) > 0 ? 4.3F : 2.0F) / CountKinds(rules.tiles),
      0.3F);

  const int players = others + 1;
  rounds = std::min((table.tiles_left + others) / players, kRounds - 1);
  const float median = MedianReadyTurn(rules);
  const float usual = stakes.guide().usual;
  wins_again = rules.after_win == AfterWin::kLocked;
  if (wins_again) win_ends_hand = 0;
  // Every other seat must win, so each win is only a part of the way.
  if (rules.after_win == AfterWin::kOut) {
    win_ends_hand = 1.0F / (others * others);
  }
  if (rules.ready_check) {
    ready_check_payers = (1 - kReadyAtEnd) * others;
    ready_check_fine = kReadyAtEnd * others * usual;
  }
  const float feeds = rules.discard_wins ? kWaitDiscardRate : 0;
  const float jing = stakes.JingIncome(unseen);
  for (int t = rounds; t >= 0; --t) {
    const int left = table.tiles_left - players * t;
    discards[t] = std::clamp(left - rules.sea_zone, 0, others);
    const float fed = feeds * discards[t] / others;
    float wins = 0;
    float cost = 0;
    for (int steps = 1; steps < rules.players; ++steps) {
      const Seat seat = view.room().SeatAfter(view.seat(), steps);
      if (table.IsOut(seat)) continue;
      const float turns = table.rivers[seat].size() + 0.5F +
                          kTurnsPerMeld * table.melds[seat].size();
      ready[seat] = table.states[seat] == SeatState::kLocked
                        ? 1
                        : ReadyChance(turns + t, median);
      const float hit = kHazard * ready[seat] * wait_share;
      wins += hit * (1 + others * fed);
      cost += hit * (stakes.Payment(seat, view.seat(), usual, true) +
                     fed * stakes.Payment(seat, view.seat(), usual, false));
    }
    if (t == rounds) continue;
    wins *= win_ends_hand;
    const float once = Saturation(wins);
    survival[t] = 1 - wins * once;
    draws[t] = left >= players ? 1 : 0;
    if (left - players < rules.sea_zone) {
      sea_pay[t] = stakes.SelfDraw(stakes.guide().sea) - stakes.SelfDraw(0);
    }
    if (wins_again) {
      cost = 0;  // A locked winner goes on paying, so a win spares it nothing.
      further_wins[t] =
          further_wins[t + 1] + wait_share * (draws[t] + feeds * discards[t]);
    }
    loss[t] = cost * once + survival[t] * (loss[t + 1] - jing * draws[t]);
    draws_left[t] = survival[t] * (draws[t] + draws_left[t + 1]);
  }
}

float Forecast::Discardable(KindSet kinds) const {
  float tiles = 0;
  for (const Tile tile : SetBits(kinds & unseen.kinds())) {
    tiles += discard_rate[tile] * unseen.Count(tile);
  }
  return tiles;
}

}  // namespace zimo::planner
