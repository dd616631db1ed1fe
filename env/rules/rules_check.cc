#include "env/rules/rules_check.h"

#include "env/notation.h"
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
  const int needed = 13 * rules.players + 1 + reserve + rules.bonus_tiles;
  const int present = kCopies * CountKinds(rules.tiles);
  if (present < needed) {
    return BadInput("tiles: these rules need ", needed, " tiles, not ", present,
                    "; add kinds, or lower players");
  }
  return Ok();
}

}  // namespace

Status CheckRules(const Rules& rules) {
  ZIMO_RETURN_IF_ERROR(CheckRanges(rules));
  ZIMO_RETURN_IF_ERROR(CheckTiles(rules));
  const bool ladder = rules.scoring == Scoring::kLadder;
  const bool rotates = rules.next_dealer == NextDealer::kRotate;
  const struct {
    bool broken;
    std::string_view advice;
  } mixes[] = {
      {rules.lower_jing && !rules.jing, "lower_jing=true needs jing=true"},
      {rules.raised && !ladder, "raised=true needs scoring=ladder"},
      {rules.last_tile && !ladder, "last_tile=true needs scoring=ladder"},
      {rules.self_draw_bonus == SelfDrawBonus::kAlways && ladder,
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
  };
  for (const auto& mix : mixes) {
    if (mix.broken) return BadInput("impossible rules: ", mix.advice);
  }
  return Ok();
}

}  // namespace zimo
