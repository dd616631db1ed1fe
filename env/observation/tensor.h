// The `tensor` observation: 48 channels of 34 bytes, for a convolution or for
// attention over tile kinds. It has no look-ahead. Seats are counted from the
// observer, who is 0. docs/observations.md is the reference.

#ifndef ZIMO_ENV_OBSERVATION_TENSOR_H_
#define ZIMO_ENV_OBSERVATION_TENSOR_H_

#include <array>
#include <cstdint>
#include <span>

#include "env/observation/encoder.h"
#include "env/observation/planes.h"
#include "env/tile.h"
#include "env/view/seat_view.h"

namespace zimo {

struct TensorRow {
  static constexpr int kVersion = 1;
  static constexpr int kChannels = 48;

  using SeatChannels = std::array<KindBytes, kMaxPlayers>;
  using SeatBytes = std::array<std::uint8_t, kMaxPlayers>;

  std::array<KindBytes, kCopies> hand;  // At least 1, 2, 3 and 4 copies.
  KindBytes drawn;
  KindBytes offered;
  KindBytes wild;  // 2, or 1 for a second jing.
  KindBytes unseen;
  KindBytes barred;  // 1 no_pung, 2 no_kong.

  SeatChannels melds;
  SeatChannels discards;
  SeatChannels first_discarded;  // Its place in the river, from 1.
  SeatChannels recency;          // 16 for the last discard, falling to 1.

  KindBytes legal_discard;
  KindBytes legal_kong;
  KindBytes legal_pung;
  KindBytes legal_chow;  // By lowest tile.

  // One number, repeated for every kind so that a convolution meets it.
  KindBytes legal_win;
  KindBytes tiles_left;
  KindBytes dealing;

  // The same all through a room's play.
  KindBytes in_play;
  std::array<KindBytes, kSuits> suits;
  KindBytes honours;
  KindBytes terminals;
  KindBytes rank;

  // Spare bytes are zeros. A new rule may use them if they stay zeros in the
  // rooms without it, so that trained bots see no change.
  //
  // Three channels hold facts that belong to no kind, a byte each, where a
  // channel each would treble the row. First, flags about the table.
  SeatBytes seat;  // The one absolute seat number.
  SeatBytes present;
  SeatBytes dealer;
  SeatBytes offer_seat;
  std::uint8_t legal_pass;
  std::uint8_t robbing;
  std::uint8_t replacement;
  std::uint8_t in_sea;
  std::uint8_t indicator_shown;
  std::uint8_t dealer_followed;
  SeatBytes out;
  SeatBytes locked;
  std::uint8_t after_kong;
  std::uint8_t exchanging;
  std::uint8_t naming_void;
  std::array<std::uint8_t, 1> spare_flags;  // 1 if `ready` is legal.

  // Second, numbers about the table and the room.
  SeatBytes meld_count;
  SeatBytes concealed_kongs;
  SeatBytes discard_count;
  std::uint8_t streak;
  std::uint8_t players;
  std::uint8_t no_pung_zone;
  std::uint8_t min_suit_tiles;
  std::uint8_t sea_zone;
  std::uint8_t bonus_tiles;
  SeatBytes void_suit;  // 1-3.
  std::uint8_t exchange_to;
  std::uint8_t passed_win;  // Plus one.
  std::uint8_t cap;
  std::uint8_t min_value;
  std::uint8_t stake;
  std::uint8_t dealer_extra;
  std::uint8_t self_draw_extra;
  std::uint8_t self_draw_multiplier;  // Less one.
  std::array<std::uint8_t, 4> spare_numbers;

  // Third, the room's switches.
  std::uint8_t chow;
  std::uint8_t pung;
  std::uint8_t direct_kong;
  std::uint8_t added_kong;
  std::uint8_t concealed_kong;
  std::uint8_t pass_blocks_pung;
  std::uint8_t pung_forfeits_kong;
  std::uint8_t discard_wins;
  std::uint8_t rob_kongs;
  std::uint8_t multiple_winners;
  std::uint8_t seven_pairs;
  std::uint8_t dealer_rotates;
  std::uint8_t follow_pays;
  std::uint8_t follow_loses_deal;
  std::uint8_t jing;
  std::uint8_t lower_jing;
  std::uint8_t zui;
  std::uint8_t raised;
  std::uint8_t last_tile;
  std::uint8_t self_draw_bonus;
  std::uint8_t bonus_mode;
  std::uint8_t dealer_doubles;
  std::uint8_t streak_bonus;
  std::uint8_t patterns;
  std::uint8_t exchange;
  std::uint8_t after_win;
  std::uint8_t bars_passed_wins;
  std::uint8_t pair_258;
  std::uint8_t thirteen_orphans;
  std::uint8_t hidden_kongs;
  std::uint8_t bonus_effect;
  std::uint8_t kong_feeder_pays_all;
  std::uint8_t ready_check;
  std::array<std::uint8_t, 1> spare_options;

  // Zeros, but in rooms with opening choices or play after a win.
  KindBytes legal_give;
  KindBytes legal_void;  // At the suit's 1.
  KindBytes own_void;
  KindBytes safe_from;  // The other seats that are out, or void in its suit.
  KindBytes given;
  KindBytes won_on;  // The other seats with a locked hand that have won on it.
};
static_assert(sizeof(TensorRow) == TensorRow::kChannels * kKinds &&
              alignof(TensorRow) == 1);

void EncodeTensorOfEach(std::span<const SeatView> views, TensorRow* rows);
inline void EncodeTensor(const SeatView& view, TensorRow& out) {
  EncodeTensorOfEach({&view, 1}, &out);
}

Encoder TensorEncoder();

}  // namespace zimo

#endif  // ZIMO_ENV_OBSERVATION_TENSOR_H_
