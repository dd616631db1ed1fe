#include "env/rules/presets.h"

#include <algorithm>
#include <array>
#include <cstddef>

#include "base/text.h"
#include "env/rules/room_files.h"
#include "env/rules/rule_fields.h"
#include "env/rules/rules_check.h"

namespace zimo {
namespace {

constexpr auto kHouseRules = std::to_array<std::string_view>(
    {"cap", "min_value", "passed_win", "must_win", "hidden_kongs",
     "bonus_tiles", "bonus_from", "bonus_mode", "bonus_effect", "bonus_points",
     "self_draw_multiplier", "self_draw_extra", "dealer_extra",
     "kong_feeder_pays_all", "robbed_pays_all", "base_points", "chow_twins",
     "two_pair_single_wait", "more_than_ten"});

Status SetOption(const Preset& preset, std::string_view assignment,
                 Rules& rules) {
  const std::size_t equals = assignment.find('=');
  const std::string name = Lowercase(Trim(assignment.substr(0, equals)));
  if (const Status known = preset.CheckOption(name);
      !known.ok() && std::ranges::count(kHouseRules, name) == 0) {
    return BadInput(known.message(), ", or the house rules ",
                    Join(kHouseRules, ", "));
  }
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

std::vector<std::string> Preset::ValuesOf(std::string_view option) const {
  const auto usual = usual_values.find(option);
  if (usual != usual_values.end()) return usual->second;
  Rules copy = rules;
  return FieldOf(copy, option).Values();
}

std::string Preset::RangeOf(std::string_view option) const {
  if (usual_values.contains(option)) return Join(ValuesOf(option), ", ");
  Rules copy = rules;
  return FieldOf(copy, option).Range();
}

std::span<const std::string_view> HouseRules() { return kHouseRules; }

std::span<const Preset> Presets() {
  static const auto* const kPresets = new std::vector<Preset>(BuiltInRooms());
  return *kPresets;
}

const Preset& DefaultPreset() { return Presets().front(); }

StatusOr<const Preset*> FindPreset(std::string_view name) {
  static const auto* const kBlank =
      new Preset{"blank", "", "", {.preset = "blank"}, {}};
  const std::string lower = Lowercase(Trim(name));
  if (lower == kBlank->name) return kBlank;
  for (const Preset& preset : Presets()) {
    if (preset.name == lower) return &preset;
  }
  return BadInput("unknown preset ", Quoted(name), "; choose from ",
                  Join(Presets(), ", ", &Preset::name));
}

const Rules& StartOf(const Rules& rules) {
  const StatusOr<const Preset*> preset = FindPreset(rules.preset);
  return (preset.ok() ? **preset : DefaultPreset()).rules;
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
  if (rules == (*preset)->rules) return rules.preset;
  Rules wanted = rules;
  Rules reached = (*preset)->rules;
  const std::vector<RuleField> wanted_fields = OptionFieldsOf(wanted);
  const std::vector<RuleField> fields = OptionFieldsOf(reached);
  std::vector<std::string> changes;
  for (const auto names : {std::span((*preset)->options), HouseRules()}) {
    for (const std::string_view name : names) {
      const auto index =
          std::ranges::find(fields, name, &RuleField::name) - fields.begin();
      const std::string value = wanted_fields[index].Text();
      if (fields[index].Text() != value && fields[index].Set(value).ok()) {
        changes.push_back(Cat(name, "=", value));
      }
    }
  }
  if (reached != rules) return std::nullopt;
  return Cat(rules.preset, changes.empty() ? "" : ":", Join(changes, ","));
}

std::string RulesName(const Rules& rules) {
  return PresetText(rules).value_or(Cat("custom ", rules.preset));
}

}  // namespace zimo
