// Names that stand for other fields, for rule_fields.h.

#include <algorithm>
#include <vector>

#include "env/rules/rule_fields.h"

namespace zimo {
namespace {

bool HasHonours(const Rules& rules) {
  return (rules.tiles & kHonourKinds) == kHonourKinds;
}
void SetHonours(Rules& rules, bool on) {
  // An honour that is wild stays in any case.
  const KindSet kept = kSuitKinds | rules.wild_tiles;
  rules.tiles = (rules.tiles & kept) | (on ? kHonourKinds : 0);
}

bool IsSelfDrawOnly(const Rules& rules) {
  return !rules.discard_wins && !rules.rob_kongs;
}
void SetSelfDrawOnly(Rules& rules, bool on) {
  if (on != IsSelfDrawOnly(rules)) rules.discard_wins = rules.rob_kongs = !on;
}

bool HasBloodFlow(const Rules& rules) {
  return rules.after_win == AfterWin::kLocked;
}
void SetBloodFlow(Rules& rules, bool on) {
  if (on == HasBloodFlow(rules)) return;
  rules.after_win = on ? AfterWin::kLocked : AfterWin::kOut;
}

bool IsSelfDrawRow(const PatternRow& row) { return row.name == "self_draw"; }
bool HasSelfDrawRow(const Rules& rules) {
  return std::ranges::any_of(rules.patterns, IsSelfDrawRow);
}
void SetSelfDrawRow(Rules& rules, bool on) {
  rules.self_draw_extra = on ? 0 : 1;
  if (on == HasSelfDrawRow(rules)) return;
  std::erase_if(rules.patterns, IsSelfDrawRow);
  if (on) rules.patterns.push_back({"self_draw", "自摸", {"self_draw"}});
}

}  // namespace

std::vector<RuleField> ShorthandsOf(Rules& rules) {
  using Shorthand = RuleField::Shorthand;
  // clang-format off
  return {
    {"", "honours", Shorthand{&rules, "false true", HasHonours, SetHonours}, "The seven honours are in play (带风).", 80},
    {"", "self_draw_only", Shorthand{&rules, "false true", IsSelfDrawOnly, SetSelfDrawOnly}, "No win on a discard, and no robbing (只炸不胡).", 81},
    {"", "blood_flow", Shorthand{&rules, "false true", HasBloodFlow, SetBloodFlow}, "A winner stays in with its hand locked, and may win again (血流成河).", 82},
    {"", "self_draw", Shorthand{&rules, "add_base add_fan", HasSelfDrawRow, SetSelfDrawRow}, "A self-draw adds 1 to each payment (自摸加底), or one fan (自摸加番).", 83},
    {"", "birds", RuleField::Number{&rules.bonus_tiles, 0, 8}, "The bonus tiles that a winner turns over (扎鸟).", 84},
  };
  // clang-format on
}

}  // namespace zimo
