// Prints how true a bot's points are, or how true `analyze` is.
//
//   ./zimo bazel run //eval:measure_points -- --rules xian --decisions 100000
//   ./zimo bazel run //eval:measure_points -- --rules xian --positions 1500

#include <cmath>
#include <cstdint>
#include <iostream>
#include <string>

#include "absl/flags/flag.h"
#include "absl/flags/parse.h"
#include "absl/strings/str_format.h"
#include "agents/roster.h"
#include "base/status.h"
#include "env/rules/rules_json.h"
#include "eval/point_checks.h"

ABSL_FLAG(std::string, rules, "ningdu", "A preset string.");
ABSL_FLAG(std::string, agent, "pretrained", "A bot with values.");
ABSL_FLAG(std::int64_t, decisions, 0, "At which to check the bot's points.");
ABSL_FLAG(int, positions, 0, "At which to check `analyze`.");
ABSL_FLAG(int, playouts, 32, "For each position.");
ABSL_FLAG(std::uint64_t, seed, 0, "");

namespace zimo {
namespace {

std::string TextOf(const Estimate& estimate) {
  if (std::isnan(estimate.value)) return "unknown";
  return absl::StrFormat("%.2f ± %.2f", estimate.value, estimate.ci95);
}

Status Measure() {
  ZIMO_ASSIGN_OR_RETURN(const Rules rules,
                        ParseRules(absl::GetFlag(FLAGS_rules)));
  ZIMO_ASSIGN_OR_RETURN(const Room room, Room::Create(rules));
  ZIMO_ASSIGN_OR_RETURN(const auto agent,
                        MakeAgent(absl::GetFlag(FLAGS_agent), rules));
  const std::uint64_t seed = absl::GetFlag(FLAGS_seed);
  if (const std::int64_t decisions = absl::GetFlag(FLAGS_decisions)) {
    ZIMO_ASSIGN_OR_RETURN(const PointsCheck check,
                          CheckPoints(room, *agent, decisions, seed));
    absl::PrintF(
        "first choice behind %d, slope of results %s, slope of gaps %s, error "
        "on a win %s\n",
        check.first_choice_behind, TextOf(check.results), TextOf(check.gaps),
        TextOf(check.win_error));
  }
  if (const int positions = absl::GetFlag(FLAGS_positions)) {
    ZIMO_ASSIGN_OR_RETURN(const RunningMean error,
                          AnalysisError(room, *agent, positions,
                                        absl::GetFlag(FLAGS_playouts), seed));
    absl::PrintF("error of analyze %+.3f ± %.3f\n", error.mean(), error.Ci95());
  }
  return Ok();
}

}  // namespace
}  // namespace zimo

int main(int argc, char** argv) {
  absl::ParseCommandLine(argc, argv);
  const zimo::Status status = zimo::Measure();
  if (!status.ok()) std::cerr << status.message() << '\n';
  return status.ok() ? 0 : 1;
}
