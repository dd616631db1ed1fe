#include "eval/report.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <set>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "eval/line_chart.h"
#include "eval/running_mean.h"

namespace zimo {
namespace {

constexpr std::string_view kHead = R"(<!doctype html>
<html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Zimo training report</title>
<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff;
       max-width: 960px; margin: 2em auto; padding: 0 1em; }
h2 { margin: 1.6em 0 .2em; } h3 { margin: .6em 0 0; font-size: 1em; }
p { color: #555; margin: .2em 0; }
svg { width: 100%; } text { font-size: 12px; fill: #555; }
.charts { display: grid; gap: 0 1em;
          grid-template-columns: repeat(auto-fill, minmax(280px, 1fr)); }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .25em .9em; text-align: right; border-bottom: 1px solid #e4e4e4; }
th:first-child, td:first-child { text-align: left; padding-left: 0;
                                 overflow-wrap: anywhere; }
</style>
<h1>Zimo training report</h1>
)";

struct Figure {
  const char* name;
  std::string_view title;
  double scale;
};
constexpr auto kStyleFigures = std::to_array<Figure>({
    {"win_rate", "Hands won, %", 100},
    {"mean_win_value", "Mean winning value", 1},
    {"self_draw_rate", "Hands self-drawn, %", 100},
    {"deal_in_rate", "Hands dealt in, %", 100},
    {"call_rate", "Hands with a call, %", 100},
    {"drawn_rate", "Hands drawn, %", 100},
});
constexpr auto kLossFigures = std::to_array<Figure>({
    {"policy", "Policy loss", 1},
    {"value", "Value loss", 1},
    {"entropy", "Entropy", 1},
    {"kl", "KL divergence of an update", 1},
});
constexpr Figure kStrength = {"points_per_hand", "", 1};

struct XAxis {
  double Of(const RunHistory::Sample& sample) const {
    return sample.*field / unit;
  }

  double RunHistory::Sample::* field;
  double unit;
  std::string_view label;
};
constexpr XAxis kMinutes = {&RunHistory::Sample::seconds, 60,
                            "minutes of training"};
constexpr XAxis kDecisions = {&RunHistory::Sample::steps, 1e6,
                              "millions of decisions"};

using Series = std::vector<RunHistory::Sample> RunHistory::*;

std::string Escaped(std::string_view text) {
  return absl::StrReplaceAll(text,
                             {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}});
}

std::string RunLabel(std::span<const RunHistory> runs, std::size_t index) {
  return absl::StrFormat(R"(<span style="color:%s">●</span> %s)",
                         LineColour(index), Escaped(runs[index].name));
}

std::vector<ChartLine> LinesOf(std::span<const RunHistory> runs, Series series,
                               const Figure& figure, const XAxis& x,
                               const std::string& error = "") {
  std::vector<ChartLine> lines;
  for (const RunHistory& run : runs) {
    ChartLine& line = lines.emplace_back();
    for (const RunHistory::Sample& sample : run.*series) {
      if (!sample.figures.contains(figure.name)) continue;
      line.push_back({x.Of(sample), figure.scale * sample.Figure(figure.name),
                      sample.Figure(error)});
    }
  }
  return lines;
}

std::string SmallCharts(std::span<const RunHistory> runs, Series series,
                        std::span<const Figure> figures) {
  std::string html = "<div class=\"charts\">";
  for (const Figure& figure : figures) {
    absl::StrAppend(&html, "\n<div><h3>", figure.title, "</h3>",
                    LineChart(LinesOf(runs, series, figure, kDecisions),
                              kDecisions.label, 300, 190),
                    "</div>");
  }
  return html + "</div>\n";
}

std::string SettingsTable(std::span<const RunHistory> runs,
                          std::span<const RunSettings> settings) {
  const std::vector<std::string> names = SettingsThatDiffer(settings);
  if (names.empty()) return "";
  std::string html = "<h2>Settings that differ</h2><table><tr><th>setting";
  for (std::size_t i = 0; i < runs.size(); ++i) {
    html += "<th>" + RunLabel(runs, i);
  }
  for (const std::string& name : names) {
    html += "<tr><td>" + name;
    for (const RunSettings& run : settings) {
      html += "<td>" + (run.contains(name) ? Escaped(run.at(name)) : "");
    }
  }
  return html + "</table>\n";
}

// Between the line's points it is straight, and beyond its ends level.
double HeightAt(const ChartLine& line, double x) {
  const auto after = std::ranges::find_if(
      line, [x](const ChartPoint& at) { return at.x >= x; });
  if (after == line.begin()) return after->y;
  const ChartPoint& before = after[-1];
  if (after == line.end()) return before.y;
  return std::lerp(before.y, after->y, (x - before.x) / (after->x - before.x));
}

// Each group's mean, in the place and so the colour of its first run.
std::string PooledSeeds(std::span<const RunHistory> runs,
                        std::span<const RunSettings> settings) {
  const std::vector<ChartLine> lines =
      LinesOf(runs, &RunHistory::strength, kStrength, kDecisions);
  std::vector<ChartLine> pooled(runs.size());
  std::string rows;
  for (std::vector<std::size_t> group : SeedGroups(settings)) {
    std::erase_if(group, [&](std::size_t run) { return lines[run].empty(); });
    if (group.size() < 2) continue;
    for (const ChartPoint& point : lines[group[0]]) {
      RunningMean mean;
      for (const std::size_t run : group) {
        mean.Add(HeightAt(lines[run], point.x));
      }
      pooled[group[0]].push_back({point.x, mean.mean(), mean.StandardError()});
    }
    RunningMean last;
    for (const std::size_t run : group) last.Add(lines[run].back().y);
    absl::StrAppendFormat(&rows, "<tr><td>%s<td>%d<td>%+.2f ± %.2f",
                          RunLabel(runs, group[0]), group.size(), last.mean(),
                          last.Ci95());
  }
  if (rows.empty()) return "";
  return absl::StrCat(
      "<h2>Seeds pooled</h2><p>Runs that differ only in their seed. The table "
      "has the 95% interval over seeds, and the chart one standard error.</p>"
      "<table><tr><th>settings of<th>seeds<th>points a hand",
      rows, "</table>\n", LineChart(pooled, kDecisions.label, 960, 300));
}

std::string SummaryTable(std::span<const RunHistory> runs) {
  std::string html =
      "<table><tr><th>run<th>minutes<th>decisions<th>points a hand<th>walls";
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const RunHistory::Sample& last = runs[i].strength.back();
    absl::StrAppendFormat(&html,
                          "<tr><td>%s<td>%.1f<td>%.1fM<td>%+.2f ± %.2f<td>%.0f",
                          RunLabel(runs, i), last.seconds / 60,
                          last.steps / 1e6, last.Figure("points_per_hand"),
                          last.Figure("ci95"), last.Figure("deals"));
  }
  return html + "</table>\n";
}

