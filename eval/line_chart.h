// A line chart with optional error bands, as inline SVG.

#ifndef ZIMO_EVAL_LINE_CHART_H_
#define ZIMO_EVAL_LINE_CHART_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace zimo {

struct ChartPoint {
  double x = 0;
  double y = 0;
  double error = 0;  // The band's half-width.
};
using ChartLine = std::vector<ChartPoint>;

// Colours that stay distinct to colour-blind readers.
std::string_view LineColour(std::size_t line);

// Both axes include zero.
std::string LineChart(const std::vector<ChartLine>& lines,
                      std::string_view x_label, double width, double height);

}  // namespace zimo

#endif  // ZIMO_EVAL_LINE_CHART_H_
