#include "env/rules/rules_check.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "env/notation.h"
#include "env/rules/compiled_rows.h"
#include "env/rules/presets.h"
#include "env/rules/rule_fields.h"
#include "env/rules/switch_rows.h"

namespace zimo {
namespace {

Status CheckNumbers(const std::vector<RuleField>& fields) {
  for (const RuleField& field : fields) {
    const auto* number = std::get_if<RuleField::Number>(&field.target);
    if (number != nullptr &&
        (*number->value < number->low || *number->value > number->high)) {
      return field.Set(field.Text());
    }
  }
  return Ok();
}

// The first two fields of every row are its name and its label.
Status CheckRow(const std::vector<RuleField>& fields, Words& names) {
  // The C library's answers have this much room for each.
  constexpr std::size_t kLongestName = 31;
  const std::string name = fields[0].Text();
  if (Trim(name).empty()) return BadInput("a row needs a name");
  for (const RuleField& field : {fields[0], fields[1]}) {
    const std::string text = field.Text();
    if (text.size() > kLongestName ||
        std::ranges::any_of(text, [](unsigned char c) { return c < ' '; })) {
      return BadInput(field.name, " must be one line of at most ", kLongestName,
                      " bytes");
    }
  }
  if (std::ranges::count(names, name) > 0) {
    return BadInput("two rows have this name");
  }
  names.push_back(name);
  return CheckNumbers(fields);
}

// Rules built in C++ have not been through RuleField::Set.
Status CheckRanges(Rules rules) {
  ZIMO_RETURN_IF_ERROR(CheckNumbers(FieldsOf(rules)));
  for (const RowList& list : RowListsOf(rules)) {
    if (list.size() > list.most_rows) {
      return BadInput(list.name, ": has ", list.size(), " rows, but ",
                      list.most_rows, " is the most");
    }
    Words names;
    for (int row = 0; row < list.size(); ++row) {
      const std::vector<RuleField> fields = list.fields(row);
      const Status checked = CheckRow(fields, names);
      if (checked.ok()) continue;
      return checked.In(Cat(list.name, ": ", Quoted(fields[0].Text())));
    }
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

// No win counts more, though none may count as much. A scorer in code has no
// useful limit.
double MostCounted(const Rules& rules) {
  if (ScoresInCode(rules)) return kMaxValue;
  double most = rules.combine == Combine::kProduct ? 1 : 0;
  double factor = 1;
  double extra = 0;
  for (const PatternRow& row : PatternRowsOf(rules)) {
    const auto per = std::ranges::find(kFactWords, row.per, &FactWord::name);
    const double times = row.per.empty()           ? 1
                         : per != kFactWords.end() ? per->most
                                                   : kMaxValue;
    if (row.times > 0) {
      factor *= std::pow(row.times, times);
      extra = (extra + row.value * times) * (row.per.empty() ? 1 : factor);
    } else if (rules.combine == Combine::kProduct) {
      most *= std::pow(std::max(row.value, 1), times);
    } else if (rules.combine == Combine::kHighest) {
      most = std::max(most, row.value * times);
    } else {
      most += row.value * times;
    }
  }
  // A ladder has one such row, whose value is not multiplied.
  return rules.scoring == Scoring::kLadder ? most * factor + extra
                                           : (most + extra) * factor;
}

// Refuses a row of the room's own that lacks a rule. One that comes with the
// preset may be left idle by another change.
template <typename Row>
Status CheckUsable(std::string_view list, const Row& row,
                   std::string_view lacking, const std::vector<Row>& own,
                   const std::vector<Row>& at_start) {
  if (lacking.empty() || std::ranges::count(own, row) == 0 ||
      std::ranges::count(at_start, row) > 0) {
    return Ok();
  }
  return BadInput(list, ": ", Quoted(row.name), " could never apply: it needs ",
                  lacking);
}

std::string_view LackedBy(const CompiledSettlement& row, const Rules& rules) {
  const bool jing = row.role == TileRole::kJing;
  if (jing && !rules.jing) return "jing=true";
  if (row.role == TileRole::kTurned && !rules.turn_after_win) {
    return "turn_after_win=true";
  }
  if ((row.tiles & ~rules.tiles) != 0) return "its tiles among the room's";
  if (row.moves_kong_money && !PaysKongs(rules)) return "kong_payments";
  const auto either_needs = [&row](Fact fact) {
    return row.payers.Requires(fact) || row.payees.Requires(fact);
  };
  if (row.at == Moment::kDraw && either_needs(Fact::kWon)) {
    return "a moment at which a seat has won";
  }
  if ((row.at == Moment::kDraw || row.at == Moment::kWallEnd) &&
      (either_needs(Fact::kWins) || either_needs(Fact::kFed))) {
    return "at=win";
  }
  if (row.payers.Requires(Fact::kWins) && row.payees.Requires(Fact::kWins) &&
      !rules.multiple_winners) {
    return "multiple_winners=true";
  }
  const std::string_view of_payers = row.payers.Lacking(rules);
  return of_payers.empty() ? row.payees.Lacking(rules) : of_payers;
}

Status CheckRows(const Rules& rules) {
  ZIMO_ASSIGN_OR_RETURN(const CompiledRows rows, CompiledRows::Compile(rules));
  const Rules& start = StartOf(rules);
  for (int index = 0; index < std::ssize(rules.patterns); ++index) {
    const PatternRow& row = rules.patterns[index];
    if (rules.combine == Combine::kProduct && row.value == 1 &&
        row.times == 0 && row.replaces.empty()) {
      return BadInput("patterns: ", Quoted(row.name),
                      " does nothing: with combine=product it multiplies by 1");
    }
    ZIMO_RETURN_IF_ERROR(CheckUsable("patterns", row,
                                     rows.patterns.test(index).Lacking(rules),
                                     rules.patterns, start.patterns));
  }
  for (const CompiledTest& row : rows.conditions) {
    ZIMO_RETURN_IF_ERROR(CheckUsable<TestRow>(
        "conditions", row, row.test.Lacking(rules), rules.conditions, {}));
  }
  for (const CompiledTest& row : rows.liable) {
    ZIMO_RETURN_IF_ERROR(CheckUsable<TestRow>(
        "liable", row, row.test.Lacking(rules), rules.liable, start.liable));
  }
  for (const CompiledPayment& row : rows.payments) {
    ZIMO_RETURN_IF_ERROR(
        CheckUsable<PaymentRow>("payments", row, row.test.Lacking(rules),
                                rules.payments, start.payments));
  }
  for (const CompiledSettlement& row : rows.settlements) {
    ZIMO_RETURN_IF_ERROR(
        CheckUsable<SettlementRow>("settlements", row, LackedBy(row, rules),
                                   rules.settlements, start.settlements));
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
  const bool official = rules.scoring == Scoring::kOfficial;
  const bool claims = rules.discard_wins || rules.rob_kongs;
  const bool plays_on = rules.after_win != AfterWin::kEnd;
  const bool wilds = CountWildKinds(rules) > 0;
  const int least = std::max(rules.min_value, rules.min_claim_value);
  const bool rotates = rules.next_dealer == NextDealer::kRotate;
  const bool declares = rules.ready_call != ReadyCall::kNever;
  const bool with_discard =
      declares && rules.ready_call != ReadyCall::kBeforeDraw;
  const bool spread_out = rules.unconnected || rules.knitted;
  const SeatKinds& seats = rules.seat_bonus_kinds;
  const KindSet by_seat =
      seats.dealer | seats.second | seats.third | seats.fourth;
  const int undealt = kCopies * CountKinds(rules.tiles) - TilesSetAside(rules);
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
      {rules.thirteen_orphans && !patterns && !official,
       "thirteen_orphans=true needs scoring=patterns or official, to give it a "
       "value"},
      {rules.thirteen_orphans && (kOrphanKinds & ~rules.tiles) != 0,
       "thirteen_orphans=true needs every 1, 9 and honour among the tiles"},
      {rules.thirteen_orphans && (rules.void_suit || rules.min_suit_tiles > 0),
       "thirteen orphans could never win with void_suit or min_suit_tiles"},
      {(rules.chow_twins || rules.two_pair_single_wait ||
        rules.more_than_ten) &&
           !zui,
       "chow_twins, two_pair_single_wait and more_than_ten need scoring=zui"},
      {rules.most_chows < kSetsInHand && !rules.chow,
       "most_chows needs chow=true"},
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
      {!declares && (!rules.ready_when.empty() || rules.ready_pass_bars ||
                     rules.ready_kongs != ReadyKongs::kNone),
       "ready_when, ready_kongs and ready_pass_bars need a ready_call"},
      {!with_discard && (rules.ready_at_deal || rules.ready_face_down),
       "ready_at_deal and ready_face_down need ready_call=first_turn or "
       "any_turn"},
      {declares && rules.sea_zone > 0, "a ready_call needs sea_zone=0"},
      {rules.dead_stacks && (rules.dead_tiles == 0 || rules.sea_zone > 0 ||
                             rules.replacements != Replacements::kBack),
       "dead_stacks=true needs dead_tiles, replacements=back and sea_zone=0"},
      {rules.dead_stacks && rules.jing, "dead_stacks=true needs jing=false"},
      {rules.private_walls &&
           (rules.jing || rules.sea_zone > 0 || plays_on || rules.dead_stacks ||
            rules.kong_on_empty_wall || TurnsFromWall(rules)),
       "private_walls=true cannot go with jing, sea_zone, after_win, "
       "dead_stacks, kong_on_empty_wall or tiles turned from the wall"},
      {rules.private_walls && undealt % rules.players != 0,
       "private_walls=true needs tiles that the players can share equally"},
      {rules.turn_after_win && (plays_on || rules.bonus_tiles > 0),
       "turn_after_win=true needs after_win=end and bonus_tiles=0"},
      {(!rules.bonus_when.empty() || by_seat != 0) && rules.bonus_tiles == 0,
       "bonus_when and seat_bonus_kinds need bonus_tiles"},
      {by_seat != 0 && rules.bonus_kinds != 0,
       "give bonus_kinds or seat_bonus_kinds, not both"},
      {((by_seat | rules.any_fourteen | rules.discard_blocks_pung) &
        ~rules.tiles) != 0,
       "seat_bonus_kinds, any_fourteen and discard_blocks_pung must be among "
       "the tiles"},
      {(rules.unconnected || rules.honour_runs || rules.any_fourteen != 0) &&
           !patterns,
       "honour_runs, unconnected and any_fourteen need scoring=patterns"},
      {rules.knitted && !patterns && !official,
       "knitted=true needs scoring=patterns or official"},
      {official && wilds, "scoring=official has no fan for wild tiles"},
      {(spread_out || rules.honour_runs) && rules.tiles != kAllKinds,
       "honour_runs, unconnected and knitted need all 34 kinds"},
      {(spread_out || rules.any_fourteen != 0) &&
           (rules.void_suit || rules.min_suit_tiles > 0),
       "unconnected, knitted and any_fourteen cannot go with void_suit or "
       "min_suit_tiles"},
      {rules.any_fourteen != 0 && (CountKinds(rules.any_fourteen) < 5 ||
                                   CountKinds(rules.any_fourteen) > 13),
       "any_fourteen needs 5 to 13 kinds"},
      {!rules.void_first && !rules.void_suit,
       "void_first=false needs void_suit=true"},
      {rules.locked_kongs && rules.after_win != AfterWin::kLocked,
       "locked_kongs=true needs after_win=locked"},
      {rules.kong_on_empty_wall && rules.sea_zone > 0,
       "kong_on_empty_wall=true needs sea_zone=0"},
      {rules.after_winners != AfterWinners::kLastWinner && !plays_on,
       "after_winners needs an after_win other than end"},
      {rules.kong_passes_deal && !rotates,
       "kong_passes_deal=true needs next_dealer=rotate"},
      {rules.purse > 0 && (!plays_on || rules.follow_payment > 0),
       "a purse needs an after_win other than end, and no follow_payment"},
      {rules.all_pay && !claims,
       "all_pay=true needs discard_wins=true or rob_kongs=true"},
  };
  for (const auto& mix : mixes) {
    if (mix.broken) return BadInput("impossible rules: ", mix.advice);
  }
  return CheckRows(rules);
}

}  // namespace zimo
