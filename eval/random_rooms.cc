#include "eval/random_rooms.h"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/random.h"
#include "env/room.h"
#include "env/rules/fact_test.h"
#include "env/rules/presets.h"
#include "env/rules/rule_fields.h"
#include "env/rules/rules_check.h"
#include "env/scoring/playable.h"

namespace zimo {
namespace {

struct PatternIdea {
  std::string_view when;
  std::string_view per;
  int fan;      // How rare it is, from 1 to 5.
  int percent;  // Of rooms that have it.
};

// clang-format off
constexpr auto kPatternIdeas = std::to_array<PatternIdea>({
  {"all_pungs", "", 2, 75},                  {"seven_pairs", "", 2, 85},
  {"pure_suit", "", 3, 85},                  {"half_suit", "", 2, 40},
  {"straight", "", 2, 35},                   {"no_terminals", "", 1, 25},
  {"all_runs", "", 1, 12},                   {"terminal_in_every_group", "", 3, 15},
  {"only_terminals", "", 5, 8},              {"only_terminals_and_honours", "", 4, 8},
  {"only_258", "", 4, 14},                   {"pair_258", "", 1, 10},
  {"all_honours", "", 5, 12},                {"dragon_pair", "", 1, 5},
  {"wind_pair", "", 1, 3},                   {"seat_wind_triplet", "", 1, 8},
  {"round_wind_triplet", "", 1, 50},         {"suits <= 2", "", 1, 12},
  {"longest_suit >= 9", "", 1, 5},           {"honours >= 6", "", 2, 3},
  {"seven_pairs and four_alikes", "", 3, 25},{"seven_pairs and wins_on_four", "", 3, 6},
  {"pure_suit and all_pungs", "", 4, 10},    {"pure_suit and seven_pairs", "", 4, 8},
  {"concealed_triplets >= 3", "", 3, 8},     {"natural_fours", "", 2, 2},
  {"", "dragon_triplets", 1, 20},            {"", "wind_triplets", 1, 8},
  {"", "concealed_triplets", 1, 5},          {"", "twin_runs", 1, 8},
  {"", "four_alikes", 1, 18},                {"", "kongs", 1, 22},
  {"", "concealed_kongs", 1, 5},             {"", "marked_triplets", 1, 50},
  {"marked >= 3", "", 1, 40},                {"honour_faces = 7", "", 2, 4},
  {"single_wait", "", 1, 12},                {"closed_wait", "", 1, 8},
  {"edge_wait", "", 1, 5},                   {"pair_wait", "", 1, 5},
  {"no_open_meld", "", 1, 22},               {"melds = 4", "", 2, 22},
  {"open_melds >= 3", "", 1, 3},             {"chows = 0 and sets", "", 1, 2},
  {"wilds = 0", "", 1, 35},                  {"not wilds_used", "", 1, 25},
  {"any_wait", "", 1, 20},                   {"wins_on_wild", "", 1, 5},
  {"wilds >= 3", "", 1, 8},                  {"", "wilds_discarded", 1, 10},
  {"self_draw", "", 1, 35},                  {"replacement", "", 1, 50},
  {"robbed_kong", "", 1, 30},                {"after_kong", "", 1, 20},
  {"last_tile", "", 1, 35},                  {"sea", "", 1, 60},
  {"heavenly", "", 5, 30},                   {"earthly", "", 5, 25},
  {"first_turn", "", 4, 3},                  {"first_discard", "", 4, 4},
  {"last_copy", "", 1, 5},                   {"dealer", "", 1, 6},
  {"declared", "", 1, 70},                   {"declared_at_deal", "", 3, 50},
  {"thirteen_orphans", "", 5, 100},          {"unconnected", "", 1, 100},
  {"knitted", "", 3, 100},                   {"knitted_straight", "", 2, 100},
  {"any_fourteen", "", 3, 100},
});
// clang-format on

constexpr auto kConditionIdeas = std::to_array<std::string_view>({
    "pair_258 or all_pungs or pure_suit or not sets",
    "pair_258 or not sets",
    "suits <= 2",
    "suits = 3 or pure_suit",
    "not no_terminals",
    "not all_runs or dragon_pair",
    "open_melds or seven_pairs",
    "open_melds",
    "self_draw or not scores plain",
    "self_draw or kongs or single_wait",
    "self_draw or above_least_wait",
    "tile_rank >= 4",
    "closed_wait or edge_wait or pair_wait or all_pungs",
    "longest_suit >= 8",
    "half_suit or pure_suit or all_pungs or seven_pairs",
    "straight or all_pungs or pure_suit",
    "declared",
});

class RoomMaker {
 public:
  explicit RoomMaker(Random& random) : random_(random) {}

