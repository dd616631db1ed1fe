// What it risks to let the other seats have a tile.

#ifndef ZIMO_AGENTS_PLANNER_DANGER_H_
#define ZIMO_AGENTS_PLANNER_DANGER_H_

#include <array>

#include "agents/planner/forecast.h"
#include "agents/planner/stakes.h"
#include "env/view/seat_view.h"

namespace zimo::planner {

struct Risk {
  // The worth of a move that is worth `value` if the hand goes on.
  float Discount(float value) const { return (1 - chance) * value - cost; }

  float chance = 0;  // That the tile ends the hand.
  float cost = 0;    // Expected, beyond the forecast's loss.
};

class Danger {
 public:
  Danger(const SeatView& view, const Stakes& stakes, const Forecast& forecast);

  Risk OfDiscard(Tile tile) const;
  // For an added or a direct kong, which may be robbed.
  Risk OfKong(Tile tile) const;

 private:
  void ReadWaits(Seat seat);
  Risk OfWin(Tile tile, float value) const;

  const SeatView& view_;
  const Stakes& stakes_;
  const Forecast& forecast_;
  // By seat and kind: the chance that the seat is ready and waits on it.
  std::array<std::array<float, kKinds>, kMaxPlayers> waits_ = {};
};

}  // namespace zimo::planner

#endif  // ZIMO_AGENTS_PLANNER_DANGER_H_
