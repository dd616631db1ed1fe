#include "env/rules/preset_catalogue.h"

#include <string_view>

#include "base/json.h"
#include "env/rules/presets.h"
#include "env/rules/rule_fields.h"

namespace zimo {

Json PresetCatalogue() {
  Json presets = Json::array();
  for (const Preset& preset : Presets()) {
    Rules rules = preset.rules;
    Json options = Json::array();
    for (const std::string_view name : preset.options) {
      const RuleField field = FieldOf(rules, name);
      options.push_back({{"name", name},
                         {"default", field.Text()},
                         {"values", preset.ValuesOf(name)},
                         {"range", preset.RangeOf(name)},
                         {"meaning", field.meaning}});
    }
    presets.push_back({{"name", preset.name},
                       {"chinese_name", preset.chinese_name},
                       {"summary", preset.summary},
                       {"options", options}});
  }
  return {{"presets", presets}};
}

}  // namespace zimo
