// Bonus tiles (奖码): each one that hits adds the win's value once more.

#ifndef ZIMO_ENV_SCORING_BONUS_TILES_H_
#define ZIMO_ENV_SCORING_BONUS_TILES_H_

#include <algorithm>
#include <span>

#include "env/room.h"
#include "env/tile.h"

namespace zimo {

// The kinds that hit for a winner. 1, 5, 9, E and C point at the dealer; 2, 6,
// S and F at the next seat; and so on.
inline KindSet LuckyKinds(const Room& room, Seat dealer, Seat winner) {
  const int number = room.rules().bonus_mode == BonusMode::kSeat
                         ? room.StepsBetween(dealer, winner)
                         : 0;
  const unsigned ranks = (0x111U << number) & 0x1FF;
  return (InEverySuit(ranks) | KindSet{ranks} << kEast) & kAllKinds;
}

inline int BonusHits(const Room& room, std::span<const Tile> bonus_tiles,
                     Seat dealer, Seat winner) {
  const KindSet lucky = LuckyKinds(room, dealer, winner);
  return static_cast<int>(std::ranges::count_if(
      bonus_tiles, [lucky](Tile tile) { return Contains(lucky, tile); }));
}

}  // namespace zimo

#endif  // ZIMO_ENV_SCORING_BONUS_TILES_H_
