// The `planes` observation: all that a snapshot holds, in 448 bytes. Seats are
// counted from the observer, who is 0. docs/observations.md is the reference.

#ifndef ZIMO_ENV_OBSERVATION_PLANES_H_
#define ZIMO_ENV_OBSERVATION_PLANES_H_

#include <array>
#include <cstdint>
#include <span>

#include "env/meld.h"
#include "env/observation/kind_bytes.h"
#include "env/tile.h"
#include "env/view/public_state.h"
#include "env/view/seat_view.h"

namespace zimo {

// A single tile is stored plus one, so that 0 means none.
struct Planes {
  static constexpr int kVersion = 1;

  // Seven rows of 34, by kind.
  KindBytes hand;
  KindBytes face_up;
  KindBytes
      marks;  // 1 wild, 2 no_pung, 4 no_kong; 8 a copy given, 32 one received.
  std::array<KindBytes, kMaxPlayers> discard_counts;

  std::array<std::array<Meld, kSetsInHand>, kMaxPlayers> melds;
  std::array<Discard, Rivers::kBytes> rivers;

  std::uint8_t seat;  // The one absolute seat number.
  std::uint8_t dealer;
  std::uint8_t streak;  // At most 255.
  std::uint8_t tiles_left;
  std::uint8_t drawn;
  std::uint8_t replacement;
  std::uint8_t offer_tile;
  std::uint8_t offer_seat;
  std::uint8_t robbing;
  std::uint8_t indicator;
  std::uint8_t indicator_taken;
  std::uint8_t lower_indicator;
  std::uint8_t jing_roll;
  std::uint8_t dealer_followed;

  std::uint8_t players;
  std::uint8_t raised;
  std::uint8_t last_tile;
  std::uint8_t bonus_tiles;
  std::uint8_t bonus_mode;
  std::uint8_t dealer_doubles;
  std::uint8_t streak_bonus;
  std::uint8_t multiple_winners;
  std::uint8_t self_draw_bonus;
  std::array<std::uint8_t, 11> padding;  // Zeros, or a PlanesExtension.
};
static_assert(sizeof(Planes) == 448 && alignof(Planes) == 1);

// What `padding` holds in a room with extended state.
struct PlanesExtension {
  std::uint8_t opening;  // 1 in the exchange, 2 when void suits are named.
  std::uint8_t exchange_to;
  // 1-3 for a void suit, plus 4 if the seat is locked or 8 if it is out.
  std::array<std::uint8_t, kMaxPlayers> seats;
  std::uint8_t passed_win;  // Plus one; at most 255.
  std::uint8_t after_kong;
  std::uint8_t cap;  // At most 255.
  std::uint8_t flat_payment;
  // 1 pair_258, 2 discard_wins, 4 honours in play, 8 winners out, 16 locked.
  std::uint8_t options;
};
static_assert(sizeof(PlanesExtension) == sizeof(Planes::padding));

// What a self-draw's payment has added to it, whatever its value; at most 255.
std::uint8_t FlatPaymentByte(const Rules& rules);

void EncodePlanesOfEach(std::span<const SeatView> views, Planes* rows);
inline void EncodePlanes(const SeatView& view, Planes& out) {
  EncodePlanesOfEach({&view, 1}, &out);
}

// One count for each kind.
void EncodeCounts(const TileBag& tiles, KindBytes& out);

}  // namespace zimo

#endif  // ZIMO_ENV_OBSERVATION_PLANES_H_
