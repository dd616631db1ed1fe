#include "cli/eval_text.h"

#include <cstdint>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/json.h"

namespace zimo {
namespace {

// After a run that could stop early, only the wider interval holds.
std::string PointsText(const Json& figure) {
  const char* interval =
      figure.contains("anytime_ci95") ? "anytime_ci95" : "ci95";
  return absl::StrFormat("%+.3f ± %.3f points a hand",
                         figure["points_per_hand"].get<double>(),
                         figure[interval].get<double>());
}

std::string VerdictText(const Json& answer) {
  if (!answer.contains("decided")) return "";
  return answer["decided"].get<bool>() ? "\nDecided."
                                       : "\nUndecided: more walls are needed.";
}

std::string Headline(const Json& result) {
  return absl::StrFormat(
      "%s against %s: %s (95%%, %d hands%s)%s",
      result["agent"].get<std::string>(), result["against"].get<std::string>(),
      PointsText(result), result["hands"].get<std::int64_t>(),
      result.contains("with_luck") ? ", draw luck removed" : "",
      VerdictText(result));
}

std::string Details(const Json& result) {
  const auto percent = [&](const char* name) {
    return absl::StrFormat("%.1f ± %.1f%%", 100 * result[name].get<double>(),
                           100 * result["rate_ci95"][name].get<double>());
  };
  std::string text = absl::StrFormat(
      "\n  wins %s, self-draws %s, deals in %s\n  calls in %s, drawn %s\n"
      "  declines %s of its legal wins\n  mean winning value %.1f",
      percent("win_rate"), percent("self_draw_rate"), percent("deal_in_rate"),
      percent("call_rate"), percent("drawn_rate"), percent("declined_win_rate"),
      result["mean_win_value"].get<double>());
  int place = 0;
  for (const Json& placing : result.value("placings", Json::array())) {
    absl::StrAppendFormat(&text, "\n  place %d in %.1f ± %.1f%% of matches",
                          ++place, 100 * placing["rate"].get<double>(),
                          100 * placing["ci95"].get<double>());
  }
  for (const auto& [name, rate] : result["pattern_rates"].items()) {
    absl::StrAppendFormat(&text, "\n  %-24s%7.3f%% of hands", name,
                          100 * rate.get<double>());
  }
  return text;
}

}  // namespace

std::string DescribeEvaluation(const Json& answer) {
  if (!answer.contains("results")) return Headline(answer) + Details(answer);
  std::vector<std::string> lines;
  for (const Json& result : answer["results"]) {
    lines.push_back(Headline(result));
  }
  for (const Json& difference : answer.value("differences", Json::array())) {
    lines.push_back(absl::StrCat(difference["a"].get<std::string>(), " less ",
                                 difference["b"].get<std::string>(), ": ",
                                 PointsText(difference), " on the same walls"));
  }
  return absl::StrJoin(lines, "\n") + VerdictText(answer);
}

}  // namespace zimo
