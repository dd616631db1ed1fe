#include "env/rules/room_family.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "base/text.h"
#include "env/rules/presets.h"
#include "env/rules/rule_fields.h"
#include "env/rules/rules_check.h"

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
  if (rules.bonus_tiles == 0) rules.bonus_mode = defaults.bonus_mode;
  return rules;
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

std::vector<Rules> RoomFamily::Rooms() const {
  std::vector<Rules> mixes = {base_};
  for (const std::string& option : options_) {
    for (Rules room : std::vector(mixes)) {
      const RuleField field = FieldOf(room, option);
      for (const std::string& value : field.Values()) {
        if (field.Set(value).ok()) mixes.push_back(room);
      }
    }
  }
  std::vector<Rules> rooms;
  for (const Rules& room : mixes) {
    if (std::ranges::count(rooms, AsPlayed(room), AsPlayed) == 0 &&
        CheckRules(room).ok()) {
      rooms.push_back(room);
    }
  }
  return rooms;
}

Status RoomFamily::Covers(const Rules& rules) const {
  Rules asked = AsPlayed(rules);
  Rules known = AsPlayed(base_);
  if (asked == known) return Ok();
  // The mode matters only if the room asked for has bonus tiles.
  known.bonus_mode =
      asked.bonus_tiles == 0 ? asked.bonus_mode : base_.bonus_mode;
  const std::vector<RuleField> asked_fields = FieldsOf(asked);
  const std::vector<RuleField> known_fields = FieldsOf(known);
  std::vector<std::string> differences;
  for (std::size_t i = 0; i < asked_fields.size(); ++i) {
    const RuleField& field = asked_fields[i];
    if (field.Text() != known_fields[i].Text() &&
        std::ranges::count(options_, field.Path()) == 0) {
      differences.push_back(Cat(field.Path(), " is ", field.Text(), ", not ",
                                known_fields[i].Text()));
    }
  }
  if (differences.empty()) return Ok();
  constexpr std::size_t kMostNamed = 3;
  if (differences.size() > kMostNamed) {
    differences[kMostNamed] = Cat(differences.size() - kMostNamed, " more");
    differences.resize(kMostNamed + 1);
  }
  return BadInput(Join(differences, "; "));
}

std::string RoomFamily::Name() const {
  if (options_.empty()) return RulesName(base_);
  return Cat(RulesName(base_), " with any ", Join(options_, ", "));
}

}  // namespace zimo
