// The rules that `--rules` gives to the requests that name none.

#ifndef ZIMO_CLI_DEFAULT_RULES_H_
#define ZIMO_CLI_DEFAULT_RULES_H_

#include <string>

#include "base/json.h"
#include "base/status.h"
#include "env/rules/rules_json.h"
#include "proto/rules_file.h"

namespace zimo {

// As a request's `rules` field, which cannot be a path.
inline StatusOr<Json> LoadRulesAsJson(const std::string& name, const std::string& encoding = {}) {
  ZIMO_ASSIGN_OR_RETURN(const Rules rules, LoadRules(name, encoding));
  return RulesToShortJson(rules);
}

// Null rules add nothing.
inline void AddDefaultRules(const Json& rules, Json& request) {
  if (rules.is_null() || !request.is_object()) return;
  if (!JsonFields(request).Has("rules")) request["rules"] = rules;
}

}  // namespace zimo

#endif  // ZIMO_CLI_DEFAULT_RULES_H_
