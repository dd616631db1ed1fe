#include "env/rules/rules_json.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <variant>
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
  const bool top_level = !fields.back().group.empty();
  std::vector<std::string_view> known;
  for (const RuleField& field : fields) {
    if (field.group == group) {
      known.push_back(field.name);
    } else if (group.empty() && known.back() != field.group) {
      known.push_back(field.group);
    }
  }
  Rules rules;
  for (const RowList& list : RowListsOf(rules)) {
    if (group.empty() && top_level) known.push_back(list.name);
  }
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
    if (value.is_array() && field.words() != nullptr &&
        std::ranges::all_of(value, &Json::is_string)) {
      return field.Set(Join(value.get<Words>(), ","));
    }
    if (field.words() != nullptr ||
        std::holds_alternative<std::string*>(field.target)) {
      return BadInput(field.name, ": must be text");
    }
    const auto number = AsInteger(value);
    return field.Set(number ? Cat(*number) : PrintJson(value));
  }
  return UnknownField(fields, group, key);
}

Status ReadRow(const std::vector<RuleField>& fields, const Json& json) {
  JsonFields given(json);
  ZIMO_RETURN_IF_ERROR(given.status());
  for (const auto& [key, value] : json.items()) {
    ZIMO_RETURN_IF_ERROR(SetField(fields, "", key, value));
  }
  given.Required("name");
  if (std::ranges::count(fields, "value", &RuleField::name) > 0) {
    given.Required("value");
  }
  return given.status();
}

// The rows given take the place of all the preset's. A textproto cannot give an
// empty list, so one empty row stands for that.
Status SetRows(JsonFields& given, const RowList& list) {
  if (!given.Has(list.name)) return Ok();
  const Json& rows = given.List(list.name);
  list.resize(0);
  if (rows.size() == 1 && rows[0] == Json::object()) return Ok();
  if (std::ssize(rows) > list.most_rows) {
    return BadInput(list.name, ": has ", rows.size(), " rows, but ",
                    list.most_rows, " is the most");
  }
  list.resize(static_cast<int>(rows.size()));
  for (int row = 0; row < list.size(); ++row) {
    const Status read = ReadRow(list.fields(row), rows[row]);
    if (!read.ok()) return read.In(Cat(list.name, "[", row, "]"));
  }
  return given.status();
}

Json ValueToJson(const RuleField& field) {
  if (field.is_flag()) return *std::get<bool*>(field.target);
  if (field.is_number()) {
    return *std::get<RuleField::Number>(field.target).value;
  }
  return field.words() != nullptr ? Json(*field.words()) : Json(field.Text());
}

// Each has the fields that differ from those of a new row.
Json RowsToJson(const RowList& list) {
  const int size = list.size();
  list.resize(size + 1);
  const std::vector<RuleField> defaults = list.fields(size);
  Json rows = Json::array();
  for (int row = 0; row < size; ++row) {
    Json& json = rows.emplace_back(Json::object());
    auto usual = defaults.begin();
    for (const RuleField& field : list.fields(row)) {
      if (field.Text() != (usual++)->Text() || field.name == "value") {
        json[field.name] = ValueToJson(field);
      }
    }
  }
  list.resize(size);
  return rows;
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

Status SetRuleFields(const Json& object, Rules& rules) {
  const std::vector<RuleField> fields = FieldsOf(rules);
  const std::vector<RuleField> shorthands = ShorthandsOf(rules);
  const std::vector<RowList> lists = RowListsOf(rules);
  for (const auto& [key, value] : object.items()) {
    const std::string name = NameOf(fields, key);
    if (name == "preset" || name == "format_version" ||
        std::ranges::count(lists, name, &RowList::name) > 0 ||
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
  JsonFields given(object);
  // A room that scores in another way loses the preset's patterns.
  if (rules.scoring != Scoring::kPatterns) {
    rules.patterns.clear();
    if (!given.Has("combine")) rules.combine = Combine::kHighest;
  }
  for (const RowList& list : lists) ZIMO_RETURN_IF_ERROR(SetRows(given, list));
  // These come last, so that one added to a printed file takes effect.
  for (const RuleField& field : shorthands) {
    if (const Json* value = given.Find(field.name)) {
      ZIMO_RETURN_IF_ERROR(SetField(shorthands, "", field.name, *value));
    }
  }
  return Ok();
}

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
    ZIMO_RETURN_IF_ERROR(SetRuleFields(json, scratch));
    return BadInput("preset is missing: name the game to start from, one of ",
                    Join(Presets(), ", ", &Preset::name));
  }
  const std::string preset = header.String("preset");
  ZIMO_RETURN_IF_ERROR(header.status());
  ZIMO_ASSIGN_OR_RETURN(Rules rules, ParsePreset(preset));
  ZIMO_RETURN_IF_ERROR(SetRuleFields(json, rules));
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

// Fields of format 2 are left out where neither these rules nor their preset
// use them, so that a room of format 1 is still written as one.
Json RulesToJson(const Rules& rules) {
  Json json = {{"format_version", 1}, {"preset", rules.preset}};
  Rules copy = rules;
  Rules start = StartOf(rules);
  Rules blank;
  const std::vector<RuleField> fields = FieldsOf(copy);
  const std::vector<RuleField> at_start = FieldsOf(start);
  const std::vector<RuleField> usual = FieldsOf(blank);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const RuleField& field = fields[i];
    const bool as_at_start = field.Text() == at_start[i].Text();
    if (IsIdle(rules, field.group) && as_at_start) continue;
    if (field.number >= kFirstNumberOfFormat2) {
      if (as_at_start && field.Text() == usual[i].Text()) continue;
      json["format_version"] = kRulesFormatVersion;
    }
    (field.group.empty() ? json : json[field.group])[field.name] =
        ValueToJson(field);
  }
  const std::vector<RowList> lists = RowListsOf(copy);
  const std::vector<RowList> lists_at_start = RowListsOf(start);
  for (std::size_t i = 0; i < lists.size(); ++i) {
    const RowList& list = lists[i];
    const bool is_new = list.number >= kFirstNumberOfFormat2;
    if (list.size() == 0 && (!is_new || lists_at_start[i].size() == 0)) {
      continue;
    }
    if (is_new) json["format_version"] = kRulesFormatVersion;
    json[list.name] = RowsToJson(list);
  }
  return json;
}

Json RulesToShortJson(const Rules& rules) {
  if (const auto text = PresetText(rules)) return *text;
  return RulesToJson(rules);
}

}  // namespace zimo
