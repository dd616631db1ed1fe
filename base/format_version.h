// Refuses a stored file that a later release wrote, in the same words for every
// format.

#ifndef ZIMO_BASE_FORMAT_VERSION_H_
#define ZIMO_BASE_FORMAT_VERSION_H_

#include <cstdint>
#include <string_view>

#include "base/json_fwd.h"
#include "base/status.h"

namespace zimo {

// `what` is the thing that has versions, such as "format".
inline Status CheckVersion(std::string_view what, std::int64_t version,
                           int newest_known) {
  if (version <= newest_known) return Ok();
  return BadInput("it has ", what, " version ", version,
                  ", which needs a newer Zimo; this one reads up to ",
                  newest_known);
}

// For an object's `format_version`, which is 1 if it is left out or 0.
Status CheckFormatVersion(const Json& object, int newest_known);

}  // namespace zimo

#endif  // ZIMO_BASE_FORMAT_VERSION_H_
