#include "env/rules/mechanisms.h"

#include <algorithm>
#include <array>
#include <set>
#include <string_view>

#include "base/text.h"
#include "env/rules/compiled_rows.h"
#include "env/rules/rule_fields.h"

namespace zimo {
namespace {

// Besides the groups of score values, which `routes` turns into plain wins.
constexpr auto kRulesWithoutSay = std::to_array<std::string_view>(
    {"hands_per_match", "dice", "first_dealer", "next_dealer", "base_points",
     "kong_passes_deal", "follow_loses_deal", "replacements", "tiles", "raised",
     "streak_self_draw", "streak_discard", "bonus_points"});

void AddRules(Rules rules, std::set<std::string>& words) {
  Rules blank;
  const std::vector<RuleField> usual = FieldsOf(blank);
  auto unchanged = usual.begin();
  for (const RuleField& field : FieldsOf(rules)) {
    const bool is_value = field.group == "ladder" ||
                          field.group == "raised_ladder" ||
                          field.group == "zui";
    if (field.Text() == (unchanged++)->Text() || is_value ||
        std::ranges::count(kRulesWithoutSay, field.name) > 0) {
      continue;
    }
    const bool is_amount = field.is_number() && field.name != "players";
    if (!field.group.empty() && field.is_number()) {
      words.emplace(field.group);
    } else {
      words.insert(is_amount || field.Values().empty()
                       ? field.Path()
                       : Cat(field.Path(), "=", field.Text()));
    }
  }
  words.insert(Cat("suits=", CountSuits(rules.tiles)));
  if ((rules.tiles & kTerminalKinds) == 0) words.insert("no 1s or 9s");
}

void AddRows(const CompiledRows& rows, std::set<std::string>& words) {
  for (int index = 0; index < kFacts; ++index) {
    const auto fact = static_cast<Fact>(index);
    if (rows.reads.Has(fact)) words.insert(Cat("test ", WordOf(fact).name));
  }
  for (const CompiledSettlement& row : rows.settlements) {
    for (const std::string& counted : row.per) {
      words.insert(Cat("settlement per ", Lowercase(counted)));
    }
  }
}

}  // namespace

std::vector<std::string> MechanismsOf(const Rules& rules) {
  std::set<std::string> words;
  AddRules(rules, words);
  if (const StatusOr<CompiledRows> rows = CompiledRows::Compile(rules);
      rows.ok()) {
    AddRows(*rows, words);
  }
  return {words.begin(), words.end()};
}

}  // namespace zimo
