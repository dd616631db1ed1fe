// The `features` observation: the planes, and look-ahead for every legal
// action. None of it reads a snapshot's optional public detail (fed_by,
// from_draw, jing_roll), so a host may leave that out and lose nothing.
// docs/observations.md is the reference.

#ifndef ZIMO_ENV_OBSERVATION_FEATURES_H_
#define ZIMO_ENV_OBSERVATION_FEATURES_H_

#include <array>
#include <cstdint>

#include "env/action.h"
#include "env/observation/features/hand_features.h"
#include "env/observation/planes.h"
#include "env/view/seat_view.h"

namespace zimo {

inline constexpr int kOpponents = kMaxPlayers - 1;
// One for each other seat, in order of play from the observer.
using OpponentBytes = std::array<std::uint8_t, kOpponents>;

// One legal action; with vectors for bytes, one in each lane.
template <typename Byte>
struct ChoiceFeaturesOf {
  // The hand it leaves. After a chow or pung, each shape has its own best
  // discard made. Zero for a win, and for a pass in the sea zone.
  HandFeaturesOf<Byte> hand;

  // Compared with the best choice for the same shape.
  std::array<Byte, kShapes> missing_behind;
  // Zero unless the choice is level on `missing`.
  std::array<Byte, kShapes> accepts_behind;
  Byte worth_behind;

  // One-hot. `give` is a pass and a discard, and `void` a pass and a chow.
  std::array<Byte, kActionKinds> kind;
  Byte concealed_kong;
  Byte win_value;

  // The tile that is discarded, called or passed.
  Byte honour;
  Byte centre;  // 0 for 1 and 9, up to 4 for 5.
  Byte wild;
  Byte held;
  Byte unseen;
  Byte held_adjacent;
  Byte held_two_away;
  Byte unseen_adjacent;
  Byte unseen_two_away;
  Byte held_in_suit;
  Byte held_in_rank;
  Byte follows_dealer;  // It matches every discard of the first round.

  // Signs that an opponent waits on it. Zero where discards cannot be won on,
  // unless a kong is legal, which could be robbed.
  Byte unseen_run_waits;  // Pairs of unseen tiles it makes a run with.
  Byte unseen_in_suit;
  std::array<Byte, kOpponents> discarded;
  std::array<Byte, kOpponents> discarded_nearby;
  std::array<Byte, kOpponents> discarded_in_suit;
  std::array<Byte, kOpponents> lately_in_suit;  // Of the last three discards.
  std::array<Byte, kOpponents> melded_in_suit;

  // A tile that went by lately is safe, since a seat that waited on it would
  // have won. Recency is 8 for a river's last tile, falling by 1 with each
  // before it. `recency_by` is 12 for a seat that cannot win on the tile at
  // all, because it is out or has named that suit void.
  Byte recency;  // In any river.
  Byte adjacent_recency;
  Byte closed_waits;  // Pairs of unseen tiles on either side of it.
  // Adjacent unseen pairs that wait on it and on the kind three ranks away,
  // less as that kind is more recent.
  Byte open_waits;
  std::array<Byte, kOpponents> recency_by;
  std::array<Byte, kOpponents> adjacent_recency_by;
  std::array<Byte, kOpponents> discarded_two_away;
  // Open waits on the tile that each seat may still hold. A 5m6m waits on 4m
  // and 7m, so it does not count against a 4m if that seat has discarded a 7m.
  std::array<Byte, kOpponents> open_waits_by;
};
using ChoiceFeatures = ChoiceFeaturesOf<std::uint8_t>;
static_assert(sizeof(ChoiceFeatures) == 128);

// What all the choices share.
struct ContextFeatures {
  HandFeatures hand;  // Of the choice that is nearest a win.
  ShapeBytes best_missing;
  ShapeBytes best_accepts;
  std::uint8_t best_worth;
  std::uint8_t win_value;

  std::uint8_t tiles_left;
  std::uint8_t turns_left;
  std::uint8_t players;
  std::array<std::uint8_t, kMaxPlayers> dealer;  // One-hot.
  std::uint8_t streak;                           // At most 16.
  std::uint8_t offer_seat;                       // 0 with no offer.
  std::uint8_t offer_from_dealer;
  std::uint8_t robbing;
  std::uint8_t in_sea;
  std::uint8_t dealer_followed;
  std::uint8_t jing_shown;  // The seat's own points in melds and discards.
  std::uint8_t unseen;
  std::uint8_t unseen_wilds;

  // A room with a table of patterns has no use for these two, or for
  // `self_draw_bonus`. They hold its cap, after_win and flat payment.
  std::uint8_t raised;
  std::uint8_t last_tile;
  std::uint8_t bonus_tiles;
  std::uint8_t bonus_hits;  // Expected for this seat, in 64ths.
  std::uint8_t lower_jing;
  std::uint8_t dealer_doubles;
  std::uint8_t streak_bonus;
  std::uint8_t multiple_winners;
  std::uint8_t self_draw_bonus;

  OpponentBytes present;  // 2 for a locked hand, and 0 for a seat that is out.
  OpponentBytes melds;
  OpponentBytes kongs;
  OpponentBytes discards;
  OpponentBytes honour_discards;
  OpponentBytes lately_central;  // Ranks 3-7 among the last three discards.
  OpponentBytes fewest_in_suit;  // Discards in the suit least discarded.
  OpponentBytes longest_melded_suit;
  OpponentBytes opponent_jing_shown;
};
static_assert(sizeof(ContextFeatures) == 128);

struct Features {
  static constexpr int kVersion = 1;
  static constexpr int kSlots = kMaxLegalActions;
  static constexpr std::uint8_t kNoAction = 0xFF;

  Planes planes;
  ContextFeatures context;
  // The legal actions fill the first slots, in action order.
  std::array<std::uint8_t, kSlots> actions;
  std::array<ChoiceFeatures, kSlots> choices;
};
static_assert(sizeof(Features) == 2640 && alignof(Features) == 1);

void EncodeFeatures(const SeatView& view, Features& out);
// With each score value divided by `value_scale`.
void EncodeScaledFeatures(const SeatView& view, float value_scale,
                          Features& out);

}  // namespace zimo

#endif  // ZIMO_ENV_OBSERVATION_FEATURES_H_
