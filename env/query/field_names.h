// Tells a request's known fields from the host's own, and both from a known
// field that is misspelt. To pass over `drawnTile` could throw away a won hand,
// but `table_id` does no harm.

#ifndef ZIMO_ENV_QUERY_FIELD_NAMES_H_
#define ZIMO_ENV_QUERY_FIELD_NAMES_H_

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/json_fwd.h"
#include "base/status.h"

namespace zimo {

using FieldNames = std::span<const std::string_view>;

// Null, "", [] or {}: what a server writes for a field that it has not set.
bool IsEmpty(const Json& value);

// The object's field, or null if it is absent or empty.
const Json* FindFilled(const Json& object, std::string_view name);

// The place in `names` of the field that JsonFields reads `key` as.
std::optional<std::size_t> FindName(const std::string& key, FieldNames names);

// For a key of `object` that is none of `names`: an error with a suggestion, if
// it is nearly one of them.
Status CheckNotMisspelt(const Json& object, std::string_view key,
                        FieldNames names);

}  // namespace zimo

#endif  // ZIMO_ENV_QUERY_FIELD_NAMES_H_
