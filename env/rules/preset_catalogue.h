// The presets and their options as JSON, for programs that offer a choice.

#ifndef ZIMO_ENV_RULES_PRESET_CATALOGUE_H_
#define ZIMO_ENV_RULES_PRESET_CATALOGUE_H_

#include "base/json_fwd.h"

namespace zimo {

// {"presets": [{"name", "chinese_name", "summary", "options": [...]}]}. Values
// are spelt as in an option string.
Json PresetCatalogue();

}  // namespace zimo

#endif  // ZIMO_ENV_RULES_PRESET_CATALOGUE_H_
