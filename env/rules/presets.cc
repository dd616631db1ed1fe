#include "env/rules/presets.h"

#include <algorithm>
#include <cstddef>

#include "base/text.h"
#include "env/rules/rule_fields.h"
#include "env/rules/rules_check.h"

namespace zimo {
namespace {

Preset Ningdu() {
  Rules rules;
  rules.preset = "ningdu";
  rules.pung = rules.direct_kong = rules.added_kong = true;
  rules.no_pung_zone = 4;
  rules.pass_blocks_pung = rules.pung_forfeits_kong = true;
  rules.rob_kongs = rules.multiple_winners = true;
  rules.follow_payment = 1;
  rules.kong_payments = {.direct = 3, .concealed = 2, .added = 1};
  return {"ningdu",
          "宁都麻将",
          "Self-drawn wins, pungs and paid kongs, for two to four players.",
          rules,
          {"players", "raised", "last_tile", "bonus_tiles", "bonus_mode"}};
}

Rules ZuiGame() {
  Rules rules;
  rules.discard_wins = true;
  rules.min_suit_tiles = 8;
  rules.sea_zone = 4;
  rules.dice = Dice::kOnce;
  rules.first_dealer = FirstDealer::kByLot;
  rules.next_dealer = NextDealer::kRotate;
  rules.scoring = Scoring::kZui;
  rules.streak_bonus = true;
  return rules;
}

Preset Xian() {
  Rules rules = ZuiGame();
  rules.preset = "xian";
  rules.chow = rules.pung = rules.direct_kong = rules.added_kong = true;
  rules.jing = true;
  rules.follow_loses_deal = true;
  rules.dealer_doubles = true;
  return {"xian",
          "西安麻将",
          "The Juxian Xi'an app's game: jing wild tiles and zui scoring.",
          rules,
          {"lower_jing", "dice", "dealer_doubles", "streak_bonus",
           "multiple_winners", "self_draw_bonus", "base_points"}};
}

Preset Hefei() {
  Rules rules = ZuiGame();
  rules.preset = "hefei";
  rules.tiles = kSuitKinds & ~kTerminalKinds;
  rules.multiple_winners = true;
  return {"hefei",
          "合肥麻将",
          "Zui scoring on 84 tiles, with no calls and no wild tiles.",
          rules,
          {"dice", "dealer_doubles", "streak_bonus", "multiple_winners",
           "self_draw_bonus", "base_points"}};
}

Status SetOption(const Preset& preset, std::string_view assignment,
                 Rules& rules) {
  const std::size_t equals = assignment.find('=');
  const std::string name = Lowercase(Trim(assignment.substr(0, equals)));
  ZIMO_RETURN_IF_ERROR(preset.CheckOption(name));
  const RuleField field = FieldOf(rules, name);
  if (equals == std::string_view::npos) {
    return BadInput(name, " needs a value, as in ", name, "=", field.Text(),
                    "; choose from ", field.Range());
  }
  return field.Set(assignment.substr(equals + 1));
}

}  // namespace

Status Preset::CheckOption(std::string_view option) const {
  if (std::ranges::find(options, option) != options.end()) return Ok();
  return BadInput(name, " has no option ", Quoted(option), "; choose from ",
                  Join(options, ", "));
}

std::span<const Preset> Presets() {
  static const auto* const kPresets =
      new std::vector<Preset>{Ningdu(), Xian(), Hefei()};
  return *kPresets;
}

const Preset& DefaultPreset() { return Presets().front(); }

StatusOr<const Preset*> FindPreset(std::string_view name) {
  const std::string lower = Lowercase(Trim(name));
  for (const Preset& preset : Presets()) {
    if (preset.name == lower) return &preset;
  }
  return BadInput("unknown preset ", Quoted(name), "; choose from ",
                  Join(Presets(), ", ", &Preset::name));
}

StatusOr<Rules> ParsePreset(std::string_view text) {
  const std::size_t colon = text.find(':');
  ZIMO_ASSIGN_OR_RETURN(const Preset* preset,
                        FindPreset(text.substr(0, colon)));
  Rules rules = preset->rules;
  if (colon == std::string_view::npos) return rules;
  for (const std::string_view option : Split(text.substr(colon + 1), ',')) {
    ZIMO_RETURN_IF_ERROR(SetOption(*preset, option, rules));
  }
  ZIMO_RETURN_IF_ERROR(CheckRules(rules));
  return rules;
}

std::optional<std::string> PresetText(const Rules& rules) {
  const StatusOr<const Preset*> preset = FindPreset(rules.preset);
  if (!preset.ok()) return std::nullopt;
  Rules wanted = rules;
  Rules reached = (*preset)->rules;
  std::vector<std::string> changes;
  for (const std::string_view name : (*preset)->options) {
    const std::string value = FieldOf(wanted, name).Text();
    const RuleField field = FieldOf(reached, name);
    if (field.Text() != value && field.Set(value).ok()) {
      changes.push_back(Cat(name, "=", value));
    }
  }
  if (reached != rules) return std::nullopt;
  return Cat(rules.preset, changes.empty() ? "" : ":", Join(changes, ","));
}

std::string RulesName(const Rules& rules) {
  return PresetText(rules).value_or(Cat("custom ", rules.preset));
}

}  // namespace zimo
