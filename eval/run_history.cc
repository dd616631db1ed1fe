#include "eval/run_history.h"

#include <cstddef>
#include <filesystem>

#include "base/encoding.h"
#include "base/file.h"
#include "base/json.h"

namespace zimo {
namespace {

constexpr std::size_t kMaxMetricsBytes = std::size_t{1} << 28;

std::map<std::string, double> NumbersIn(const Json* object) {
  std::map<std::string, double> numbers;
  if (object == nullptr || !object->is_object()) return numbers;
  for (const auto& [name, value] : object->items()) {
    if (value.is_number()) numbers[name] = value.get<double>();
  }
  return numbers;
}

}  // namespace

double RunHistory::Look::Figure(const std::string& name) const {
  const auto found = figures.find(name);
  return found == figures.end() ? 0 : found->second;
}

StatusOr<RunHistory> ReadRunHistory(const std::string& folder) {
  const std::string path = std::filesystem::path(folder) / kMetricsFile;
  ZIMO_ASSIGN_OR_RETURN(const std::string bytes,
                        ReadFile(path, kMaxMetricsBytes));
  ZIMO_ASSIGN_OR_RETURN(const std::string text, DecodeText(bytes).In(path));
  RunHistory history = {folder, {}};
  const std::vector<std::string_view> lines = Split(text, '\n');
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const StatusOr<Json> json = ParseJson(lines[i]);
    // A run may be writing its last line at this moment.
    if (!json.ok() && i + 1 == lines.size()) break;
    ZIMO_RETURN_IF_ERROR(json.status().In(Cat(path, ", entry ", i + 1)));
    std::map<std::string, double> top = NumbersIn(&*json);
    if (top["format_version"] > kMetricsFormatVersion) {
      return BadInput(path, " has a format version that needs a newer Zimo");
    }
    if (const Json* strength = JsonFields(*json).Find("strength")) {
      history.looks.push_back(
          {top["seconds"], top["steps"], NumbersIn(strength),
           NumbersIn(JsonFields(*strength).Find("pattern_rates"))});
    }
  }
  if (history.looks.empty()) {
    return BadInput(folder, " has not measured its strength yet");
  }
  return history;
}

}  // namespace zimo
