// What `--rules` and `--tile-codes` give to the requests that do not say.

#ifndef ZIMO_CLI_DEFAULT_RULES_H_
#define ZIMO_CLI_DEFAULT_RULES_H_

#include <string>

#include "base/json.h"
#include "base/status.h"
#include "env/query/field_names.h"
#include "env/rules/rules_json.h"
#include "logs/log.h"
#include "proto/rules_file.h"

namespace zimo {

// As a request's `rules` field, which cannot be a path.
inline StatusOr<Json> LoadRulesAsJson(const std::string& name,
                                      const std::string& encoding = {}) {
  ZIMO_ASSIGN_OR_RETURN(const Rules rules, LoadRules(name, encoding));
  return RulesToShortJson(rules);
}

// As a request's `tile_codes` field; null if the flag is empty.
inline StatusOr<Json> TileCodesAsJson(const std::string& flag) {
  if (flag.empty()) return Json();
  ZIMO_ASSIGN_OR_RETURN(const TileCodes codes,
                        ParseTileCodes(flag).In("--tile-codes"));
  Json list;
  for (Tile tile = 0; tile < kKinds; ++tile) list.push_back(codes.CodeOf(tile));
  return list;
}

// A null value adds nothing.
inline void AddDefault(const char* name, const Json& value, Json& request) {
  if (value.is_null() || !request.is_object()) return;
  if (FindFilled(request, name) == nullptr) request[name] = value;
}

inline void AddDefaultRules(const Json& rules, Json& request) {
  AddDefault("rules", rules, request);
}

}  // namespace zimo

#endif  // ZIMO_CLI_DEFAULT_RULES_H_
