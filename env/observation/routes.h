// The `routes` observation: what the room's own look-ahead says of every legal
// action. Each byte means the same in every room, and amounts are in the room's
// plain wins, so one network can learn many rooms. It reads none of a
// snapshot's optional detail. docs/observations.md is the reference.

#ifndef ZIMO_ENV_OBSERVATION_ROUTES_H_
#define ZIMO_ENV_OBSERVATION_ROUTES_H_

#include <array>
#include <cstdint>

#include "env/hand/discard_lanes.h"
#include "env/observation/encoder.h"
#include "env/observation/features.h"
#include "env/routes/room_summary.h"
#include "env/view/seat_view.h"

namespace zimo {

// The five goals of a HandFeatures are here any legal win, and then each tier.
static_assert(kShapes == 1 + kTiers);

template <typename Byte>
struct RouteExtrasOf {
  std::array<Byte, kTiers> pay;  // Of the nearest route in each tier.
  Byte complete_missing;         // To any complete hand, legal or not.
  Byte void_tiles;               // Still to be discarded.
  Byte discard_outs;             // A ready hand's outs that win on a discard.
  Byte kongs;
  Byte paid_tiles;  // Those held or melded that settlements or patterns count.
  // With ChoiceFeatures::kind, one-hot.
  Byte is_void;
  Byte is_give;
  Byte is_ready;
  // The tile that is discarded, called or passed.
  Byte tile_pay;
  Byte tile_is_marked;
  Byte tile_jing;  // 2 for a main jing, and 1 for a second.
  Byte pung_fan;   // What an honour's pung scores, in Chinese Official.
};

struct RouteChoice {
  ChoiceFeatures common;
  RouteExtrasOf<std::uint8_t> extras;
};
static_assert(sizeof(RouteChoice) == 144);

// The fields that ContextFeatures has too are as there.
struct RouteContext {
  HandFeatures hand;
  ShapeBytes best_missing;
  ShapeBytes best_accepts;
  std::uint8_t best_worth;

  std::uint8_t win_value;
  std::uint8_t tiles_left;
  std::uint8_t turns_left;
  std::array<std::uint8_t, kMaxPlayers> dealer;
  std::uint8_t streak;
  std::uint8_t offer_seat;
  std::uint8_t offer_from_dealer;
  std::uint8_t robbing;
  std::uint8_t in_sea;
  std::uint8_t dealer_followed;
  std::uint8_t jing_shown;
  std::uint8_t unseen;
  std::uint8_t unseen_wilds;
  std::uint8_t bonus_hits;

  std::uint8_t seats_in;
  std::uint8_t locked;
  std::uint8_t declared;
  std::uint8_t barred;  // From some wins on another's tile.
  std::uint8_t purse;   // In 32nds of the purse at the start.
  std::uint8_t wall_left;
  std::array<std::uint8_t, kMaxPlayers> round_wind;  // One-hot, or zeros.

  OpponentBytes present;
  OpponentBytes melds;
  OpponentBytes kongs;
  OpponentBytes discards;
  OpponentBytes honour_discards;
  OpponentBytes lately_central;
  OpponentBytes fewest_in_suit;
  OpponentBytes longest_melded_suit;
  OpponentBytes opponent_jing_shown;
  OpponentBytes opponent_declared;
  OpponentBytes opponent_purse;
  OpponentBytes opponent_wins;
  OpponentBytes same_void;

  RoomSummary room;
  std::array<std::uint8_t, 5> spare_bytes;
};
static_assert(sizeof(RouteContext) == 192);

struct Routes {
  static constexpr int kVersion = 1;
  static constexpr int kSlots = kMaxLegalActions;

  RouteContext context;
  // The legal actions fill the first slots, in action order.
  std::array<std::uint8_t, kSlots> actions;
  std::array<RouteChoice, kSlots> choices;
};
static_assert(sizeof(Routes) == 2512 && alignof(Routes) == 1);

void EncodeRoutes(const SeatView& view, Routes& out);
// It also gives what it found on the way: the distance to a legal win after
// each legal discard, by slot.
void EncodeRoutesAndWins(const SeatView& view, Routes& out,
                         DistanceLanes& wins);
Encoder RoutesEncoder();

// Its parts. Those of a choice's `hand` are HandLayout().
Layout RouteContextLayout();
Layout RouteChoiceLayout();
Layout RoomSummaryLayout();

}  // namespace zimo

#endif  // ZIMO_ENV_OBSERVATION_ROUTES_H_
