#include "env/rules/rules_json.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "base/format_version.h"
#include "base/json.h"
#include "base/text.h"
#include "env/rules/presets.h"
#include "env/rules/rule_fields.h"
#include "env/rules/rules_check.h"

namespace zimo {
namespace {

Status UnknownField(const std::vector<RuleField>& fields,
                    std::string_view group, std::string_view name) {
  std::vector<std::string_view> known;
  for (const RuleField& field : fields) {
    if (field.group == group) {
      known.push_back(field.name);
    } else if (group.empty() && known.back() != field.group) {
      known.push_back(field.group);
    }
  }
  if (group.empty()) known.emplace_back("patterns");
  return BadInput("unknown field ", Quoted(name), group.empty() ? "" : " in ",
                  group, "; choose from ", Join(known, ", "));
}

// Our name for the field or group that a key such as "minValue" stands for.
std::string NameOf(const std::vector<RuleField>& fields, std::string_view key) {
  if (std::ranges::find(fields, key, &RuleField::name) != fields.end()) {
    return std::string(key);
  }
  Json only_key = Json::object();
  only_key[key] = true;
  const JsonFields given(only_key);
  if (given.Has("format_version")) return "format_version";
  for (const RuleField& field : fields) {
    if (given.Has(field.name)) return std::string(field.name);
    if (given.Has(field.group)) return std::string(field.group);
  }
  return Lowercase(key);
}

Status SetField(const std::vector<RuleField>& fields, std::string_view group,
                std::string_view key, const Json& value) {
  const std::string name = NameOf(fields, key);
  for (const RuleField& field : fields) {
    if (field.group != group || field.name != name) continue;
    if (value.is_null()) return Ok();
    if (value.is_string()) return field.Set(value.get<std::string>());
    const auto number = AsInteger(value);
    return field.Set(number ? Cat(*number) : PrintJson(value));
  }
  return UnknownField(fields, group, key);
}

// A list of words, or one string of them with commas between.
std::vector<std::string> ReadWords(JsonFields& fields, std::string_view name) {
  const Json* value = fields.Find(name);
  const std::string text = value != nullptr && value->is_string()
                               ? fields.String(name)
                               : Join(fields.Strings(name), ",");
  const std::vector<std::string_view> words = Split(text, ',');
  return {words.begin(), words.end()};
}

StatusOr<PatternRow> ReadRow(const Json& json) {
  constexpr auto kKnown = std::to_array<std::string_view>(
      {"name", "label", "value", "when", "per", "replaces"});
  JsonFields fields(json);
  ZIMO_RETURN_IF_ERROR(fields.status());
  for (const auto& [key, value] : json.items()) {
    if (std::ranges::count(kKnown, Lowercase(key)) > 0) continue;
    return BadInput("unknown field ", Quoted(key), "; choose from ",
                    Join(kKnown, ", "));
  }
  PatternRow row = {
      fields.String("name"),         fields.String("label", ""),
      fields.Int("value", 0, 10000), ReadWords(fields, "when"),
      fields.String("per", ""),      ReadWords(fields, "replaces")};
  ZIMO_RETURN_IF_ERROR(fields.status());
  return row;
}

// The rows given take the place of all the preset's. A room that scores in
// another way loses those, since a textproto cannot give an empty list.
Status SetPatterns(JsonFields given, Rules& rules) {
  const bool by_patterns = rules.scoring == Scoring::kPatterns;
  if (!by_patterns && !given.Has("combine")) rules.combine = Combine::kHighest;
  if (!by_patterns || given.Has("patterns")) rules.patterns.clear();
  for (const Json& json : given.List("patterns")) {
    const std::string place = Cat("patterns[", rules.patterns.size(), "]");
    ZIMO_ASSIGN_OR_RETURN(rules.patterns.emplace_back(),
                          ReadRow(json).In(place));
  }
  return given.status();
}

Json RowToJson(const PatternRow& row) {
  Json json = {{"name", row.name}};
  if (!row.label.empty()) json["label"] = row.label;
  if (!row.when.empty()) json["when"] = row.when;
  if (!row.per.empty()) json["per"] = row.per;
  json["value"] = row.value;
  if (!row.replaces.empty()) json["replaces"] = row.replaces;
  return json;
}

Status SetFields(const Json& object, Rules& rules) {
  const std::vector<RuleField> fields = FieldsOf(rules);
  const std::vector<RuleField> shorthands = ShorthandsOf(rules);
  for (const auto& [key, value] : object.items()) {
    const std::string name = NameOf(fields, key);
    if (name == "preset" || name == "format_version" || name == "patterns" ||
        std::ranges::count(shorthands, NameOf(shorthands, key),
                           &RuleField::name) > 0) {
      continue;
    }
    if (name.empty() ||
        std::ranges::find(fields, name, &RuleField::group) == fields.end()) {
      ZIMO_RETURN_IF_ERROR(SetField(fields, "", key, value));
    } else if (!value.is_null()) {
      ZIMO_RETURN_IF_ERROR(JsonFields(value).status().In(name));
      for (const auto& [inner_key, inner] : value.items()) {
        ZIMO_RETURN_IF_ERROR(SetField(fields, name, inner_key, inner));
      }
    }
  }
  const JsonFields given(object);
  ZIMO_RETURN_IF_ERROR(SetPatterns(given, rules));
  // These come last, so that one added to a printed file takes effect.
  for (const RuleField& field : shorthands) {
    if (const Json* value = given.Find(field.name)) {
      ZIMO_RETURN_IF_ERROR(SetField(shorthands, "", field.name, *value));
    }
  }
  return Ok();
}

bool IsIdle(const Rules& rules, std::string_view group) {
  const Rules defaults;
  const bool zui = rules.scoring == Scoring::kZui;
  const bool ladder = rules.scoring == Scoring::kLadder;
  if (group == "zui") return !zui && rules.zui == defaults.zui;
  if (group == "ladder") return !ladder && rules.ladder == defaults.ladder;
  if (group == "raised_ladder") {
    return !ladder && rules.raised_ladder == defaults.raised_ladder;
  }
  return group == "jing_points" && !rules.jing &&
         rules.jing_points == defaults.jing_points;
}

}  // namespace

StatusOr<Rules> RulesFromJson(const Json& json) {
  if (json.is_string()) return ParsePreset(json.get<std::string>());
  if (!json.is_object()) {
    return BadInput("expected a preset string or a rules object");
  }
  ZIMO_RETURN_IF_ERROR(CheckFormatVersion(json, kRulesFormatVersion));
  JsonFields header(json);
  if (!header.Has("preset")) {
    // A misspelling, perhaps of "preset" itself, is the better thing to name.
    Rules scratch;
    ZIMO_RETURN_IF_ERROR(SetFields(json, scratch));
    return BadInput("preset is missing: name the game to start from, one of ",
                    Join(Presets(), ", ", &Preset::name));
  }
  const std::string preset = header.String("preset");
  ZIMO_RETURN_IF_ERROR(header.status());
  ZIMO_ASSIGN_OR_RETURN(Rules rules, ParsePreset(preset));
  ZIMO_RETURN_IF_ERROR(SetFields(json, rules));
  ZIMO_RETURN_IF_ERROR(CheckRules(rules));
  return rules;
}

StatusOr<Rules> ParseRules(std::string_view text) {
  text = Trim(text);
  if (!text.starts_with('{') && !text.starts_with('"')) {
    return ParsePreset(text);
  }
  ZIMO_ASSIGN_OR_RETURN(const Json json, ParseJson(text));
  return RulesFromJson(json);
}

Json RulesToJson(const Rules& rules) {
  Json json = {{"format_version", kRulesFormatVersion},
               {"preset", rules.preset}};
  Rules copy = rules;
  for (const RuleField& field : FieldsOf(copy)) {
    if (IsIdle(rules, field.group)) continue;
    Json& value = (field.group.empty() ? json : json[field.group])[field.name];
    const std::string text = field.Text();
    if (field.is_flag()) {
      value = text == "true";
    } else if (field.is_number()) {
      value = ParseInteger(text).value_or(0);
    } else {
      value = text;
    }
  }
  for (const PatternRow& row : rules.patterns) {
    json["patterns"].push_back(RowToJson(row));
  }
  return json;
}

Json RulesToShortJson(const Rules& rules) {
  if (const auto text = PresetText(rules)) return *text;
  return RulesToJson(rules);
}

}  // namespace zimo