  Rules Make() && {
    if (Chance(12)) {
      // Official scoring has routes and a bot of its own.
      std::vector<const Rules*> presets;
      for (const Preset& preset : Presets()) {
        if (preset.rules.scoring != Scoring::kOfficial) {
          presets.push_back(&preset.rules);
        }
      }
      rules_ = *presets[random_.Below(presets.size())];
      for (int change = random_.Below(6); change > 0; --change) ChangeAnyRule();
      return std::move(rules_);
    }
    rules_.preset = "blank";
    ChooseTiles();
    ChoosePlay();
    ChooseShapes();
    ChooseValues();
    ChoosePayments();
    for (int change = random_.Below(4); change > 0; --change) ChangeAnyRule();
    if (rules_.scoring == Scoring::kPatterns) ChoosePatterns();
    ChooseWhatMayWin();
    return std::move(rules_);
  }

 private:
  bool Chance(int percent) {
    return std::cmp_less(random_.Below(100), percent);
  }
  template <typename Value>
  Value OneOf(std::initializer_list<Value> values) {
    return values.begin()[random_.Below(values.size())];
  }
  bool has_honours() const {
    return (rules_.tiles & kHonourKinds) == kHonourKinds;
  }

  // Whether the rules have all that a test's words need.
  bool CanRead(std::string_view text) const {
    const std::string test(text);
    const StatusOr<FactTest> compiled =
        FactTest::Compile({&test, 1}, kConditionScope, rules_.patterns);
    return compiled.ok() && compiled->Lacking(rules_).empty();
  }

  void ChooseTiles() {
    rules_.players = Chance(86) ? 4 : OneOf({3, 3, 2});
    rules_.tiles =
        Chance(88)
            ? OneOf({kAllKinds, kAllKinds, kAllKinds, kSuitKinds, kSuitKinds})
            : OneOf({kSuitKinds | Kind(kRedDragon), kSuitKinds | kDragonKinds,
                     kAllKinds & ~GroupKinds(0), InEverySuit(0x0FE)});
    if (rules_.tiles == kSuitKinds && Chance(45)) {
      rules_.void_suit = true;
      rules_.exchange = Chance(40);
    } else if (Chance(18)) {
      rules_.wild_tiles =
          Contains(rules_.tiles, kRedDragon)
              ? Kind(kRedDragon + (has_honours() && Chance(40) ? 2 : 0))
              : Kind(2 * kRanks + 4);
      rules_.claim_wilds = Chance(30);
      rules_.fifth_copies = Chance(60);
    } else if (Chance(20)) {
      rules_.jing = true;
      rules_.dice = Dice::kOnce;
      rules_.jing_wild =
          OneOf({JingWild::kBoth, JingWild::kBoth, JingWild::kMain,
                 JingWild::kSecond, JingWild::kNone});
      if (Chance(60)) rules_.jing_points.main = rules_.jing_points.second = 0;
    }
    if (Chance(12)) rules_.dead_tiles = OneOf({4, 8, 14, 16});
    if (Chance(5)) rules_.sea_zone = rules_.players;
    rules_.private_walls = rules_.players == kMaxPlayers && Chance(4);
    if (Chance(5)) rules_.marked_tiles = rules_.tiles & InEverySuit(0x010);
    rules_.round_winds = has_honours() && Chance(10);
  }

