#include "cli/default_rules.h"

#include "base/json.h"
#include "env/query/field_names.h"
#include "env/rules/rules_json.h"
#include "logs/log.h"
#include "proto/rules_file.h"

namespace zimo {

StatusOr<Json> LoadRulesAsJson(const std::string& name,
                               const std::string& encoding) {
  ZIMO_ASSIGN_OR_RETURN(const Rules rules, LoadRules(name, encoding));
  return RulesToShortJson(rules);
}

StatusOr<Json> TileCodesAsJson(const std::string& flag) {
  if (flag.empty()) return Json();
  ZIMO_ASSIGN_OR_RETURN(const TileCodes codes,
                        ParseTileCodes(flag).In("--tile-codes"));
  Json list;
  for (Tile tile = 0; tile < kKinds; ++tile) list.push_back(codes.CodeOf(tile));
  return list;
}

void AddDefault(const char* name, const Json& value, Json& request) {
  if (value.is_null() || !request.is_object()) return;
  if (FindFilled(request, name) == nullptr) request[name] = value;
}

}  // namespace zimo
