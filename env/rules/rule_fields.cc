#include "env/rules/rule_fields.h"

#include <algorithm>
#include <array>
#include <optional>

#include "base/text.h"
#include "env/notation.h"

namespace zimo {
namespace {

using Number = RuleField::Number;
template <int kSize>
using Names = std::array<std::string_view, kSize>;

constexpr Names<3> kDice = {"none", "once", "twice"};
constexpr Names<2> kFirstDealers = {"seat_0", "by_lot"};
constexpr Names<2> kNextDealers = {"winner", "rotate"};
constexpr Names<2> kScorings = {"ladder", "zui"};
constexpr Names<2> kBonusModes = {"seat", "dealer"};
constexpr Names<2> kSelfDrawBonuses = {"twin", "always"};

template <typename Enum>
RuleField::Choice OneOf(Enum& value, std::span<const std::string_view> names) {
  static_assert(sizeof(Enum) == 1);
  return {reinterpret_cast<std::uint8_t*>(&value), names};
}

Number Points(int& value) { return {&value, 0, 10000}; }
Number Multiplier(int& value) { return {&value, 1, 10}; }

// clang-format off
std::vector<RuleField> TopLevelFields(Rules& r) {
  return {
    {"", "players", Number{&r.players, 2, 4}, "Seats at the table."},
    {"", "tiles", &r.tiles, "The kinds in play, four of each. A suit has ranks 1-9, ranks 2-8 or none."},
    {"", "hands_per_match", Number{&r.hands_per_match, 1, 1000}, "Hands in a match."},
    {"", "chow", &r.chow, "The next seat may claim a discard for a run (吃)."},
    {"", "pung", &r.pung, "A seat may claim a discard for a triplet (碰)."},
    {"", "direct_kong", &r.direct_kong, "A seat may claim a discard for a kong (直杠)."},
    {"", "added_kong", &r.added_kong, "A seat may add the fourth tile to its pung (补杠)."},
    {"", "concealed_kong", &r.concealed_kong, "A seat may declare four alike from its hand (暗杠)."},
    {"", "no_pung_zone", Number{&r.no_pung_zone, 0, 100}, "No pung with this many tiles left or fewer; 0 for no limit."},
    {"", "pass_blocks_pung", &r.pass_blocks_pung, "Passing a pung bars that pung until the seat next draws."},
    {"", "pung_forfeits_kong", &r.pung_forfeits_kong, "A pung taken in place of a direct kong can never be added to."},
    {"", "discard_wins", &r.discard_wins, "A discard can be won on (点炮)."},
    {"", "rob_kongs", &r.rob_kongs, "The tile of an added or direct kong can be won on (抢杠)."},
    {"", "multiple_winners", &r.multiple_winners, "Every seat that wins on one tile is paid, not only the first (一炮多响)."},
    {"", "seven_pairs", &r.seven_pairs, "Seven pairs are a complete hand (七对)."},
    {"", "min_suit_tiles", Number{&r.min_suit_tiles, 0, 14}, "A win needs this many tiles of one suit, melds included (八支)."},
    {"", "sea_zone", Number{&r.sea_zone, 0, 4}, "The last tiles, which are drawn with no discards or kongs (海捞区)."},
    {"", "dice", OneOf(r.dice, kDice), "How many rolls open the wall."},
    {"", "first_dealer", OneOf(r.first_dealer, kFirstDealers), "Who deals first. The lot is a roll, or the seed where there are no dice."},
    {"", "next_dealer", OneOf(r.next_dealer, kNextDealers), "The winner deals next, or the deal rotates unless the dealer wins or draws."},
    {"", "follow_payment", Points(r.follow_payment), "What a followed dealer pays each other seat (跟庄)."},
    {"", "follow_loses_deal", &r.follow_loses_deal, "A followed dealer loses the deal, whatever the result (抄庄)."},
    {"", "jing", &r.jing, "Two kinds are wild, and earn jing points (精)."},
    {"", "lower_jing", &r.lower_jing, "The tile under the indicator earns points on the dealt hands (上下翻)."},
    {"", "scoring", OneOf(r.scoring, kScorings), "A win is paid its highest ladder row, or the sum of its zui (嘴)."},
    {"", "raised", &r.raised, "Pay by raised_ladder in place of ladder (加大)."},
    {"", "last_tile", &r.last_tile, "The ladder pays more for a self-draw that leaves no tile (海底捞月)."},
    {"", "self_draw_bonus", OneOf(r.self_draw_bonus, kSelfDrawBonuses), "The self-draw zui needs twin runs, or is always paid."},
    {"", "bonus_tiles", Number{&r.bonus_tiles, 0, 4, 1}, "Tiles set aside that multiply a win by 1 + hits (奖码)."},
    {"", "bonus_mode", OneOf(r.bonus_mode, kBonusModes), "Bonus tiles hit for the winner's seat (方位码) or the dealer's (定庄码)."},
    {"", "dealer_doubles", &r.dealer_doubles, "A win paid to or by the dealer is doubled."},
    {"", "streak_bonus", &r.streak_bonus, "A win paid to or by the dealer grows with the streak (连庄)."},
    {"", "streak_self_draw", Points(r.streak_self_draw), "The streak bonus for each hand of the streak, on a self-draw."},
    {"", "streak_discard", Points(r.streak_discard), "The same, on a discard."},
    {"", "base_points", Number{&r.base_points, 1, 1000}, "Multiplies every payment (底分)."},
    {"kong_payments", "direct", Points(r.kong_payments.direct), "Paid by the discarder."},
    {"kong_payments", "concealed", Points(r.kong_payments.concealed), "Paid by each other seat."},
    {"kong_payments", "added", Points(r.kong_payments.added), "Paid by each other seat."},
    {"jing_points", "main", Number{&r.jing_points.main, 0, 100}, "For each main jing (正精)."},
    {"jing_points", "second", Number{&r.jing_points.second, 0, 100}, "For each second jing (副精)."},
    {"jing_points", "surge_from", Number{&r.jing_points.surge_from, 1, 1000}, "From this total p up, it becomes p x (p - surge_offset) (冲关)."},
    {"jing_points", "surge_offset", Number{&r.jing_points.surge_offset, 0, 999}, "Less than surge_from."},
    {"jing_points", "sole_multiplier", Multiplier(r.jing_points.sole_multiplier), "When only one seat has any (霸王精)."},
  };
}

std::vector<RuleField> LadderFields(std::string_view group, LadderValues& v) {
  return {
    {group, "plain", Points(v.plain), "Any complete hand (小胡)."},
    {group, "all_pungs", Points(v.all_pungs), "No run (碰碰胡)."},
    {group, "heavenly", Points(v.heavenly), "The dealer's first 14 tiles (天胡)."},
    {group, "seven_pairs", Points(v.seven_pairs), "Seven pairs (七对)."},
    {group, "luxury_seven_pairs", Points(v.luxury_seven_pairs), "Seven pairs with four alike (豪华七对)."},
    {group, "lone_wait", Points(v.lone_wait), "Four declared melds (大吊车)."},
    {group, "replacement", Points(v.replacement), "On a kong replacement (杠上开花)."},
    {group, "replacement_all_pungs", Points(v.replacement_all_pungs), "All pungs, on a replacement."},
    {group, "replacement_lone_wait", Points(v.replacement_lone_wait), "A lone wait, on a replacement."},
    {group, "robbed_kong", Points(v.robbed_kong), "Robbing a kong (抢杠胡)."},
    {group, "last_tile_multiplier", Multiplier(v.last_tile_multiplier), "With last_tile, multiplies the row."},
    {group, "last_tile_extra", Points(v.last_tile_extra), "With last_tile, is then added."},
  };
}

std::vector<RuleField> ZuiFields(ZuiValues& v) {
  return {
    {"zui", "win", Points(v.win), "Any win."},
    {"zui", "long_suit", Points(v.long_suit), "Each tile past 8 in the longest suit (支)."},
    {"zui", "missing_suit", Points(v.missing_suit), "At most two suits (缺门)."},
    {"zui", "same_rank", Points(v.same_rank), "Each tile past 4 of one rank (同)."},
    {"zui", "concealed_triplet", Points(v.concealed_triplet), "Each concealed triplet (坎)."},
    {"zui", "concealed_kong", Points(v.concealed_kong), "Each concealed kong (暗杠)."},
    {"zui", "four_alike", Points(v.four_alike), "Each kind with four tiles outside kongs (活)."},
    {"zui", "single_wait", Points(v.single_wait), "Only one kind could win (卡)."},
    {"zui", "open_twin", Points(v.open_twin), "Twin runs that hold the winning tile (明双铺)."},
    {"zui", "concealed_twin", Points(v.concealed_twin), "Other twin runs (暗双铺)."},
    {"zui", "self_draw", Points(v.self_draw), "A self-draw; see self_draw_bonus (自摸)."},
    {"zui", "seven_pairs", Points(v.seven_pairs), "Seven pairs (七对)."},
    {"zui", "luxury_seven_pairs", Points(v.luxury_seven_pairs), "In its place, with one four alike."},
    {"zui", "double_luxury_seven_pairs", Points(v.double_luxury_seven_pairs), "In its place, with more."},
    {"zui", "pure_suit", Points(v.pure_suit), "One suit and no honours (清一色)."},
    {"zui", "sea", Points(v.sea), "A self-draw in the sea zone (海捞)."},
    {"zui", "heavenly", Points(v.heavenly), "The dealer's first 14 tiles (天胡)."},
    {"zui", "earthly", Points(v.earthly), "Another seat's first draw, before any meld (地胡)."},
    {"zui", "linked_triplets", Points(v.linked_triplets), "Three consecutive concealed triplets (3连坎)."},
    {"zui", "four_triplets", Points(v.four_triplets), "Four concealed triplets, self-drawn (四暗刻)."},
    {"zui", "ten_of_a_rank", Points(v.ten_of_a_rank), "Ten or more tiles of one rank (10同)."},
    {"zui", "double_twin", Points(v.double_twin), "In place of two concealed twins, self-drawn (双暗双铺)."},
    {"zui", "replacement_multiplier", Multiplier(v.replacement_multiplier), "On a kong replacement or the face-up indicator (杠后开花)."},
  };
}
// clang-format on

// The shortest way to write a tile set: "2345678m 2345678p C".
std::string TileSetText(KindSet kinds) {
  std::vector<std::string> parts;
  for (int suit = 0; suit < kSuits; ++suit) {
    const unsigned ranks = RanksIn(kinds, suit);
    if (ranks == 0) continue;
    parts.push_back(Join(SetBits(ranks), "", [](int r) { return r + 1; }) +
                    "mps"[suit]);
  }
  if ((kinds & kHonourKinds) != 0) {
    parts.push_back(KindsText(kinds & kHonourKinds));
  }
  return Join(parts, " ");
}

}  // namespace

std::string RuleField::Path() const {
  return group.empty() ? std::string(name) : Cat(group, ".", name);
}

std::string RuleField::Text() const {
  if (const auto* number = std::get_if<Number>(&target)) {
    return Cat(*number->value);
  }
  if (const auto* choice = std::get_if<Choice>(&target)) {
    return std::string(choice->names[*choice->index]);
  }
  if (is_flag()) return *std::get<bool*>(target) ? "true" : "false";
  return TileSetText(*std::get<KindSet*>(target));
}

Status RuleField::Set(std::string_view text) const {
  const std::string word = Lowercase(Trim(text));
  if (const auto* number = std::get_if<Number>(&target)) {
    const std::optional<std::int64_t> value = ParseInteger(word);
    if (value && *value >= number->low && *value <= number->high &&
        *value != number->except) {
      *number->value = static_cast<int>(*value);
      return Ok();
    }
  } else if (const auto* choice = std::get_if<Choice>(&target)) {
    const auto found = std::ranges::find(choice->names, word);
    if (found != choice->names.end()) {
      *choice->index = found - choice->names.begin();
      return Ok();
    }
  } else if (!is_flag()) {
    ZIMO_ASSIGN_OR_RETURN(*std::get<KindSet*>(target),
                          ParseKinds(text).In(name));
    return Ok();
  } else if (word == "true" || word == "false") {
    *std::get<bool*>(target) = word == "true";
    return Ok();
  }
  return BadInput(Path(), " cannot be ", Quoted(text), "; choose from ",
                  Range());
}

std::vector<std::string> RuleField::Values() const {
  constexpr int kWidestListed = 4;
  if (is_flag()) return {"false", "true"};
  if (const auto* choice = std::get_if<Choice>(&target)) {
    return {choice->names.begin(), choice->names.end()};
  }
  std::vector<std::string> values;
  const auto* number = std::get_if<Number>(&target);
  if (number != nullptr && number->high - number->low <= kWidestListed) {
    for (int value = number->low; value <= number->high; ++value) {
      if (value != number->except) values.push_back(Cat(value));
    }
  }
  return values;
}

std::string RuleField::Range() const {
  const std::vector<std::string> values = Values();
  if (!values.empty()) return Join(values, ", ");
  const auto* number = std::get_if<Number>(&target);
  return number == nullptr ? "tiles" : Cat(number->low, "-", number->high);
}

std::vector<RuleField> FieldsOf(Rules& rules) {
  std::vector<RuleField> fields = TopLevelFields(rules);
  for (const std::vector<RuleField>& more :
       {LadderFields("ladder", rules.ladder),
        LadderFields("raised_ladder", rules.raised_ladder),
        ZuiFields(rules.zui)}) {
    fields.insert(fields.end(), more.begin(), more.end());
  }
  return fields;
}

RuleField FieldOf(Rules& rules, std::string_view name) {
  const std::vector<RuleField> fields = TopLevelFields(rules);
  return *std::ranges::find(fields, name, &RuleField::name);
}

}  // namespace zimo