  void ChoosePlay() {
    rules_.pung = Chance(95);
    rules_.chow = Chance(rules_.void_suit ? 8 : 50);
    rules_.direct_kong = rules_.pung && Chance(95);
    rules_.added_kong = rules_.pung && Chance(95);
    if (rules_.chow && Chance(6)) rules_.most_chows = OneOf({1, 2});
    rules_.hidden_kongs = Chance(25);
    rules_.discard_wins = Chance(78);
    rules_.rob_kongs = rules_.added_kong && Chance(70);
    rules_.rob_direct_kongs = Chance(10);
    rules_.multiple_winners = Chance(45);
    if (Chance(rules_.void_suit ? 75 : 10)) {
      rules_.after_win = Chance(60) ? AfterWin::kOut : AfterWin::kLocked;
    }
    rules_.must_win = Chance(6);
    if (Chance(45)) {
      rules_.passed_win = OneOf({PassedWin::kUntilDraw, PassedWin::kByValue});
    }
    rules_.next_dealer = OneOf(
        {NextDealer::kWinner, NextDealer::kRotate, NextDealer::kWinnerOrSame});
    if (!Chance(14)) return;
    rules_.ready_call = OneOf(
        {ReadyCall::kAnyTurn, ReadyCall::kAnyTurn, ReadyCall::kFirstTurn});
    rules_.ready_at_deal = Chance(25);
    rules_.ready_face_down = Chance(30);
    rules_.ready_kongs =
        OneOf({ReadyKongs::kNone, ReadyKongs::kAny, ReadyKongs::kSameWaits});
  }

  void ChooseShapes() {
    rules_.seven_pairs = Chance(85);
    rules_.pair_258 = Chance(7);
    if (Chance(5)) rules_.min_suit_tiles = OneOf({7, 8});
    if (Chance(3)) rules_.any_fourteen = k258Kinds & rules_.tiles;
    if (rules_.tiles != kAllKinds) return;
    rules_.thirteen_orphans = Chance(25);
    rules_.honour_runs = Chance(6);
    rules_.unconnected = Chance(6);
    rules_.knitted = Chance(5);
  }

  void ChooseValues() {
    rules_.scoring = Chance(90) ? Scoring::kPatterns
                                : OneOf({Scoring::kLadder, Scoring::kZui});
    if (rules_.scoring == Scoring::kZui) {
      rules_.self_draw_bonus =
          OneOf({SelfDrawBonus::kTwin, SelfDrawBonus::kAlways});
      rules_.chow_twins = rules_.chow && Chance(30);
      rules_.two_pair_single_wait = Chance(30);
      rules_.more_than_ten = Chance(30);
    }
    if (rules_.scoring != Scoring::kPatterns) return;
    rules_.combine =
        OneOf({Combine::kFan, Combine::kFan, Combine::kSum, Combine::kSum,
               Combine::kHighest, Combine::kProduct});
    unit_ = OneOf({1, 1, 2, 3, 5});
    if (Chance(45)) {
      rules_.cap =
          CountsFan(rules_) ? OneOf({3, 4, 5, 6}) : unit_ * OneOf({8, 16, 32});
    }
  }

  // What a row of that rarity scores, as the room's rows combine.
  int ValueOf(int fan) const {
    if (rules_.combine == Combine::kFan) return fan;
    if (rules_.combine == Combine::kProduct) return 1 << std::min(fan, 3);
    return unit_ *
           ((1 << std::min(fan, 4)) - (rules_.combine == Combine::kSum));
  }

