#include "proto/rules_file.h"

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "base/json.h"
#include "env/rules/pattern_table.h"
#include "env/rules/rule_fields.h"
#include "env/rules/rules_json.h"
#include "proto/rules.pb.h"
#include "proto/text_proto.h"

namespace zimo {

namespace {

std::string PatternsText(const Rules& rules) {
  if (rules.patterns.empty()) return "";
  std::string text =
      "\n# Any rows given here take the place of all the preset's. A row "
      "scores\n"
      "# its value if every test in `when` holds, and once for each of `per`.\n"
      "# A test is a word below, \"not WORD\", or a comparison: \"kongs >= "
      "2\".\n";
  for (const FactWord& word : FactWords()) {
    text += Cat("#   ", word.name, ": ", word.meaning, "\n");
  }
  const auto quoted = [](const std::string& words) {
    return Cat("\"", absl::Utf8SafeCEscape(words), "\"");
  };
  for (const PatternRow& row : rules.patterns) {
    text += Cat("patterns { name: ", quoted(row.name));
    if (!row.label.empty()) text += Cat(" label: ", quoted(row.label));
    if (!row.when.empty()) {
      text += Cat(" when: [", Join(row.when, ", ", quoted), "]");
    }
    if (!row.per.empty()) text += Cat(" per: ", quoted(row.per));
    text += Cat(" value: ", row.value);
    if (!row.replaces.empty()) {
      text += Cat(" replaces: [", Join(row.replaces, ", ", quoted), "]");
    }
    text += " }\n";
  }
  return text;
}

}  // namespace

bool IsRulesPath(std::string_view name) {
  return name.find_first_of("./") < name.find_first_of(":{");
}

StatusOr<Rules> LoadRules(const std::string& name,
                          const std::string& encoding) {
  if (!IsRulesPath(name)) return ParseRules(name);
  ZIMO_ASSIGN_OR_RETURN(const std::string text,
                        ReadSettingsFile(name, encoding));
  if (!absl::EndsWithIgnoreCase(name, ".json") &&
      !Trim(text).starts_with('{')) {
    return RulesFromTextProto(text).In(name);
  }
  ZIMO_ASSIGN_OR_RETURN(const Json json, ParseJson(text).In(name));
  return RulesFromJson(json).In(name);
}

StatusOr<Rules> RulesFromTextProto(std::string_view text) {
  proto::Rules message;
  const Status parsed = ParseTextProto(text, message);
  // A newer file's unknown fields are better explained by its version.
  if (message.format_version() <= kRulesFormatVersion) {
    ZIMO_RETURN_IF_ERROR(parsed);
  }
  ZIMO_ASSIGN_OR_RETURN(const Json json, ProtoToJson(message));
  return RulesFromJson(json);
}

std::string RulesToTextProto(const Rules& rules) {
  std::string text =
      Cat("# proto-message: zimo.proto.Rules\n",
          "# A field that is left out keeps the preset's value.\n\n",
          "format_version: ", kRulesFormatVersion, "\npreset: \"", rules.preset,
          "\"\n");
  const Json in_use = RulesToJson(rules);
  Rules copy = rules;
  std::string_view group;
  for (const RuleField& field : FieldsOf(copy)) {
    if (!field.group.empty() && !in_use.contains(field.group)) continue;
    if (field.group != group) {
      text += Cat(group.empty() ? "" : "}\n", "\n", field.group, " {\n");
      group = field.group;
    }
    const std::string_view indent = group.empty() ? "" : "  ";
    const std::string_view quote =
        field.is_flag() || field.is_number() ? "" : "\"";
    text += Cat(group.empty() ? "\n" : "", indent, "# ", field.meaning,
                field.is_flag() ? "" : Cat(" [", field.Range(), "]"), "\n",
                indent, field.name, ": ", quote, field.Text(), quote, "\n");
  }
  return text + "}\n" + PatternsText(rules);
}

}  // namespace zimo
