#include "env/rules/rule_fields.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>

#include "base/text.h"
#include "env/notation.h"

namespace zimo {
namespace {

// What rule_list.inc declares for one struct. Each rule is added by the
// overload for its type.
struct Declaration {
  void Add(const RulePart& rule, int& value, int low, int high) {
    AddField(rule, RuleField::Number{&value, low, high});
  }

  template <typename Row>
  void Add(const RulePart& rule, std::vector<Row>& rows, int most_rows);
  template <typename Value>
  void Add(const RulePart& rule, Value& value);

  void AddField(const RulePart& rule, decltype(RuleField::target) target) {
    fields.push_back({"", rule.name, target, rule.meaning, rule.number});
  }

  std::vector<RuleField> fields;
  std::vector<RulePart> groups;
  std::vector<RowList> lists;
};

template <typename Struct>
Declaration Declare(Struct& rules);

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarations.
#define ZIMO_RULES(Struct)             \
  template <>                          \
  Declaration Declare(Struct& rules) { \
    Declaration all;
#define ZIMO_RULE(number, Type, name, initial, meaning, ...) \
  all.Add({number, #Type, #name, meaning},                   \
          rules.name __VA_OPT__(, ) __VA_ARGS__);
#define ZIMO_RULES_END(Struct) \
  return all;                  \
  }
#include "env/rules/rule_list.inc"
#undef ZIMO_RULES
#undef ZIMO_RULE
#undef ZIMO_RULES_END
// NOLINTEND(bugprone-macro-parentheses)

template <typename Row>
void Declaration::Add(const RulePart& rule, std::vector<Row>& rows,
                      int most_rows) {
  RulePart part = rule;
  part.type.remove_prefix(part.type.find('<') + 1);
  part.type.remove_suffix(1);
  lists.push_back({part, most_rows,
                   [&rows] { return static_cast<int>(rows.size()); },
                   [&rows](int size) { rows.resize(size); },
                   [&rows](int row) { return Declare(rows[row]).fields; }});
}

template <typename Value>
void Declaration::Add(const RulePart& rule, Value& value) {
  if constexpr (std::is_enum_v<Value>) {
    static_assert(sizeof(Value) == 1 && !kChoiceWords<Value>.empty());
    AddField(rule, RuleField::Choice{reinterpret_cast<std::uint8_t*>(&value),
                                     kChoiceWords<Value>});
  } else if constexpr (std::is_aggregate_v<Value>) {
    groups.push_back(rule);
    for (const RuleField& field : Declare(value).fields) {
      fields.emplace_back(field).group = rule.name;
    }
  } else {
    AddField(rule, &value);
  }
}

// Of a choice or a shorthand; otherwise none.
std::vector<std::string_view> ChoicesOf(const RuleField& field) {
  if (const auto* choice = std::get_if<RuleField::Choice>(&field.target)) {
    return Split(choice->words, ' ');
  }
  const auto* shorthand = std::get_if<RuleField::Shorthand>(&field.target);
  return Split(shorthand == nullptr ? "" : shorthand->words, ' ');
}

// The shortest way to write a tile set: "2345678m 2345678p C".
std::string TileSetText(KindSet kinds) {
  std::vector<std::string> parts;
  for (int suit = 0; suit < kSuits; ++suit) {
    const unsigned ranks = RanksIn(kinds, suit);
    if (ranks == 0) continue;
    parts.push_back(Join(SetBits(ranks), "", [](int r) { return r + 1; }) +
                    "mps"[suit]);
  }
  if ((kinds & kHonourKinds) != 0) {
    parts.push_back(KindsText(kinds & kHonourKinds));
  }
  return Join(parts, " ");
}

}  // namespace

std::string RuleField::Path() const {
  return group.empty() ? std::string(name) : Cat(group, ".", name);
}

std::string RuleField::Text() const {
  if (is_flag()) return *std::get<bool*>(target) ? "true" : "false";
  if (is_number()) return Cat(*std::get<Number>(target).value);
  if (const auto* choice = std::get_if<Choice>(&target)) {
    return std::string(ChoicesOf(*this)[*choice->index]);
  }
  if (const auto* shorthand = std::get_if<Shorthand>(&target)) {
    return std::string(
        ChoicesOf(*this)[shorthand->is_second(*shorthand->rules)]);
  }
  if (const auto* text = std::get_if<std::string*>(&target)) return **text;
  if (words() != nullptr) return Join(*words(), ", ");
  return TileSetText(*std::get<KindSet*>(target));
}

Status RuleField::Set(std::string_view text) const {
  if (const auto* own = std::get_if<std::string*>(&target)) {
    **own = text;
    return Ok();
  }
  if (words() != nullptr) {
    const std::vector<std::string_view> parts = Split(text, ',');
    words()->assign(parts.begin(), parts.end());
    return Ok();
  }
  if (const auto* kinds = std::get_if<KindSet*>(&target)) {
    ZIMO_ASSIGN_OR_RETURN(const std::vector<Tile> tiles,
                          ParseTiles(text).In(name));
    KindSet listed = 0;
    for (const Tile tile : tiles) {
      // Once names a kind, and four times lists its tiles.
      if (const auto copies = std::ranges::count(tiles, tile);
          copies > kCopies) {
        return BadInput(name, ": ", TileText(tile), " is listed ", copies,
                        " times, but a room has four of each kind");
      }
      listed |= Kind(tile);
    }
    **kinds = listed;
    return Ok();
  }
  const std::string word = Lowercase(Trim(text));
  const std::vector<std::string_view> choices = ChoicesOf(*this);
  if (const auto* range = std::get_if<Number>(&target)) {
    const std::optional<std::int64_t> value = ParseInteger(word);
    if (value && *value >= range->low && *value <= range->high) {
      *range->value = static_cast<int>(*value);
      return Ok();
    }
  } else if (is_flag() && (word == "true" || word == "false")) {
    *std::get<bool*>(target) = word == "true";
    return Ok();
  } else if (const auto found = std::ranges::find(choices, word);
             found != choices.end()) {
    if (const auto* shorthand = std::get_if<Shorthand>(&target)) {
      shorthand->set(*shorthand->rules, found != choices.begin());
    } else {
      *std::get<Choice>(target).index = found - choices.begin();
    }
    return Ok();
  }
  return BadInput(Path(), " cannot be ", Quoted(text), "; choose from ",
                  Range());
}

std::vector<std::string> RuleField::Values() const {
  constexpr int kWidestListed = 4;
  if (is_flag()) return {"false", "true"};
  const std::vector<std::string_view> choices = ChoicesOf(*this);
  std::vector<std::string> values(choices.begin(), choices.end());
  const auto* range = std::get_if<Number>(&target);
  if (range != nullptr && range->high - range->low <= kWidestListed) {
    for (int value = range->low; value <= range->high; ++value) {
      values.push_back(Cat(value));
    }
  }
  return values;
}

std::string RuleField::Range() const {
  const std::vector<std::string> values = Values();
  if (!values.empty()) return Join(values, ", ");
  if (const auto* range = std::get_if<Number>(&target)) {
    return Cat(range->low, "-", range->high);
  }
  if (std::holds_alternative<KindSet*>(target)) return "tiles";
  return words() != nullptr ? "list" : "text";
}

std::vector<RuleField> FieldsOf(Rules& rules) {
  std::vector<RuleField> fields = Declare(rules).fields;
  std::erase_if(fields,
                [](const RuleField& field) { return field.name == "preset"; });
  return fields;
}

std::vector<RulePart> GroupsOf(Rules& rules) { return Declare(rules).groups; }
std::vector<RowList> RowListsOf(Rules& rules) { return Declare(rules).lists; }

std::vector<RuleField> OptionFieldsOf(Rules& rules) {
  std::vector<RuleField> fields = FieldsOf(rules);
  std::erase_if(fields,
                [](const RuleField& field) { return !field.group.empty(); });
  for (const RuleField& field : ShorthandsOf(rules)) fields.push_back(field);
  return fields;
}

RuleField FieldOf(Rules& rules, std::string_view name) {
  const std::vector<RuleField> fields = OptionFieldsOf(rules);
  return *std::ranges::find(fields, name, &RuleField::name);
}

}  // namespace zimo