  void ChoosePatterns() {
    rules_.patterns.push_back(
        {.name = "plain", .value = CountsFan(rules_) ? 0 : unit_});
    const int plenty = OneOf({50, 100, 100, 150});
    for (const PatternIdea& idea : kPatternIdeas) {
      const int percent =
          idea.percent == 100 ? 100 : idea.percent * plenty / 100;
      if (!Chance(percent) ||
          !CanRead(idea.per.empty() ? idea.when : idea.per)) {
        continue;
      }
      PatternRow row = {.name = "row_" + std::to_string(rules_.patterns.size()),
                        .per = std::string(idea.per)};
      if (!idea.when.empty()) row.when = {std::string(idea.when)};
      row.value =
          ValueOf(idea.fan == 1 ? 1 : idea.fan + OneOf({-1, -1, 0, 0, 0, 1}));
      if (rules_.combine == Combine::kSum && idea.fan > 1 && Chance(30)) {
        row.replaces = {"plain"};
      }
      rules_.patterns.push_back(std::move(row));
    }
  }

  void ChooseWhatMayWin() {
    if (rules_.scoring == Scoring::kPatterns && Chance(30)) {
      const int fan = OneOf({1, 1, 1, 2, 2, 3});
      int least = CountsFan(rules_) ? fan : unit_ << fan;
      if (rules_.cap > 0) least = std::min(least, rules_.cap);
      (rules_.discard_wins && Chance(25) ? rules_.min_claim_value
                                         : rules_.min_value) = least;
    }
    for (int percent = 22; Chance(percent); percent = 30) {
      const std::string_view idea =
          kConditionIdeas[random_.Below(kConditionIdeas.size())];
      if (!CanRead(idea)) continue;
      rules_.conditions.push_back(
          {.name = "condition_" + std::to_string(rules_.conditions.size() + 1),
           .when = {std::string(idea)}});
    }
  }

  void ChoosePayments() {
    rules_.dealer_doubles = Chance(30);
    if (Chance(8)) rules_.dealer_extra = unit_;
    rules_.streak_bonus = Chance(4);
    if (Chance(30)) rules_.self_draw_multiplier = 2;
    if (Chance(15)) rules_.self_draw_extra = unit_;
    if (Chance(8)) rules_.stake = 1;
    rules_.all_pay = rules_.discard_wins && Chance(18);
    if (rules_.all_pay && Chance(60)) {
      rules_.payments.push_back(
          {.name = "feeder", .when = {"payer.fed"}, .times = 2});
    }
    if (Chance(5)) {
      rules_.payments.push_back(
          {.name = "closed", .when = {"payer.no_open_meld"}, .times = 2});
    }
    if (rules_.pung && Chance(5)) {
      rules_.liable.push_back(
          {.name = "fed",
           .when = {Chance(50)
                        ? "payer.fed_melds >= 3"
                        : "payer.fed_melds >= 3 or payer.took_melds >= 3"}});
    }
    if (Chance(55)) {
      const int unit = CountsFan(rules_) ? 1 : unit_;
      rules_.kong_payments = {unit * OneOf({1, 2, 3}), 2 * unit, unit};
      rules_.refund_kongs_when_drawn = Chance(25);
      if (rules_.discard_wins && Chance(6)) {
        rules_.settlements.push_back({.name = "kong_transfer",
                                      .at = Moment::kWin,
                                      .from = {"fed"},
                                      .to = {"wins"},
                                      .per = {"last_kong_money"}});
      }
    }
    rules_.ready_check = Chance(rules_.after_win == AfterWin::kEnd ? 10 : 70);
    if (Chance(20)) {
      rules_.bonus_tiles = OneOf({1, 2, 2, 4, 6});
      rules_.bonus_from = OneOf({BonusFrom::kAside, BonusFrom::kWall});
      rules_.bonus_mode = OneOf({BonusMode::kSeat, BonusMode::kDealer});
      rules_.bonus_effect = OneOf(
          {BonusEffect::kMultiply, BonusEffect::kAdd, BonusEffect::kDouble});
      if (Chance(20)) rules_.bonus_kinds = InEverySuit(0x111) & rules_.tiles;
      if (Chance(10)) rules_.bonus_when = "self_draw or payer.hits";
    }
    if (rules_.after_win != AfterWin::kEnd && Chance(12)) rules_.purse = 100;
    if (Chance(6)) {
      rules_.settlements.push_back({.name = "lucky_tile",
                                    .at = Moment::kWin,
                                    .to = {Chance(50) ? "ready" : "wins"},
                                    .per = {"tile"},
                                    .tiles = Kind(kRanks + OneOf({1, 4, 7}))});
    }
    if (rules_.void_suit && Chance(30)) {
      rules_.settlements.push_back({.name = "flower_pig",
                                    .at = Moment::kWallEnd,
                                    .from = {"holds_void"},
                                    .to = {"not holds_void"},
                                    .points = 8});
    }
  }