std::string TableOfPatternsWon(std::span<const RunHistory> runs) {
  std::string html = "<table><tr><th>pattern";
  std::set<std::string> patterns;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    html += "<th>" + RunLabel(runs, i);
    for (const auto& [name, rate] : runs[i].strength.back().pattern_rates) {
      patterns.insert(name);
    }
  }
  for (const std::string& pattern : patterns) {
    html += "<tr><td>" + Escaped(pattern);
    for (const RunHistory& run : runs) {
      const auto& rates = run.strength.back().pattern_rates;
      absl::StrAppendFormat(
          &html, "<td>%.2f",
          rates.contains(pattern) ? 100 * rates.at(pattern) : 0);
    }
  }
  return html + "</table>\n";
}

}  // namespace

std::string ReportPage(std::span<const RunHistory> runs) {
  std::vector<RunSettings> settings;
  for (const RunHistory& run : runs) settings.push_back(run.settings);
  std::string html = absl::StrCat(
      kHead, SummaryTable(runs), SettingsTable(runs, settings),
      "<h2>Strength</h2><p>Points a hand against greedy on duplicate walls, "
      "with the 95% interval. Runs compare only under the same rules.</p>\n");
  for (const XAxis& x : {kMinutes, kDecisions}) {
    html +=
        LineChart(LinesOf(runs, &RunHistory::strength, kStrength, x, "ci95"),
                  x.label, 960, 300);
  }
  return absl::StrCat(html, PooledSeeds(runs, settings), "\n<h2>Style</h2>",
                      SmallCharts(runs, &RunHistory::strength, kStyleFigures),
                      "<h2>Losses</h2>",
                      SmallCharts(runs, &RunHistory::losses, kLossFigures),
                      "<h2>Patterns won</h2>",
                      "<p>Per hundred hands, in each run's last match.</p>",
                      TableOfPatternsWon(runs), "</html>\n");
}

}  // namespace zimo
