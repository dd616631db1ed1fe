#include "eval/run_history.h"

#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "base/json.h"
#include "eval/metrics_file.h"

namespace zimo {
namespace {

std::map<std::string, double> NumbersIn(const Json* object) {
  std::map<std::string, double> numbers;
  if (object == nullptr || !object->is_object()) return numbers;
  for (const auto& [name, value] : object->items()) {
    const auto* quoted = value.get_ptr<const std::string*>();
    double number = value.is_number() ? value.get<double>() : 0;
    if (value.is_number() || (quoted && absl::SimpleAtod(*quoted, &number))) {
      numbers[absl::AsciiStrToLower(name)] = number;
    }
  }
  return numbers;
}

}  // namespace

double RunHistory::Sample::Figure(const std::string& name) const {
  const auto found = figures.find(name);
  return found == figures.end() ? 0 : found->second;
}

StatusOr<RunHistory> ReadRunHistory(const std::string& folder,
                                    const std::string& encoding) {
  RunHistory history = {folder, {}, {}, ReadRunSettings(folder)};
  const auto add_look = [&history](const Json& entry) {
    std::map<std::string, double> top = NumbersIn(&entry);
    if (const Json* loss = JsonFields(entry).Find("loss"); loss != nullptr) {
      history.losses.push_back(
          {top["seconds"], top["steps"], NumbersIn(loss), {}});
    }
    const Json* strength = JsonFields(entry).Find("strength");
    if (strength == nullptr) return;
    history.strength.push_back(
        {top["seconds"], top["steps"], NumbersIn(strength),
         NumbersIn(JsonFields(*strength).Find("pattern_rates"))});
  };
  ZIMO_RETURN_IF_ERROR(ReadMetrics(std::filesystem::path(folder) / kMetricsFile,
                                   encoding, add_look));
  if (history.strength.empty()) {
    return BadInput(folder, " has not measured its strength yet");
  }
  return history;
}

}  // namespace zimo
