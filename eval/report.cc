#include "eval/report.h"

#include <array>
#include <cstddef>
#include <set>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "eval/line_chart.h"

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

struct StyleFigure {
  const char* name;
  std::string_view title;
  double scale;
};
constexpr auto kStyleFigures = std::to_array<StyleFigure>({
    {"win_rate", "Hands won, %", 100},
    {"mean_win_value", "Mean winning value", 1},
    {"self_draw_rate", "Hands self-drawn, %", 100},
    {"deal_in_rate", "Hands dealt in, %", 100},
    {"call_rate", "Hands with a call, %", 100},
    {"drawn_rate", "Hands drawn, %", 100},
});

std::string Escaped(std::string_view text) {
  return absl::StrReplaceAll(text,
                             {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}});
}

std::string RunLabel(std::span<const RunHistory> runs, std::size_t index) {
  return absl::StrFormat(R"(<span style="color:%s">●</span> %s)",
                         LineColour(index), Escaped(runs[index].name));
}

std::vector<ChartLine> LinesOf(std::span<const RunHistory> runs,
                               const std::string& figure, double scale,
                               const std::string& error = "") {
  std::vector<ChartLine> lines;
  for (const RunHistory& run : runs) {
    ChartLine& line = lines.emplace_back();
    for (const RunHistory::Look& look : run.looks) {
      line.push_back(
          {look.seconds / 60, scale * look.Figure(figure), look.Figure(error)});
    }
  }
  return lines;
}

std::string SummaryTable(std::span<const RunHistory> runs) {
  std::string html =
      "<table><tr><th>run<th>minutes<th>decisions<th>points a hand<th>walls";
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const RunHistory::Look& last = runs[i].looks.back();
    absl::StrAppendFormat(&html,
                          "<tr><td>%s<td>%.1f<td>%.1fM<td>%+.2f ± %.2f<td>%.0f",
                          RunLabel(runs, i), last.seconds / 60,
                          last.steps / 1e6, last.Figure("points_per_hand"),
                          last.Figure("ci95"), last.Figure("deals"));
  }
  return html + "</table>\n";
}

std::string PatternTable(std::span<const RunHistory> runs) {
  std::string html = "<table><tr><th>pattern";
  std::set<std::string> patterns;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    html += "<th>" + RunLabel(runs, i);
    for (const auto& [name, rate] : runs[i].looks.back().pattern_rates) {
      patterns.insert(name);
    }
  }
  for (const std::string& pattern : patterns) {
    html += "<tr><td>" + Escaped(pattern);
    for (const RunHistory& run : runs) {
      const auto& rates = run.looks.back().pattern_rates;
      absl::StrAppendFormat(
          &html, "<td>%.2f",
          rates.contains(pattern) ? 100 * rates.at(pattern) : 0);
    }
  }
  return html + "</table>\n";
}

}  // namespace

std::string ReportPage(std::span<const RunHistory> runs) {
  std::string html = absl::StrCat(
      kHead, SummaryTable(runs),
      "<h2>Strength</h2><p>Points a hand against greedy on duplicate walls, "
      "with the 95% interval. Runs compare only under the same rules.</p>\n",
      LineChart(LinesOf(runs, "points_per_hand", 1, "ci95"),
                "minutes of training", 960, 380),
      "\n<h2>Style</h2><div class=\"charts\">");
  for (const StyleFigure& figure : kStyleFigures) {
    absl::StrAppend(&html, "\n<div><h3>", figure.title, "</h3>",
                    LineChart(LinesOf(runs, figure.name, figure.scale),
                              "minutes", 300, 190),
                    "</div>");
  }
  return absl::StrCat(html, "</div>\n<h2>Patterns won</h2>",
                      "<p>Per hundred hands, in each run's last match.</p>",
                      PatternTable(runs), "</html>\n");
}

}  // namespace zimo
