// What rare rules add to the public state, as version 2 of `planes` and
// `tensor` show it after all of version 1. Seats are counted from the observer,
// who is 0. docs/observations.md is the reference.

#ifndef ZIMO_ENV_OBSERVATION_RARE_STATE_H_
#define ZIMO_ENV_OBSERVATION_RARE_STATE_H_

#include <array>
#include <cstdint>

#include "env/observation/encoder.h"
#include "env/observation/kind_bytes.h"
#include "env/view/seat_view.h"

namespace zimo {

// Whole channels of 34 bytes. It is all zeros in a room without rare rules.
struct RareState {
  using SeatBytes = std::array<std::uint8_t, kMaxPlayers>;

  // By seat and kind: 1 first_discards, 2 first_claims, 4 added_kongs,
  // 8 late_kongs, and 16 for each chow for which the kind was claimed.
  std::array<KindBytes, kMaxPlayers> seat_marks;
  KindBytes face_down;  // The observer's own.

  SeatBytes declared;     // As Declared.
  SeatBytes purse_share;  // In 32nds of the purse at the start, rounded up.
  SeatBytes purse_low;    // The purse itself, up to 65,535, in two bytes.
  SeatBytes purse_high;
  SeatBytes wall_left;
  SeatBytes broke;
  SeatBytes round_wind;  // A 1 at the wind's place.
  std::uint8_t asks_ready;
  std::uint8_t self_draw_only;
  std::array<std::uint8_t, 4> spare_state;
};
static_assert(sizeof(RareState) == 6 * kKinds && alignof(RareState) == 1);

void EncodeRareState(const SeatView& view, RareState& out);

// The next version of an encoder: the same bytes, and then
// a RareState.
Encoder WithRareState(Encoder first,
                      void (*encode)(const SeatView&, std::uint8_t*));

template <typename Row, void (*kEncode)(const SeatView&, Row&)>
void EncodeWithRareState(const SeatView& view, std::uint8_t* row) {
  EncodeRow<Row, kEncode>(view, row);
  EncodeRow<RareState, EncodeRareState>(view, row + sizeof(Row));
}

}  // namespace zimo

#endif  // ZIMO_ENV_OBSERVATION_RARE_STATE_H_
