// Everything that can differ between two mahjong rooms, as one plain value.
// rule_fields.cc says what each field means and which values it takes, and
// presets.cc fills them in for the known games.

#ifndef ZIMO_ENV_RULES_RULES_H_
#define ZIMO_ENV_RULES_RULES_H_

#include <cstdint>
#include <string>

#include "env/tile.h"

namespace zimo {

enum class Dice : std::uint8_t { kNone, kOnce, kTwice };
enum class FirstDealer : std::uint8_t { kSeatZero, kByLot };
enum class NextDealer : std::uint8_t { kWinner, kRotate };
enum class Scoring : std::uint8_t { kLadder, kZui };
enum class BonusMode : std::uint8_t { kSeat, kDealer };
enum class SelfDrawBonus : std::uint8_t { kTwin, kAlways };

struct KongPayments {
  int direct = 0;
  int concealed = 0;
  int added = 0;

  bool operator==(const KongPayments&) const = default;
};

struct JingPoints {
  int main = 2;
  int second = 1;
  int surge_from = 5;
  int surge_offset = 3;
  int sole_multiplier = 2;

  bool operator==(const JingPoints&) const = default;
};

// A win is paid at the highest row that applies.
struct LadderValues {
  int plain = 2;
  int all_pungs = 6;
  int heavenly = 10;
  int seven_pairs = 10;
  int luxury_seven_pairs = 12;
  int lone_wait = 10;
  int replacement = 6;
  int replacement_all_pungs = 12;
  int replacement_lone_wait = 20;
  int robbed_kong = 12;
  int last_tile_multiplier = 2;
  int last_tile_extra = 0;

  bool operator==(const LadderValues&) const = default;
};

inline constexpr LadderValues kRaisedLadder = {
    .seven_pairs = 12,
    .luxury_seven_pairs = 16,
    .lone_wait = 12,
    .replacement_lone_wait = 24,
    .robbed_kong = 16,
    .last_tile_extra = 2,
};

// A win is paid the sum of the items that apply.
struct ZuiValues {
  int win = 15;
  int long_suit = 1;
  int missing_suit = 2;
  int same_rank = 1;
  int concealed_triplet = 1;
  int concealed_kong = 4;
  int four_alike = 4;
  int single_wait = 1;
  int open_twin = 2;
  int concealed_twin = 4;
  int self_draw = 10;
  int seven_pairs = 10;
  int luxury_seven_pairs = 50;
  int double_luxury_seven_pairs = 100;
  int pure_suit = 100;
  int sea = 15;
  int heavenly = 200;
  int earthly = 150;
  int linked_triplets = 100;
  int four_triplets = 100;
  int ten_of_a_rank = 100;
  int double_twin = 100;
  int replacement_multiplier = 2;

  bool operator==(const ZuiValues&) const = default;
};

struct Rules {
  // The preset that these rules started from. Play never depends on it.
  std::string preset;

  int players = kMaxPlayers;
  KindSet tiles = kAllKinds;
  int hands_per_match = 16;

  bool chow = false;
  bool pung = false;
  bool direct_kong = false;
  bool added_kong = false;
  bool concealed_kong = true;
  int no_pung_zone = 0;
  bool pass_blocks_pung = false;
  bool pung_forfeits_kong = false;

  bool discard_wins = false;
  bool rob_kongs = false;
  bool multiple_winners = false;
  bool seven_pairs = true;
  int min_suit_tiles = 0;
  int sea_zone = 0;

  Dice dice = Dice::kNone;
  FirstDealer first_dealer = FirstDealer::kSeatZero;
  NextDealer next_dealer = NextDealer::kWinner;
  int follow_payment = 0;
  bool follow_loses_deal = false;

  bool jing = false;
  bool lower_jing = false;

  Scoring scoring = Scoring::kLadder;
  bool raised = false;
  bool last_tile = false;
  SelfDrawBonus self_draw_bonus = SelfDrawBonus::kTwin;
  int bonus_tiles = 0;
  BonusMode bonus_mode = BonusMode::kSeat;
  bool dealer_doubles = false;
  bool streak_bonus = false;
  int streak_self_draw = 4;
  int streak_discard = 2;
  int base_points = 1;

  KongPayments kong_payments;
  JingPoints jing_points;
  LadderValues ladder;
  LadderValues raised_ladder = kRaisedLadder;
  ZuiValues zui;

  bool operator==(const Rules&) const = default;
};

}  // namespace zimo

#endif  // ZIMO_ENV_RULES_RULES_H_
