// The known games, and the strings that name them with their room options.
//
//   StatusOr<Rules> rules = ParsePreset("ningdu:players=3,raised=true");

#ifndef ZIMO_ENV_RULES_PRESETS_H_
#define ZIMO_ENV_RULES_PRESETS_H_

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/status.h"
#include "env/rules/rules.h"

namespace zimo {

struct Preset {
  // Fails, listing the options, unless one has this name.
  Status CheckOption(std::string_view option) const;

  // The values that rooms give one of `options`, or none if they are too many
  // to list; and the same in words.
  std::vector<std::string> ValuesOf(std::string_view option) const;
  std::string RangeOf(std::string_view option) const;

  std::string_view name;
  std::string_view chinese_name;
  std::string_view summary;
  Rules rules;
  // The fields that a room of this game may choose.
  std::vector<std::string_view> options;
  // For the options whose usual values are fewer than the field allows.
  std::map<std::string_view, std::vector<std::string>> usual_values = {};
};

// The fields that any preset's string may set, besides its own options.
std::span<const std::string_view> HouseRules();

std::span<const Preset> Presets();
const Preset& DefaultPreset();
// One of those, or `blank`, in which every rule has its default.
StatusOr<const Preset*> FindPreset(std::string_view name);
// The rules of the preset that these started from.
const Rules& StartOf(const Rules& rules);

StatusOr<Rules> ParsePreset(std::string_view text);

// The shortest string that parses to `rules`, if there is one.
std::optional<std::string> PresetText(const Rules& rules);
// That string, or "custom xian" and the like.
std::string RulesName(const Rules& rules);

}  // namespace zimo

#endif  // ZIMO_ENV_RULES_PRESETS_H_
