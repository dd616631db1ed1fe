// Bonus tiles (奖码): each one that hits raises a win's payments.

#ifndef ZIMO_ENV_SCORING_BONUS_TILES_H_
#define ZIMO_ENV_SCORING_BONUS_TILES_H_

#include <algorithm>
#include <array>
#include <span>

#include "env/room.h"
#include "env/rules/share.h"
#include "env/tile.h"

namespace zimo {

// The kinds that hit for a winner. 1, 5, 9, E and C point at the dealer; 2, 6,
// S and F at the next seat; and so on.
inline KindSet LuckyKinds(const Room& room, Seat dealer, Seat winner) {
  if (room.rules().bonus_kinds != 0) return room.rules().bonus_kinds;
  if (const SeatKinds& listed = room.rules().seat_bonus_kinds;
      listed != SeatKinds{}) {
    return std::array{listed.dealer, listed.second, listed.third,
                      listed.fourth}[room.StepsBetween(dealer, winner)];
  }
  const int number = room.rules().bonus_mode == BonusMode::kSeat
                         ? room.StepsBetween(dealer, winner)
                         : 0;
  const unsigned ranks = (0x111U << number) & 0x1FF;
  return (InEverySuit(ranks) | KindSet{ranks} << kEast) & kAllKinds;
}

inline int BonusHits(const Room& room, std::span<const Tile> bonus_tiles,
                     Seat dealer, Seat winner) {
  if (room.rules().bonus_tiles == 0) return 0;
  const KindSet lucky = LuckyKinds(room, dealer, winner);
  return static_cast<int>(std::ranges::count_if(
      bonus_tiles, [lucky](Tile tile) { return Contains(lucky, tile); }));
}

// The mean, if `hits` of the room's bonus tiles are expected to hit.
inline Bonus<float> MeanBonus(const Rules& rules, float hits) {
  if (rules.bonus_effect == BonusEffect::kMultiply) return {hits, 1 + hits, 0};
  if (rules.bonus_effect == BonusEffect::kAdd) {
    return {hits, 1, hits * rules.bonus_points};
  }
  float factor = 1;
  for (int i = 0; i < rules.bonus_tiles; ++i) {
    factor *= 1 + hits / rules.bonus_tiles;
  }
  return {hits, factor, 0};
}

// The same, knowing only the tile set.
inline Bonus<float> ExpectedBonus(const Room& room, Seat dealer, Seat winner) {
  const Rules& rules = room.rules();
  const KindSet lucky = LuckyKinds(room, dealer, winner) & rules.tiles;
  return MeanBonus(rules,
                   static_cast<float>(rules.bonus_tiles * CountKinds(lucky)) /
                       CountKinds(rules.tiles));
}

}  // namespace zimo

#endif  // ZIMO_ENV_SCORING_BONUS_TILES_H_
