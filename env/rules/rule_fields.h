// The fields of Rules by name, with their meanings and valid values. Option
// strings, JSON and rules files all read and write through these.

#ifndef ZIMO_ENV_RULES_RULE_FIELDS_H_
#define ZIMO_ENV_RULES_RULE_FIELDS_H_

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/status.h"
#include "env/rules/rules.h"
#include "env/tile.h"

namespace zimo {

// Fields numbered from here on came with format 2 of rules files.
inline constexpr int kFirstNumberOfFormat2 = 100;

// Points into one Rules value.
struct RuleField {
  struct Number {
    int* value;
    int low;
    int high;
  };
  struct Choice {
    std::uint8_t* index;
    std::string_view words;  // With spaces between.
  };

  // Stands for other fields, as `honours` does for a part of `tiles`.
  struct Shorthand {
    Rules* rules;
    std::string_view words;  // Two.
    bool (*is_second)(const Rules&);
    void (*set)(Rules&, bool second);
  };

  std::string_view group;  // Empty at the top level.
  std::string_view name;
  std::variant<bool*, Number, Choice, KindSet*, Shorthand, std::string*, Words*>
      target;
  std::string_view meaning;
  int number = 0;  // In the schema.

  bool is_flag() const { return std::holds_alternative<bool*>(target); }
  bool is_number() const { return std::holds_alternative<Number>(target); }
  // Null unless it is a list.
  Words* words() const {
    return std::holds_alternative<Words*>(target) ? std::get<Words*>(target)
                                                  : nullptr;
  }

  std::string Path() const;
  // A list has commas between its words.
  std::string Text() const;
  Status Set(std::string_view text) const;

  // Every valid value, or nothing if they are too many to list.
  std::vector<std::string> Values() const;
  // The valid values in words.
  std::string Range() const;
};

// A field of Rules that has fields of its own: a group, or a list of rows.
struct RulePart {
  int number;
  std::string_view type;
  std::string_view name;
  std::string_view meaning;
};

struct RowList : RulePart {
  int most_rows;
  std::function<int()> size;
  std::function<void(int size)> resize;
  std::function<std::vector<RuleField>(int row)> fields;
};

// The top-level fields, and then those of each group. `preset` and the lists of
// rows are not among them.
std::vector<RuleField> FieldsOf(Rules& rules);
std::vector<RulePart> GroupsOf(Rules& rules);
std::vector<RowList> RowListsOf(Rules& rules);

// The names that some games' players use for those fields. They can be set, but
// are not printed with the rest.
std::vector<RuleField> ShorthandsOf(Rules& rules);

// The top-level fields, and then the shorthands.
std::vector<RuleField> OptionFieldsOf(Rules& rules);

// One of those, which must exist.
RuleField FieldOf(Rules& rules, std::string_view name);

}  // namespace zimo

#endif  // ZIMO_ENV_RULES_RULE_FIELDS_H_
