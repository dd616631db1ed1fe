// Rules as users name and store them: a preset string, or a .textproto or
// .json file.

#ifndef ZIMO_PROTO_RULES_FILE_H_
#define ZIMO_PROTO_RULES_FILE_H_

#include <string>
#include <string_view>

#include "base/status.h"
#include "env/rules/rules.h"

namespace zimo {

// A preset string, a rules object's JSON, or a rules file's path.
StatusOr<Rules> LoadRules(const std::string& name,
                          const std::string& encoding = {});
bool IsRulesPath(std::string_view name);

StatusOr<Rules> RulesFromTextProto(std::string_view text);

// A file to edit, with each field's meaning and valid values.
std::string RulesToTextProto(const Rules& rules);

}  // namespace zimo

#endif  // ZIMO_PROTO_RULES_FILE_H_
