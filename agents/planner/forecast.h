// How the rest of the hand is likely to go, judged from what is face up: how
// soon another seat wins, what that costs, and which tiles this seat gets.

#ifndef ZIMO_AGENTS_PLANNER_FORECAST_H_
#define ZIMO_AGENTS_PLANNER_FORECAST_H_

#include <array>

#include "agents/planner/curve.h"
#include "agents/planner/stakes.h"
#include "env/view/seat_view.h"

namespace zimo::planner {

struct Forecast {
  Forecast(const SeatView& view, const Stakes& stakes);

  // The unseen tiles of the given kinds, each weighted by how readily it is
  // discarded.
  float Discardable(KindSet kinds) const;

  // What a ready hand of that value gains over an unready one if the wall ends.
  float ReadyAtEnd(float value) const {
    return ready_check_payers * value + ready_check_fine;
  }

  TileBag unseen;
  float per_tile = 0;  // The chance that a draw is one given unseen tile.
  int others = 0;      // That are not out.
  // The chance that another seat's win leaves this one no more to play for.
  float win_ends_hand = 1;
  // A winner's hand is locked, and its waits go on paying.
  bool wins_again = false;
  float ready_check_payers = 0;
  float ready_check_fine = 0;
  // By kind: its rate among discards, relative to its rate among draws.
  std::array<float, kKinds> discard_rate = {};

  // By seat: the chance that it is ready now.
  std::array<float, kMaxPlayers> ready = {};
  // The share of the unseen tiles that win a ready hand.
  float wait_share = 0;

  int rounds = 0;  // That can still begin; below kRounds.
  // A round is the other seats' turns and then this seat's draw.
  Curve survival = {};  // The chance that nobody else wins in it.
  Curve discards = {};  // How many the others make.
  Curve draws = {};     // 1, or 0 if the wall ends first.
  Curve sea_pay = {};   // What the sea zone adds to a win on that draw.
  // From that round on, for a seat that never wins: what it expects to pay,
  // which a win spares it, and how many more draws it expects.
  Curve loss = {};
  Curve draws_left = {};
  // With `wins_again`: how often a usual wait wins from that round on.
  Curve further_wins = {};
};

}  // namespace zimo::planner

#endif  // ZIMO_AGENTS_PLANNER_FORECAST_H_
