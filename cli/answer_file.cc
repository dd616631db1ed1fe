#include "cli/answer_file.h"

#include <cstdint>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/json.h"
#include "base/json_reader.h"
#include "cli/default_rules.h"
#include "cli/output.h"
#include "env/query/answer.h"

namespace zimo {
namespace {

StatusOr<std::string> AnswerEntry(StatusOr<Json> request,
                                  const Answerer& answerer,
                                  const Json& default_rules,
                                  const Json& tile_codes) {
  if (!request.ok()) return request.status();
  AddDefault("rules", default_rules, *request);
  AddDefault("tile_codes", tile_codes, *request);
  ZIMO_ASSIGN_OR_RETURN(const Json answer, answerer.answer(*request));
  const Status unknown = CheckNothingIgnored(answer);
  if (answerer.strict) ZIMO_RETURN_IF_ERROR(unknown);
  if (answerer.describe == nullptr) return PrintJson(answer);
  return absl::StrCat(answerer.describe(*request, answer),
                      unknown.ok() ? "" : "\n  ignored: ", unknown.message());
}

}  // namespace

Status AnswerFile(const std::string& path, const std::string& encoding,
                  const Answerer& answerer) {
  ZIMO_ASSIGN_OR_RETURN(const Json tile_codes,
                        TileCodesAsJson(answerer.tile_codes));
  Json default_rules;
  if (!answerer.default_rules.empty()) {
    ZIMO_ASSIGN_OR_RETURN(default_rules,
                          LoadRulesAsJson(answerer.default_rules));
  }
  ZIMO_ASSIGN_OR_RETURN(Stream file, OpenFile(path));
  JsonReader reader(std::move(file), encoding);
  std::int64_t entries = 0;
  std::int64_t bad = 0;
  std::string first_error;
  while (const auto entry = reader.Next()) {
    ++entries;
    StatusOr<std::string> text = AnswerEntry(ParseJson(entry->text), answerer,
                                             default_rules, tile_codes);
    if (!text.ok()) {
      const std::string why = text.status().message();
      const std::string placed = absl::StrCat("line ", entry->line, ": ", why);
      if (bad++ == 0) first_error = placed;
      text = answerer.describe != nullptr
                 ? placed
                 : PrintJson({{"error", why}, {"line", entry->line}});
    }
    ZIMO_RETURN_IF_ERROR(PrintLine(*text));
    // Whoever writes to a pipe may be waiting for this answer.
    if (path == "-") ZIMO_RETURN_IF_ERROR(FlushOutput());
  }
  ZIMO_RETURN_IF_ERROR(reader.status());
  // A pipe may well have nothing to ask, but an empty file is a failed export.
  if (entries == 0 && path != "-") return BadInput(path, ": it is empty");
  if (bad == 0) return Ok();
  return BadInput(first_error,
                  bad > 1 ? absl::StrCat(" (and ", bad - 1, " more)") : "");
}

}  // namespace zimo
