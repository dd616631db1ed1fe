// Describes a hand that is waiting for its next tile: how far it is from each
// shape, what would bring it nearer, and what it might be worth.

#ifndef ZIMO_ENV_OBSERVATION_HAND_FEATURES_H_
#define ZIMO_ENV_OBSERVATION_HAND_FEATURES_H_

#include <array>
#include <cstdint>

#include "env/hand/hand.h"
#include "env/hand/outlook.h"
#include "env/meld.h"
#include "env/room.h"
#include "env/tile_bag.h"
#include "env/view/public_state.h"

namespace zimo {

// Any win, sets, seven pairs, all pungs and pure suit, as in Outlook.
inline constexpr int kShapes = 5;
using ShapeBytes = std::array<std::uint8_t, kShapes>;

// "Outs" are unseen copies. Values are stored by ValueByte.
struct HandFeatures {
  ShapeBytes missing;
  ShapeBytes accepts;
  std::uint8_t ready;
  std::uint8_t accepted_kinds;
  std::uint8_t pung_accepts;  // Accepting tiles that could be punged.
  std::uint8_t chow_accepts;
  std::uint8_t pair_outs;
  std::uint8_t kong_outs;

  // Of a ready hand, self-drawn.
  std::uint8_t wait_worth;  // The sum over outs, divided by 8.
  std::uint8_t wait_mean;
  std::uint8_t wait_least;
  std::uint8_t wait_most;

  std::uint8_t kinds;
  std::uint8_t pairs;
  std::uint8_t triplets;
  std::uint8_t fours;
  std::uint8_t runs;
  std::uint8_t neighbours;  // Pairs of adjacent kinds.
  std::uint8_t loose;       // Single tiles with none within two ranks.
  std::uint8_t run_outs;
  std::uint8_t honours;
  std::uint8_t wilds;
  std::uint8_t melds;
  std::uint8_t concealed_kongs;

  // Zero unless the room scores zui.
  std::array<std::uint8_t, kSuits> suit_sizes;  // Longest first, with melds.
  std::uint8_t long_suit_outs;
  std::uint8_t longest_rank;
  std::uint8_t rank_excess;
  std::uint8_t twin_held;  // Tiles of the nearest twin runs still possible.
  std::uint8_t twin_outs;
  std::uint8_t twins;
  std::uint8_t near_twins;   // Those one tile short.
  std::uint8_t linked_held;  // The same for three linked triplets.
  std::uint8_t linked_outs;
  std::uint8_t live_triplets;  // Pairs and triplets that can still be triplets.
  std::uint8_t live_fours;     // The same for four alike.

  // Zero without jing.
  std::uint8_t main_jing;
  std::uint8_t second_jing;
};
static_assert(sizeof(HandFeatures) == 48);

// The square root of 64 x value, at most 255: fine steps for cheap hands, and
// room for costly ones.
std::uint8_t ValueByte(int value);

// What stays the same for all the hands that one seat could choose between.
struct HandSetting {
  const Room& room;
  const PublicState& table;
  TileBag unseen;
};

// `hand` is `tiles` and `melds`, and `outlook` is its own.
void DescribeHand(const HandSetting& setting, const TileBag& tiles,
                  const Melds& melds, const Hand& hand, const Outlook& outlook,
                  HandFeatures& features);

}  // namespace zimo

#endif  // ZIMO_ENV_OBSERVATION_HAND_FEATURES_H_
