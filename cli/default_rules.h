// What `--rules` and `--tile-codes` give to the requests that do not say.

#ifndef ZIMO_CLI_DEFAULT_RULES_H_
#define ZIMO_CLI_DEFAULT_RULES_H_

#include <string>

#include "base/json_fwd.h"
#include "base/status.h"

namespace zimo {

// As a request's `rules` field, which cannot be a path.
StatusOr<Json> LoadRulesAsJson(const std::string& name,
                               const std::string& encoding = {});

// As a request's `tile_codes` field; null if the flag is empty.
StatusOr<Json> TileCodesAsJson(const std::string& flag);

// A null value adds nothing.
void AddDefault(const char* name, const Json& value, Json& request);

}  // namespace zimo

#endif  // ZIMO_CLI_DEFAULT_RULES_H_
