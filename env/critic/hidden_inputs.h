// A critic's inputs: what the other hands and the wall mean for the seat to
// act. The trainer's critic reads these beside the look-ahead, and a VectorEnv
// writes them for a critic of your own. They are made from a Table, never from
// a SeatView, and the shipped runtime does not include them.

#ifndef ZIMO_ENV_CRITIC_HIDDEN_INPUTS_H_
#define ZIMO_ENV_CRITIC_HIDDEN_INPUTS_H_

#include <array>
#include <cstdint>

#include "base/small_vector.h"
#include "base/status.h"
#include "env/critic/prospects.h"
#include "env/observation/features.h"
#include "env/observation/layout.h"
#include "env/table/table.h"

namespace zimo {

struct RivalHand {
  std::uint8_t missing;
  std::uint8_t seven_pairs_missing;
  std::uint8_t all_pungs_missing;
  std::uint8_t pure_suit_missing;
  std::uint8_t accepts;  // Copies that are really in the wall, as are `outs`.
  std::uint8_t ready;
  std::uint8_t outs;
  std::uint8_t value;
  std::uint8_t wilds;
  std::uint8_t kong_outs;
};

// What all the choices share. Seats are counted from the seat to act.
struct HiddenContext {
  std::array<RivalHand, kOpponents> rivals;
  std::array<std::uint8_t, kMaxPlayers> bonus_hits;
  std::uint8_t wilds_in_wall;
};

// What the other seats could do with the tile that a choice offers them.
struct Claims {
  std::uint8_t winners;
  std::uint8_t winning_value;
  std::uint8_t kong;
  std::uint8_t pung;
  std::uint8_t chow;
};

struct HiddenInputs {
  static constexpr int kVersion = 2;

  HiddenContext context;
  // The legal actions fill the first slots, in action order, as in `features`.
  std::array<Claims, Features::kSlots> claims;
};
static_assert(sizeof(HiddenInputs) == 115 && alignof(HiddenInputs) == 1);

struct HiddenInputsAndTiles {
  static constexpr int kVersion = 3;

  HiddenInputs inputs;
  // Each other seat's concealed tiles, as a count of each kind.
  std::array<std::array<std::uint8_t, kKinds>, kOpponents> hands;
};
static_assert(sizeof(HiddenInputsAndTiles) == 217);

Status CheckCriticVersion(int version);

// Encodes a part at a time, for a trainer that values only some choices. The
// table and the prospects must outlive it.
class HiddenView {
 public:
  // Values are as `features` has them, or in plain wins as `routes` does.
  HiddenView(const Table& table, Prospects& prospects,
             bool in_plain_wins = false);

  HiddenContext Context() const;
  Claims ClaimsOn(Action action) const;

 private:
  std::uint8_t ByteOf(float value) const;

  const Table& table_;
  const bool in_plain_wins_;
  SmallVector<const Prospect*, kOpponents> rivals_;
};

// Keeping a table's `prospects` between steps saves time, and changes no byte.
void EncodeHiddenInputs(const Table& table, Prospects& prospects,
                        HiddenInputs& out);
void EncodeHiddenInputs(const Table& table, Prospects& prospects,
                        HiddenInputsAndTiles& out);

Layout HiddenInputsLayout(int version);

}  // namespace zimo

#endif  // ZIMO_ENV_CRITIC_HIDDEN_INPUTS_H_
