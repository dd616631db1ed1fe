#include "proto/rules_file.h"

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "base/json.h"
#include "env/rules/facts.h"
#include "env/rules/rule_fields.h"
#include "env/rules/rules_json.h"
#include "proto/rules.pb.h"
#include "proto/text_proto.h"

namespace zimo {

namespace {

std::string QuotedText(const std::string& words) {
  return Cat("\"", absl::Utf8SafeCEscape(words), "\"");
}

std::string ValueText(const Json& value) {
  if (value.is_string()) return QuotedText(value.get<std::string>());
  if (!value.is_array()) return PrintJson(value);
  return Cat("[", Join(value, ", ", ValueText), "]");
}

// `written` is the rules' JSON, in which each row has only what it sets.
std::string RowsText(const RowList& list, const Json& written) {
  std::string text = Cat("\n# ", list.meaning, " At most ", list.most_rows,
                         " rows, which take the place of all the preset's.\n");
  if (!written.contains(list.name)) {
    return text + Cat("# ", list.name, " { ... }\n");
  }
  const Json& rows = written[list.name];
  if (rows.empty()) return text + Cat(list.name, " {}\n");
  for (const Json& row : rows) {
    text += Cat(list.name, " {");
    for (const auto& [name, value] : row.items()) {
      text += Cat(" ", name, ": ", ValueText(value));
    }
    text += " }\n";
  }
  return text;
}

std::string TestsText() {
  std::string text =
      "\n# A test is a word below, a comparison such as \"kongs >= 2\", or "
      "several joined\n# by and, or, not and brackets. docs/rules/language.md "
      "has more.\n";
  for (const FactWord& word : kFactWords) {
    text += Cat("#   ", word.name, ": ", word.meaning, "\n");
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
    const bool bare = field.is_flag() || field.is_number();
    text += Cat(group.empty() ? "\n" : "", indent, "# ", field.meaning,
                field.is_flag() ? "" : Cat(" [", field.Range(), "]"), "\n",
                indent, field.name, ": ",
                bare ? field.Text() : QuotedText(field.Text()), "\n");
  }
  text += "}\n" + TestsText();
  for (const RowList& list : RowListsOf(copy)) text += RowsText(list, in_use);
  return text;
}

}  // namespace zimo