  // So that the small switches are met too, in rooms that allow them.
  void ChangeAnyRule() {
    Rules changed = rules_;
    std::vector<RuleField> fields = FieldsOf(changed);
    std::erase_if(fields, [](const RuleField& field) {
      return field.is_number() || field.Values().empty() ||
             field.name == "scoring" || field.name == "combine";
    });
    const RuleField& field = fields[random_.Below(fields.size())];
    std::vector<std::string> values = field.Values();
    std::erase(values, "in_turn");  // It makes no hand play differently.
    const std::string before = field.Text();
    while (field.Text() == before &&
           field.Set(values[random_.Below(values.size())]).ok()) {
    }
    if (CheckRules(changed).ok()) rules_ = std::move(changed);
  }

  Random& random_;
  Rules rules_;
  int unit_ = 1;  // A plain win, where rows count points.
};

bool HasLikelyWin(const Room& room) {
  RouteBook::Scratch scratch;
  const auto appraisals = room.routes().For(UsualSeat(), scratch);
  return std::ranges::any_of(appraisals, [](const Appraisal& appraisal) {
    return appraisal.legality >= Legality::kLikely;
  });
}

Rules NextRules(Random& random) {
  while (true) {
    const StatusOr<Room> room = Room::Create(RoomMaker(random).Make());
    if (room.ok() && HasLikelyWin(*room)) return room->rules();
  }
}

// The mechanisms that do most to shape play, as one number.
std::uint64_t MainMixOf(const Rules& rules) {
  std::uint64_t mix = 0;
  for (const int part : std::initializer_list<int>{
           rules.players, (rules.tiles & kHonourKinds) != 0, rules.chow,
           rules.discard_wins, rules.void_suit, CountWildKinds(rules) > 0,
           static_cast<int>(rules.after_win),
           static_cast<int>(rules.ready_call), rules.min_value > 0,
           !rules.conditions.empty(), static_cast<int>(rules.scoring),
           static_cast<int>(rules.combine), rules.all_pay}) {
    mix = 8 * mix + part;
  }
  return mix;
}

}  // namespace

bool IsHeldOut(const Rules& rules) {
  const std::uint64_t mix = MainMixOf(rules);
  const auto has_that_mix = [mix](const Preset& preset) {
    return MainMixOf(preset.rules) == mix;
  };
  return Mix(mix) % 8 == 0 && std::ranges::none_of(Presets(), has_that_mix);
}

Rules RandomRules(std::uint64_t seed) {
  Random random(StreamSeed(seed));
  while (true) {
    Rules rules = NextRules(random);
    if (!IsHeldOut(rules)) return rules;
  }
}

Rules HeldOutRules(std::uint64_t seed) {
  Random random(StreamSeed(seed));
  while (true) {
    Rules rules = NextRules(random);
    if (IsHeldOut(rules) && CheckPlayable(rules).ok()) return rules;
  }
}

}  // namespace zimo
