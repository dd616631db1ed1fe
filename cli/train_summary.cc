#include "cli/train_summary.h"

#include <cmath>
#include <cstdint>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "base/json.h"

namespace zimo {
namespace {

// As one word of a command that can be pasted into a shell.
std::string ShellWord(const std::string& text) {
  constexpr std::string_view kSpecial = " \t\n\"#$&'()*;<>?[\\]`{|}~!";
  if (text.find_first_of(kSpecial) == std::string::npos) return text;
  return absl::StrCat("'", absl::StrReplaceAll(text, {{"'", "'\\''"}}), "'");
}

std::string CountText(std::int64_t count) {
  if (count < 1'000'000) return absl::StrCat(count);
  return absl::StrFormat("%.1fM", static_cast<double>(count) / 1e6);
}

// Beating `greedy` is no success in a room where hardly anybody wins.
std::string DrawsText(const RunResult& result) {
  constexpr double kHighDrawnShare = 0.5;
  if (result.drawn_among_copies < kHighDrawnShare) return "";
  return absl::StrFormat(
      "With the bot in every seat, %.0f%% of hands are drawn: it seldom finds "
      "a win.\n",
      100 * result.drawn_among_copies);
}

std::string_view VerdictOn(const PlayStats& stats) {
  if (std::abs(stats.PointsPerHand()) <= stats.Ci95()) {
    return "There were too few walls to tell the bot from greedy";
  }
  return stats.PointsPerHand() > 0 ? "The bot beats greedy"
                                   : "The bot loses to greedy";
}

std::string StartText(const RunResult& result) {
  if (!result.gain_on_start) return "";
  const RunningMean& gain = *result.gain_on_start;
  const std::string figure = absl::StrFormat(
      "Against its start, the last policy makes %+.3f ± %.3f points a hand "
      "(95%%, %d walls).\n",
      gain.mean(), gain.Ci95(), gain.count());
  if (!result.kept_start) return figure + "The bot is the last policy.\n";
  return absl::StrCat(figure,
                      "So the bot is still the start. The last policy is ",
                      ShellWord(result.last_policy), ".\n");
}

std::string LikenessText(const Json& likeness) {
  std::string text = absl::StrFormat("Read %d hands, and skipped %d.\n",
                                     likeness["hands"].get<std::int64_t>(),
                                     likeness["skipped"].get<std::int64_t>());
  if (!likeness.contains("agreement")) return text;
  absl::StrAppendFormat(&text,
                        "It agrees with %.1f%% of the held-out decisions:",
                        100 * likeness["agreement"].get<double>());
  for (const auto& [kind, share] : likeness["agreement_by_kind"].items()) {
    absl::StrAppendFormat(&text, " %s %.1f%%,", kind,
                          100 * share.get<double>());
  }
  text.back() = '.';
  for (const auto& [whose, rates] : likeness["rates"].items()) {
    absl::StrAppendFormat(
        &text, "\n  %-4s  calls %.1f%%, deals in %.1f%%, wins %.1f%%", whose,
        100 * rates["call_rate"].get<double>(),
        100 * rates["deal_in_rate"].get<double>(),
        100 * rates["win_rate"].get<double>());
  }
  return text + "\n";
}

}  // namespace

std::string StrengthText(const PlayStats& stats) {
  return absl::StrFormat("%+.2f ± %.2f", stats.PointsPerHand(), stats.Ci95());
}

std::string RunSummary(const RunResult& result) {
  const PlayStats& stats = result.strength;
  const std::string rules =
      result.rules.starts_with('{') ? "YOUR_RULES_FILE" : result.rules;
  const bool imitated = !result.likeness.is_null();
  return absl::StrFormat(
      "%9$sTrained on %1$s decisions in %2$.0f s.%11$s%3$s: %4$s "
      "points a hand (95%%, %5$d walls).\n"
      "It is %7$s. Next:\n"
      "  zimo play --rules %6$s --agent %7$s\n"
      "  zimo eval --rules %6$s --agent %7$s --against planner\n"
      "  zimo report %8$s\n"
      "  zimo train --rules %6$s %10$s %8$s --minutes 10",
      CountText(result.steps), result.seconds, VerdictOn(stats),
      StrengthText(stats), stats.deals(), rules, ShellWord(result.bot),
      ShellWord(result.folder),
      DrawsText(result) + (imitated ? LikenessText(result.likeness) : ""),
      imitated ? "--anchor" : "--init",
      result.gain_on_start ? "\n" + StartText(result) : " ");
}

Json RunResultToJson(const RunResult& result) {
  Json json = {
      {"steps", result.steps},
      {"seconds", result.seconds},
      {"steps_per_second", static_cast<double>(result.steps) / result.seconds},
      {"drawn_among_copies", result.drawn_among_copies},
      {"bot", result.bot},
      {"out", result.folder}};
  json.update(VerdictToJson(result));
  if (result.bot_checksums.size() > 1) {
    json["bot_checksums"] = result.bot_checksums;
  }
  if (result.likeness.is_null()) {
    json.update(result.strength.ToJson());
  } else {
    // Both have `hands`.
    json.update(result.likeness);
    json["strength"] = result.strength.ToJson();
  }
  return json;
}

}  // namespace zimo
