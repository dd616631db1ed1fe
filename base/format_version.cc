#include "base/format_version.h"

#include <limits>

#include "base/json.h"

namespace zimo {

Status CheckFormatVersion(const Json& object, int newest_known) {
  JsonFields fields(object);
  const int version =
      fields.Int("format_version", 0, std::numeric_limits<int>::max(), 1);
  ZIMO_RETURN_IF_ERROR(fields.status());
  return CheckVersion("format", version, newest_known);
}

}  // namespace zimo
