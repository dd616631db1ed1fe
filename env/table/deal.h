// What a hand starts from: the wall, the dice, the dealer and the streak.

#ifndef ZIMO_ENV_TABLE_DEAL_H_
#define ZIMO_ENV_TABLE_DEAL_H_

#include <array>
#include <cstdint>
#include <span>

#include "base/random.h"
#include "base/status.h"
#include "env/room.h"
#include "env/tile.h"

namespace zimo {

// Two dice; zeros for a roll that was not made.
struct Roll {
  bool made() const { return dice[0] != 0; }
  int sum() const { return dice[0] + dice[1]; }
  // Counts seats from the roller as 1.
  Seat Picks(Seat roller) const { return (roller + sum() - 1) % kMaxPlayers; }

  std::array<std::uint8_t, 2> dice = {};
};

struct Dealership {
  Seat dealer = 0;
  int streak = 1;

  bool operator==(const Dealership&) const = default;
};

struct Deal {
  // In drawing order from the break; the first Room::wall_size() count.
  std::array<Tile, kMaxTiles> wall = {};
  Dealership dealership;
  int jing_roll = 0;  // The sum; 0 without jing.
  int exchange_to =
      0;  // How many seats on the tiles go; 0 without an exchange.

  int round_wind = 0;  // From 0 for East.

  // Only for showing the hand: play depends on none of these.
  Roll dealer_dice;  // Seat 0's, on the first hand of a match.
  Roll wall_dice;
  Roll second_wall_dice;
  Roll jing_dice;
};

// The stream for one hand. It does not depend on how any hand was played.
inline Random HandStream(std::uint64_t seed, std::uint64_t table,
                         std::uint64_t hand_number) {
  return Random(StreamSeed(seed, table, hand_number));
}

// A shuffled wall with its dice, dealt by seat 0 at streak 1.
Deal ShuffleDeal(const Room& room, Random& random);

// Sets the dealer for the first hand of a match.
void ChooseFirstDealer(const Room& room, Random& random, Deal& deal);

// A deal from given parts, refused unless the wall is the room's tile set.
StatusOr<Deal> MakeDeal(const Room& room, std::span<const Tile> wall,
                        Dealership dealership, int jing_roll,
                        int exchange_to = 1, int round_wind = 0);

// Spare stacks go to the dealer's side and the one opposite.
int StacksOnSide(const Room& room, int steps_from_dealer);

// Where drawing starts on the real table.
struct WallBreak {
  Seat side;
  int stacks_left_standing;  // At that side's right end.

  bool operator==(const WallBreak&) const = default;
};

// `deal.wall_dice` must have been made.
WallBreak BreakOf(const Room& room, const Deal& deal);

}  // namespace zimo

#endif  // ZIMO_ENV_TABLE_DEAL_H_
