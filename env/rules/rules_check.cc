#include "env/rules/rules_check.h"

#include <algorithm>
#include <cmath>

#include "env/notation.h"
#include "env/rules/pattern_table.h"
#include "env/rules/presets.h"
#include "env/rules/rule_fields.h"

namespace zimo {
namespace {

// Rules built in C++ have not been through RuleField::Set.
Status CheckRanges(Rules rules) {
  for (const RuleField& field : FieldsOf(rules)) {
    if (field.is_number()) ZIMO_RETURN_IF_ERROR(field.Set(field.Text()));
  }
  return Ok();
}

Status CheckTiles(const Rules& rules) {
  for (int suit = 0; suit < kSuits; ++suit) {
    const unsigned ranks = RanksIn(rules.tiles, suit);
    if (ranks != 0x1FF && ranks != 0x0FE && ranks != 0) {
      return BadInput("tiles: a suit has ranks 1-9, ranks 2-8 or none, not ",
                      KindsText(rules.tiles & GroupKinds(suit)));
    }
  }
  if ((rules.tiles & kSuitKinds) == 0) {
    return BadInput("tiles: at least one suit is needed");
  }
  // The highest roll turns up the twelfth stack, which must not be dealt.
  const int reserve = rules.jing ? 24 : rules.sea_zone + 1;
  const int needed =
      kDealtTiles * rules.players + 1 + reserve + TilesSetAside(rules);
  const int present = kCopies * CountKinds(rules.tiles);
  if (present < needed) {
    return BadInput("tiles: these rules need ", needed, " tiles, not ", present,
                    "; add kinds, or lower players");
  }
  // Once a seat has won, two may share all the draws, and a river is bounded.
  const int most = kDealtTiles * rules.players +
                   2 * (kRiverBytes / rules.players) - 4 + TilesSetAside(rules);
  if (rules.after_win != AfterWin::kEnd && present > most) {
    return BadInput("tiles: where play goes on after a win, ", rules.players,
                    " players can use at most ", most, " tiles, not ", present);
  }
  return Ok();
}

const Rules& StartOf(const Rules& rules) {
  const StatusOr<const Preset*> preset = FindPreset(rules.preset);
  return (preset.ok() ? **preset : DefaultPreset()).rules;
}

// No win counts more, though none may count as much. Zui have no useful limit.
double MostCounted(const Rules& rules) {
  if (rules.scoring == Scoring::kZui) return kMaxValue;
  if (rules.scoring == Scoring::kLadder) {
    const LadderValues& pay = rules.raised ? rules.raised_ladder : rules.ladder;
    const double highest =
        std::max({pay.plain, pay.all_pungs, pay.heavenly, pay.seven_pairs,
                  pay.luxury_seven_pairs, pay.lone_wait, pay.replacement,
                  pay.replacement_all_pungs, pay.replacement_lone_wait,
                  pay.robbed_kong});
    if (!rules.last_tile) return highest;
    return std::max(highest,
                    highest * pay.last_tile_multiplier + pay.last_tile_extra);
  }
  double most = rules.combine == Combine::kProduct ? 1 : 0;
  for (const PatternRow& row : rules.patterns) {
    const auto per = std::ranges::find(FactWords(), row.per, &FactWord::name);
    const double times = row.per.empty()            ? 1
                         : per != FactWords().end() ? per->most
                                                    : kMaxValue;
    if (rules.combine == Combine::kProduct) {
      most *= std::pow(std::max(row.value, 1), times);
    } else if (rules.combine == Combine::kHighest) {
      most = std::max(most, row.value * times);
    } else {
      most += row.value * times;
    }
  }
  return most;
}

Status CheckPatterns(const Rules& rules) {
  ZIMO_ASSIGN_OR_RETURN(const PatternTable table, PatternTable::Compile(rules));
  for (int index = 0; index < std::ssize(rules.patterns); ++index) {
    const PatternRow& row = rules.patterns[index];
    if (rules.combine == Combine::kProduct && row.value == 1 &&
        row.replaces.empty()) {
      return BadInput("patterns: ", Quoted(row.name),
                      " does nothing: with combine=product it multiplies by 1");
    }
    const std::string_view lacking = table.Lacking(rules, index);
    if (lacking.empty() ||
        std::ranges::count(StartOf(rules).patterns, row) > 0) {
      continue;
    }
    return BadInput("patterns: ", Quoted(row.name),
                    " could never apply: it needs ", lacking);
  }
  return Ok();
}

}  // namespace

Status CheckRules(const Rules& rules) {
  ZIMO_RETURN_IF_ERROR(CheckRanges(rules));
  ZIMO_RETURN_IF_ERROR(CheckTiles(rules));
  const bool ladder = rules.scoring == Scoring::kLadder;
  // What comes with the preset may be left idle by another change.
  const Rules& start = StartOf(rules);
  const bool zui = rules.scoring == Scoring::kZui;
  const bool patterns = rules.scoring == Scoring::kPatterns;
  const bool claims = rules.discard_wins || rules.rob_kongs;
  const bool plays_on = rules.after_win != AfterWin::kEnd;
  const bool wilds = CountWildKinds(rules) > 0;
  const int least = std::max(rules.min_value, rules.min_claim_value);
  const bool rotates = rules.next_dealer == NextDealer::kRotate;
  const struct {
    bool broken;
    std::string_view advice;
  } mixes[] = {
      {rules.lower_jing && !rules.jing, "lower_jing=true needs jing=true"},
      {rules.raised && !ladder, "raised=true needs scoring=ladder"},
      {rules.last_tile && !ladder, "last_tile=true needs scoring=ladder"},
      {rules.self_draw_bonus == SelfDrawBonus::kAlways && !zui,
       "self_draw_bonus=always needs scoring=zui"},
      {rules.streak_bonus && !rotates,
       "streak_bonus=true needs next_dealer=rotate"},
      {rules.follow_loses_deal && !rotates,
       "follow_loses_deal=true needs next_dealer=rotate"},
      {rules.dice != Dice::kNone && rules.players != kMaxPlayers,
       "dice count four sides, so fewer players need dice=none"},
      {rules.sea_zone > rules.players,
       "sea_zone can be at most players, as each seat draws from it once"},
      {rules.jing_points.surge_offset >= rules.jing_points.surge_from,
       "jing_points.surge_offset must be less than surge_from"},
      {!rules.patterns.empty() && !patterns, "patterns need scoring=patterns"},
      {rules.combine != Combine::kHighest && !patterns,
       "combine needs scoring=patterns"},
      {patterns && rules.patterns.empty(),
       "scoring=patterns needs at least one row of patterns"},
      {rules.thirteen_orphans && !patterns,
       "thirteen_orphans=true needs scoring=patterns, to give it a value"},
      {rules.thirteen_orphans && (kOrphanKinds & ~rules.tiles) != 0,
       "thirteen_orphans=true needs every 1, 9 and honour among the tiles"},
      {rules.thirteen_orphans && (rules.void_suit || rules.min_suit_tiles > 0),
       "thirteen orphans could never win with void_suit or min_suit_tiles"},
      {(rules.chow_twins || rules.two_pair_single_wait ||
        rules.more_than_ten) &&
           !zui,
       "chow_twins, two_pair_single_wait and more_than_ten need scoring=zui"},
      {rules.chow_twins && !rules.chow, "chow_twins=true needs chow=true"},
      {CountsFan(rules) && std::max(rules.cap, least) > kMaxFan,
       "cap, min_value and min_claim_value are in fan here, and at most 20"},
      {rules.cap > 0 && least > rules.cap,
       "min_value and min_claim_value cannot be above cap"},
      {least > 0 && least > MostCounted(rules),
       "no win is worth as much as min_value or min_claim_value"},
      {rules.must_win && rules.passed_win != start.passed_win &&
           rules.passed_win != PassedWin::kFree,
       "passed_win needs must_win=false, or no win could be passed"},
      {rules.min_claim_value > 0 && !claims,
       "min_claim_value needs discard_wins=true or rob_kongs=true"},
      {rules.passed_win != PassedWin::kFree && !claims,
       "passed_win needs discard_wins=true or rob_kongs=true"},
      {rules.own_discard_bars && rules.passed_win == PassedWin::kFree &&
           !start.own_discard_bars,
       "own_discard_bars=true needs a passed_win other than free"},
      {rules.void_suit && CountSuits(rules.tiles) < kSuits,
       "void_suit=true needs all three suits among the tiles"},
      {rules.exchange && CountKinds(rules.tiles & kHonourKinds) > 1,
       "exchange=true allows one kind of honour at most, so that every hand "
       "has three tiles of a suit"},
      {plays_on && rules.sea_zone > 0, "a sea_zone needs after_win=end"},
      {plays_on && rules.jing,
       "jing=true needs after_win=end, as jing points count the winning tile"},
      {plays_on && rules.bonus_tiles > 0 &&
           rules.bonus_from == BonusFrom::kWall,
       "bonus_from=wall needs after_win=end, or it would show the next draws"},
      {rules.after_win == AfterWin::kOut && rules.players == 2,
       "after_win=out needs three or four players"},
      {rules.ready_check && rules.sea_zone > 0,
       "ready_check=true needs sea_zone=0"},
      {(rules.wild_tiles & ~rules.tiles) != 0,
       "wild_tiles must be among the tiles"},
      {(rules.bonus_kinds & ~rules.tiles) != 0,
       "bonus_kinds must be among the tiles"},
      {CountWildKinds(rules) > 2,
       "at most two kinds can be wild, by wild_tiles and jing together"},
      {rules.jing_wild != JingWild::kBoth && !rules.jing,
       "jing_wild needs jing=true"},
      {!(rules.claim_wilds && rules.fifth_copies) && !wilds &&
           start.claim_wilds,
       "claim_wilds=false and fifth_copies=false need wild_tiles or jing"},
      {rules.hidden_kongs && !rules.concealed_kong,
       "hidden_kongs=true needs concealed_kong=true"},
      {rules.kong_feeder_pays_all && !rules.direct_kong,
       "kong_feeder_pays_all=true needs direct_kong=true"},
      {rules.robbed_pays_all && !rules.rob_kongs,
       "robbed_pays_all=true needs rob_kongs=true"},
      {(rules.refund_kongs_when_drawn || rules.refund_kong_on_deal_in) &&
           !PaysKongs(rules),
       "refunds of kongs need kong_payments"},
      {rules.bonus_points != 1 && rules.bonus_effect != BonusEffect::kAdd,
       "bonus_points needs bonus_effect=add"},
  };
  for (const auto& mix : mixes) {
    if (mix.broken) return BadInput("impossible rules: ", mix.advice);
  }
  return CheckPatterns(rules);
}

}  // namespace zimo
