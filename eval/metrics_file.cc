#include "eval/metrics_file.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "base/format_version.h"
#include "base/json.h"
#include "base/json_reader.h"

namespace zimo {

Status ReadMetrics(const std::string& path, const std::string& encoding,
                   const std::function<void(const Json& entry)>& visit) {
  ZIMO_ASSIGN_OR_RETURN(Stream file, OpenFile(path));
  JsonReader reader(std::move(file), encoding);
  Status entry_before;
  while (const auto entry = reader.Next()) {
    ZIMO_RETURN_IF_ERROR(entry_before);
    const std::string place = absl::StrCat(path, ", line ", entry->line);
    const StatusOr<Json> json = ParseJson(entry->text).In(place);
    entry_before = json.status();
    if (!json.ok()) continue;
    ZIMO_RETURN_IF_ERROR(
        CheckFormatVersion(*json, kMetricsFormatVersion).In(place));
    visit(*json);
  }
  return reader.status();
}

}  // namespace zimo
