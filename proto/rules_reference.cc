#include "proto/rules_reference.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "env/rules/compiled_rows.h"
#include "env/rules/facts.h"
#include "env/rules/rule_fields.h"

namespace zimo {
namespace {

struct Struct {
  RulePart part;
  std::vector<RuleField> fields;
};

// The groups, and then the lists, each with a new row.
std::vector<Struct> PartsOf(Rules& rules) {
  std::vector<Struct> parts;
  for (const RulePart& group : GroupsOf(rules)) {
    parts.push_back({group, FieldsOf(rules)});
    std::erase_if(parts.back().fields, [&](const RuleField& field) {
      return field.group != group.name;
    });
  }
  for (const RowList& list : RowListsOf(rules)) {
    list.resize(1);
    parts.push_back({list, list.fields(0)});
  }
  return parts;
}

// The schema's name for the rows of patterns is older than the struct's.
std::string_view MessageName(std::string_view type) {
  return type == "PatternRow" ? "Pattern" : type;
}

std::string SchemaLines(const std::vector<RuleField>& fields) {
  return Join(fields, "", [](const RuleField& field) {
    const bool flag = field.Range() == "false, true";
    return Cat(field.words() != nullptr ? "  repeated " : "  optional ",
               flag                ? "bool "
               : field.is_number() ? "int32 "
                                   : "string ",
               field.name, " = ", field.number, ";\n");
  });
}

std::string FieldTable(const std::vector<RuleField>& fields) {
  return "| field | takes | default | meaning |\n| --- | --- | --- | --- |\n" +
         Join(fields, "", [](const RuleField& field) {
           return Cat("| `", field.name, "` | ", field.Range(), " | ",
                      field.Text(), " | ", field.meaning, " |\n");
         });
}

std::string FactTable() {
  const auto mark = [](FactScope scope, Topic topic, std::string_view letter) {
    return scope.Has(topic) ? letter : "";
  };
  std::string text =
      "| word | at most | in | meaning |\n| --- | --- | --- | --- |\n";
  for (const auto& [name, most, topic, meaning] : kFactWords) {
    text +=
        Cat("| `", name, "` | ", most, " | ", mark(kPatternScope, topic, "P"),
            mark(kConditionScope, topic, "C"), mark(kReadyScope, topic, "R"),
            mark(kPaymentScope, topic, "M"), mark(kPayerScope, topic, "Y"),
            mark(kSettlementScope, topic, "S"), " | ", meaning, " |\n");
  }
  return text;
}

}  // namespace

std::string RulesSchema() {
  Rules rules;
  std::string top = SchemaLines(OptionFieldsOf(rules));
  std::string messages;
  std::set<std::string_view> written;
  const std::vector<RowList> lists = RowListsOf(rules);
  for (const auto& [part, fields] : PartsOf(rules)) {
    const bool list = std::ranges::count(lists, part.name, &RowList::name) > 0;
    top += Cat(list ? "  repeated " : "  optional ", MessageName(part.type),
               " ", part.name, " = ", part.number, ";\n");
    if (!written.insert(part.type).second) continue;
    messages += Cat("\nmessage ", MessageName(part.type), " {\n",
                    SchemaLines(fields), "}\n");
  }
  return Cat(
      R"(// The schema of a rules file. A file names a preset and gives the fields that
// differ from it. docs/rules/fields.md says what each means. Choices are
// strings, spelt as they are in JSON and in option strings.
//
// `./zimo bazel run //proto:update` writes this from env/rules/rule_list.inc.

syntax = "proto3";

package zimo.proto;

message Rules {
  optional int32 format_version = 1;
  optional string preset = 2;
)",
      top, "}\n", messages);
}

std::string RulesReference() {
  Rules rules;
  std::vector<RuleField> top = FieldsOf(rules);
  std::erase_if(top,
                [](const RuleField& field) { return !field.group.empty(); });
  std::string text = Cat(
      R"(# Every field and word of a rules file

<!-- `./zimo bazel run //proto:update` writes this from env/rules/. -->

[The language](language.md) says how they work together. Defaults are those of the preset `blank`.

## Fields

)",
      FieldTable(top),
      "\n## Shorthands\n\nEach stands for other fields, and is applied after "
      "them.\n\n",
      FieldTable(ShorthandsOf(rules)));
  for (const auto& [part, fields] : PartsOf(rules)) {
    text += Cat("\n## `", part.name, "`\n\n", part.meaning);
    for (const RowList& list : RowListsOf(rules)) {
      if (list.name == part.name) {
        text += Cat(" At most ", list.most_rows, " rows.");
      }
    }
    text += "\n\n" + FieldTable(fields);
  }
  text +=
      "\n## What a settlement counts\n\n| `per` | counts |\n| --- | --- |\n";
  for (const auto& [name, meaning] : kCountedWords) {
    text += Cat("| `", name, "` | ", meaning, " |\n");
  }
  return text + R"(
## Words for tests

The letters say where each may stand: **P** patterns; **C** conditions and `must_win_when`; **R** `ready_when`; **M**
payments, liable seats and `bonus_when`; **Y** the same, after `payer.`; **S** settlements.

)" + FactTable();
}

}  // namespace zimo
