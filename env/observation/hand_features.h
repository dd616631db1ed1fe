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

// "Outs" are unseen copies. Values are stored by ValueByte. With vectors for
// bytes it describes a hand in each lane.
template <typename Byte>
struct HandFeaturesOf {
  std::array<Byte, kShapes> missing;
  std::array<Byte, kShapes> accepts;
  Byte ready;
  Byte accepted_kinds;
  Byte pung_accepts;  // Accepting tiles that could be punged.
  Byte chow_accepts;
  Byte pair_outs;
  Byte kong_outs;

  // Of a ready hand, self-drawn.
  Byte wait_worth;  // The sum over outs, divided by 8.
  Byte wait_mean;
  Byte wait_least;
  Byte wait_most;

  Byte kinds;
  Byte pairs;
  Byte triplets;
  Byte fours;
  Byte runs;
  Byte neighbours;  // Pairs of adjacent kinds.
  Byte loose;       // Single tiles with none within two ranks.
  Byte run_outs;
  Byte honours;
  Byte wilds;
  Byte melds;
  Byte concealed_kongs;

  // Zero unless the room scores zui.
  std::array<Byte, kSuits> suit_sizes;  // Longest first, with melds.
  Byte long_suit_outs;
  Byte longest_rank;
  Byte rank_excess;
  Byte twin_held;  // Tiles of the nearest twin runs still possible.
  Byte twin_outs;
  Byte twins;
  Byte near_twins;   // Those one tile short.
  Byte linked_held;  // The same for three linked triplets.
  Byte linked_outs;
  Byte live_triplets;  // Pairs and triplets that can still be triplets.
  Byte live_fours;     // The same for four alike.

  // Zero without jing.
  Byte main_jing;
  Byte second_jing;
};
using HandFeatures = HandFeaturesOf<std::uint8_t>;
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

// Two parts of that: the fields from `kinds` to `melds`, and those of a ready
// hand.
void DescribeGroups(const HandSetting& setting, const Hand& hand,
                    HandFeatures& out);
void DescribeWaits(const HandSetting& setting, const TileBag& tiles,
                   const Melds& melds, KindSet waits, HandFeatures& out);

}  // namespace zimo

#endif  // ZIMO_ENV_OBSERVATION_HAND_FEATURES_H_
