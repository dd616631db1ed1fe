#include "env/query/json_fields.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/json.h"
#include "env/query/field_names.h"
#include "env/query/recent_rooms.h"
#include "env/rules/rules_json.h"

namespace zimo {
namespace {

std::string TilesField(JsonFields& fields, std::string_view name) {
  const Json* value = fields.Find(name);
  if (value != nullptr && value->is_array()) {
    return Join(fields.Strings(name), " ");
  }
  return fields.String(name, "");
}

}  // namespace

StatusOr<Rules> ReadRules(const Json& object) {
  ZIMO_RETURN_IF_ERROR(JsonFields(object).status());
  if (const Json* rules = FindFilled(object, "rules")) {
    return RulesFromJson(*rules).In("rules");
  }
  constexpr std::array<std::string_view, 1> kRules = {"rules"};
  for (const auto& [key, value] : object.items()) {
    if (FindName(key, kRules)) continue;
    ZIMO_RETURN_IF_ERROR(CheckNotMisspelt(object, key, kRules));
  }
  return BadInput("rules: is missing");
}

StatusOr<Room> ReadRoom(const Json& object) {
  ZIMO_ASSIGN_OR_RETURN(Rules rules, ReadRules(object));
  return RecentRoom(std::move(rules));
}

std::vector<Tile> ReadTiles(JsonFields& fields, std::string_view name) {
  return fields.Take(name, ParseTiles(TilesField(fields, name)));
}

KindSet ReadKinds(JsonFields& fields, std::string_view name) {
  return fields.Take(name, ParseKinds(TilesField(fields, name)));
}

Tile ReadTile(JsonFields& fields, std::string_view name) {
  const std::string text = fields.String(name, "");
  return text.empty() ? kNoTile : fields.Take(name, ParseTile(text));
}

std::optional<int> ReadWind(JsonFields& fields, std::string_view name) {
  const Tile tile = ReadTile(fields, name);
  if (tile == kNoTile) return std::nullopt;
  if (Contains(kWindKinds, tile)) return tile - kEast;
  fields.Fail(name, "must be E, S, W or N");
  return std::nullopt;
}

std::optional<int> ReadChoice(JsonFields& fields, std::string_view name,
                              std::span<const std::string_view> words) {
  const std::string word = fields.String(name, "");
  if (word.empty()) return std::nullopt;
  const auto found = std::ranges::find(words, Lowercase(Trim(word)));
  if (found != words.end()) return found - words.begin();
  fields.Fail(name, Cat("cannot be ", Quoted(word), "; choose from ",
                        Join(words, ", ")));
  return std::nullopt;
}

std::vector<Meld> ReadMelds(JsonFields& fields, const std::vector<Meld>& more) {
  std::vector<Meld> melds;
  for (const std::string& text : fields.Strings("melds")) {
    melds.push_back(fields.Take("melds", ParseMeld(text)));
  }
  melds.insert(melds.end(), more.begin(), more.end());
  if (melds.size() > kSetsInHand) {
    fields.Fail("melds", Cat("has ", melds.size(), ", but 4 is the most"));
  }
  if (!fields.status().ok()) melds.clear();
  return melds;
}

WrittenHand ReadWrittenHand(JsonFields& fields) {
  fields.Required("hand");
  return fields.Take("hand", ParseHand(TilesField(fields, "hand")));
}

Tile ReadNewestTile(JsonFields& fields, std::string_view name,
                    const WrittenHand& hand) {
  const Tile named = ReadTile(fields, name);
  if (named == kNoTile) return hand.newest;
  if (hand.newest != kNoTile && hand.newest != named) {
    fields.Fail(name, Cat("is ", TileText(named), ", but the hand has ",
                          TileText(hand.newest), " after its +"));
  }
  return named;
}

VoidSuit ReadVoidSuit(JsonFields& fields) {
  const std::string text = fields.String("void", "");
  return text.empty() ? VoidSuit()
                      : VoidSuit(fields.Take("void", ParseSuit(text)));
}

Json WorkingToJson(const Working& working) {
  Json steps = Json::array();
  for (const WorkingStep& step : working) {
    Json& json = steps.emplace_back(Json::object());
    json["step"] = step.name;
    if (!step.label.empty()) json["label"] = step.label;
    if (!step.operation.empty()) json[step.operation] = step.number;
    json["result"] = step.result;
  }
  return steps;
}

std::string WorkingText(const Json& steps) {
  return Join(steps, ", ", [](const Json& step) {
    const auto name = step["step"].get<std::string>();
    const auto number = [&step](const char* key) {
      return step[key].get<Points>();
    };
    if (step.contains("seat")) {
      return Cat(name == "liable_for" ? "" : name + ": ", "liable for seat ",
                 number("seat"));
    }
    if (step.contains("times")) {
      return Cat(name, " x", number("times"), " = ", number("result"));
    }
    if (step.contains("plus")) {
      return Cat(name, number("plus") < 0 ? " " : " +", number("plus"), " = ",
                 number("result"));
    }
    if (step.contains("count")) {
      return Cat(number("count"), " ", name, " = ", number("result"));
    }
    return Cat(name, " ", number("result"));
  });
}

Json ActionsToJson(const ActionSet& actions) {
  Json list = Json::array();
  for (const Action action : actions) list.push_back(ActionText(action));
  return list;
}

}  // namespace zimo
