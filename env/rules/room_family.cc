#include "env/rules/room_family.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <utility>

#include "base/json.h"
#include "base/text.h"
#include "env/rules/mechanisms.h"
#include "env/rules/presets.h"
#include "env/rules/rule_fields.h"
#include "env/rules/rules_check.h"
#include "env/rules/rules_json.h"

namespace zimo {
namespace {

// Clears the fields that cannot change the best choice in a hand.
Rules AsPlayed(Rules rules) {
  const Rules defaults;
  rules.preset.clear();
  rules.hands_per_match = defaults.hands_per_match;
  rules.dice = defaults.dice;
  rules.first_dealer = defaults.first_dealer;
  rules.base_points = defaults.base_points;
  if (rules.bonus_tiles == 0) {
    rules.bonus_mode = defaults.bonus_mode;
    rules.bonus_from = defaults.bonus_from;
    rules.bonus_kinds = defaults.bonus_kinds;
    rules.bonus_effect = defaults.bonus_effect;
    rules.bonus_points = defaults.bonus_points;
  }
  return rules;
}

// A family's options are those of a preset that exists.
std::vector<std::string> ValuesOf(const Rules& base, std::string_view option) {
  return (*FindPreset(base.preset))->ValuesOf(option);
}

}  // namespace

StatusOr<RoomFamily> RoomFamily::Varying(Rules base,
                                         std::vector<std::string> options) {
  ZIMO_ASSIGN_OR_RETURN(const Preset* preset, FindPreset(base.preset));
  for (const std::string& option : options) {
    ZIMO_RETURN_IF_ERROR(preset->CheckOption(option));
    if (std::ranges::count(options, option) > 1) {
      return BadInput("the option ", option, " is listed twice");
    }
  }
  RoomFamily family(std::move(base));
  family.options_ = std::move(options);
  return family;
}

StatusOr<RoomFamily> RoomFamily::AllRooms(const Rules& base) {
  ZIMO_ASSIGN_OR_RETURN(const Preset* preset, FindPreset(base.preset));
  return Varying(base, {preset->options.begin(), preset->options.end()});
}

RoomFamily RoomFamily::General(Rules base,
                               std::vector<std::string> mechanisms) {
  RoomFamily family(std::move(base));
  family.mechanisms_ = std::move(mechanisms);
  std::ranges::sort(family.mechanisms_);
  return family;
}

std::vector<Rules> RoomFamily::Rooms() const {
  std::vector<Rules> mixes = {base_};
  for (const std::string& option : options_) {
    for (Rules room : std::vector(mixes)) {
      const RuleField field = FieldOf(room, option);
      for (const std::string& value : ValuesOf(base_, option)) {
        if (field.Set(value).ok()) mixes.push_back(room);
      }
    }
  }
  std::vector<Rules> rooms;
  std::vector<Rules> played;
  for (const Rules& room : mixes) {
    Rules as_played = AsPlayed(room);
    if (std::ranges::count(played, as_played) == 0 && CheckRules(room).ok()) {
      rooms.push_back(room);
      played.push_back(std::move(as_played));
    }
  }
  return rooms;
}

Status RoomFamily::Covers(const Rules& rules) const {
  if (is_general()) {
    std::vector<std::string> unmet;
    std::ranges::set_difference(MechanismsOf(rules), mechanisms_,
                                std::back_inserter(unmet));
    if (unmet.empty()) return Ok();
    return BadInput("it has not learnt ", Join(unmet, ", "));
  }
  if (AsPlayed(rules) == AsPlayed(base_)) return Ok();
  // The member that is most like the room asked for.
  Rules asked = rules;
  Rules known = base_;
  for (const std::string& option : options_) {
    const std::string value = FieldOf(asked, option).Text();
    const std::vector<std::string> values = ValuesOf(base_, option);
    if (values.empty() || std::ranges::count(values, value) > 0) {
      ZIMO_RETURN_IF_ERROR(FieldOf(known, option).Set(value));
    }
  }
  // These only take a choice or a little knowledge away, so a bot that was
  // trained without them has nothing new to learn.
  known.must_win |= asked.must_win;
  known.hidden_kongs |= asked.hidden_kongs;
  asked = AsPlayed(asked);
  known = AsPlayed(known);
  if (asked == known) return Ok();
  const std::vector<RuleField> asked_fields = FieldsOf(asked);
  const std::vector<RuleField> known_fields = FieldsOf(known);
  std::vector<std::string> differences;
  for (std::size_t i = 0; i < asked_fields.size(); ++i) {
    const RuleField& field = asked_fields[i];
    if (field.Text() != known_fields[i].Text()) {
      differences.push_back(Cat(field.Path(), " is ", field.Text(), ", not ",
                                known_fields[i].Text()));
    }
  }
  const Json asked_json = RulesToJson(asked);
  const Json known_json = RulesToJson(known);
  for (const RowList& list : RowListsOf(asked)) {
    if (asked_json.value(list.name, Json()) !=
        known_json.value(list.name, Json())) {
      differences.push_back(Cat("the ", list.name, " differ"));
    }
  }
  constexpr std::size_t kMostNamed = 3;
  if (differences.size() > kMostNamed) {
    differences[kMostNamed] = Cat(differences.size() - kMostNamed, " more");
    differences.resize(kMostNamed + 1);
  }
  return BadInput(Join(differences, "; "));
}

std::string RoomFamily::Name() const {
  if (is_general()) return "many rooms";
  if (options_.empty()) return RulesName(base_);
  return Cat(RulesName(base_), " with any ", Join(options_, ", "));
}

}  // namespace zimo
