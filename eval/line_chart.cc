#include "eval/line_chart.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/str_format.h"

namespace zimo {
namespace {

constexpr double kLeft = 44;
constexpr double kMargin = 14;
constexpr double kBottom = 40;

// Maps values to pixels, with ticks at round numbers.
class Axis {
 public:
  Axis(double low, double high, double from, double to) : from_(from), to_(to) {
    constexpr double kFarthest = 1e15;
    low = std::max(low, -kFarthest);
    high = std::min(high, kFarthest);
    if (high - low < 1e-9) high = low + 1;
    const double rough = (high - low) / (std::abs(to - from) > 250 ? 7 : 4);
    const double decade = std::pow(10, std::floor(std::log10(rough)));
    for (const double multiple : {10, 5, 2, 1}) {
      if (multiple * decade >= rough) step_ = multiple * decade;
    }
    first_ = static_cast<int>(std::floor(low / step_));
    last_ = static_cast<int>(std::ceil(high / step_));
  }

  double operator()(double value) const {
    return from_ + (to_ - from_) * (value / step_ - first_) / (last_ - first_);
  }

  std::vector<double> Ticks() const {
    std::vector<double> ticks;
    for (int tick = first_; tick <= last_; ++tick) {
      ticks.push_back(tick * step_);
    }
    return ticks;
  }

 private:
  double from_;
  double to_;
  double step_ = 1;
  int first_ = 0;
  int last_ = 0;
};

std::string DrawLine(const ChartLine& line, std::string_view colour,
                     const Axis& x, const Axis& y) {
  std::string middle;
  std::string upper;
  std::string lower;
  const auto at = [&](const ChartPoint& point, double errors) {
    return absl::StrFormat("%.1f,%.1f ", x(point.x),
                           y(point.y + errors * point.error));
  };
  for (const ChartPoint& point : line) {
    middle += at(point, 0);
    upper += at(point, 1);
  }
  for (auto point = line.rbegin(); point != line.rend(); ++point) {
    lower += at(*point, -1);
  }
  return absl::StrFormat(
      R"(<polygon points="%2$s%3$s" fill="%1$s" opacity=".16"/>)"
      R"(<polyline points="%4$s" fill="none" stroke="%1$s" stroke-width="2"/>)"
      R"(<circle cx="%5$.1f" cy="%6$.1f" r="3.5" fill="%1$s"/>)",
      colour, upper, lower, middle, x(line.back().x), y(line.back().y));
}

}  // namespace

std::string_view LineColour(std::size_t line) {
  constexpr auto kColours = std::to_array<std::string_view>(
      {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9",
       "#555555"});
  return kColours[line % kColours.size()];
}

std::string LineChart(const std::vector<ChartLine>& lines,
                      std::string_view x_label, double width, double height) {
  double right = 0;
  double low = 0;
  double high = 0;
  for (const ChartLine& line : lines) {
    for (const ChartPoint& point : line) {
      right = std::max(right, point.x);
      low = std::min(low, point.y - point.error);
      high = std::max(high, point.y + point.error);
    }
  }
  const Axis x(0, right, kLeft, width - kMargin);
  const Axis y(low, high, height - kBottom, kMargin);

  std::string svg =
      absl::StrFormat(R"(<svg viewBox="0 0 %g %g" role="img">)", width, height);
  for (const double tick : y.Ticks()) {
    absl::StrAppendFormat(
        &svg,
        R"(<path d="M%g %.1fH%g" stroke="%s"/>)"
        R"(<text x="%g" y="%.1f" text-anchor="end">%g</text>)",
        kLeft, y(tick), width - kMargin, tick == 0 ? "#888" : "#e4e4e4",
        kLeft - 6, y(tick) + 4, tick);
  }
  for (const double tick : x.Ticks()) {
    absl::StrAppendFormat(
        &svg, R"(<text x="%.1f" y="%g" text-anchor="middle">%g</text>)",
        x(tick), height - kBottom + 16, tick);
  }
  absl::StrAppendFormat(&svg,
                        R"(<text x="%g" y="%g" text-anchor="middle">%s</text>)",
                        (kLeft + width) / 2, height - 6, x_label);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!lines[i].empty()) svg += DrawLine(lines[i], LineColour(i), x, y);
  }
  return svg + "</svg>";
}

}  // namespace zimo
