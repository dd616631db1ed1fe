// Everything that can differ between two mahjong rooms, as one plain value.
// rule_fields.cc says what each field means and which values it takes, and
// presets.cc fills them in for the known games.

#ifndef ZIMO_ENV_RULES_RULES_H_
#define ZIMO_ENV_RULES_RULES_H_

#include <cstdint>
#include <string>
#include <vector>

#include "env/tile.h"

namespace zimo {

enum class Dice : std::uint8_t { kNone, kOnce, kTwice };
enum class FirstDealer : std::uint8_t { kSeatZero, kByLot };
enum class NextDealer : std::uint8_t { kWinner, kRotate, kWinnerOrSame };
enum class Scoring : std::uint8_t { kLadder, kZui, kPatterns };
enum class BonusMode : std::uint8_t { kSeat, kDealer };
enum class SelfDrawBonus : std::uint8_t { kTwin, kAlways };
enum class Combine : std::uint8_t { kHighest, kSum, kFan, kProduct };
enum class PassedWin : std::uint8_t { kFree, kUntilDraw, kByValue };
enum class AfterWin : std::uint8_t { kEnd, kOut, kLocked };
enum class JingWild : std::uint8_t { kBoth, kMain, kSecond, kNone };
enum class Replacements : std::uint8_t { kBack, kFront };
enum class BonusFrom : std::uint8_t { kAside, kWall };
enum class BonusEffect : std::uint8_t { kMultiply, kAdd, kDouble };

// One row of a table of patterns. pattern_table.h has the words for its tests.
struct PatternRow {
  std::string name;
  std::string label = {};
  int value = 1;
  std::vector<std::string> when = {};  // Tests that must all hold.
  std::string per = {};                // A count: the row scores once for each.
  std::vector<std::string> replaces = {};

  bool operator==(const PatternRow&) const = default;
};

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

  // The opening, and the rest of play.
  bool exchange = false;
  bool void_suit = false;
  AfterWin after_win = AfterWin::kEnd;
  Replacements replacements = Replacements::kBack;
  bool hidden_kongs = false;
  bool rob_direct_kongs = true;

  // Conditions for a win.
  bool thirteen_orphans = false;
  bool pair_258 = false;
  int min_value = 0;
  int min_claim_value = 0;
  bool must_win = false;
  PassedWin passed_win = PassedWin::kFree;
  bool own_discard_bars = false;

  // Tile roles.
  KindSet wild_tiles = 0;
  JingWild jing_wild = JingWild::kBoth;
  bool claim_wilds = true;
  bool fifth_copies = true;

  // A win's value.
  std::vector<PatternRow> patterns = {};
  Combine combine = Combine::kHighest;
  int cap = 0;
  bool chow_twins = false;
  bool two_pair_single_wait = false;
  bool more_than_ten = false;

  // The settlement.
  BonusFrom bonus_from = BonusFrom::kAside;
  KindSet bonus_kinds = 0;
  BonusEffect bonus_effect = BonusEffect::kMultiply;
  int bonus_points = 1;
  int dealer_extra = 0;
  int stake = 0;
  int self_draw_multiplier = 1;
  int self_draw_extra = 0;
  bool kong_feeder_pays_all = false;
  bool robbed_pays_all = false;
  bool late_kong_pays = true;
  bool refund_kongs_when_drawn = false;
  bool refund_kong_on_deal_in = false;
  bool ready_check = false;

  bool operator==(const Rules&) const = default;
};

// How many kinds are wild in each hand.
inline int CountWildKinds(const Rules& rules) {
  const int by_indicator = rules.jing_wild == JingWild::kBoth
                               ? 2
                               : rules.jing_wild != JingWild::kNone;
  return CountKinds(rules.wild_tiles) + (rules.jing ? by_indicator : 0);
}

inline bool AllowsKongs(const Rules& rules) {
  return rules.concealed_kong || rules.direct_kong || rules.added_kong;
}

inline bool PaysKongs(const Rules& rules) {
  return AllowsKongs(rules) && rules.kong_payments != KongPayments{};
}

// The kinds that may be the pair beside four sets.
inline KindSet PairKinds(const Rules& rules) {
  return rules.pair_258 ? k258Kinds : kAllKinds;
}

// The tiles at the wall's end that are never drawn.
inline int TilesSetAside(const Rules& rules) {
  return rules.bonus_from == BonusFrom::kAside ? rules.bonus_tiles : 0;
}

// Whether a win is counted in fan, each of which doubles its value.
inline bool CountsFan(const Rules& rules) {
  return rules.scoring == Scoring::kPatterns && rules.combine == Combine::kFan;
}

}  // namespace zimo

#endif  // ZIMO_ENV_RULES_RULES_H_
