#include "eval/jackknife.h"

#include <cmath>
#include <limits>

#include "eval/running_mean.h"

namespace zimo {
namespace {

SampleGroup Plus(const SampleGroup& a, double times, const SampleGroup& b) {
  return {a.count + times * b.count, a.x + times * b.x, a.y + times * b.y,
          a.xx + times * b.xx, a.xy + times * b.xy};
}

Estimate Jackknife(std::span<const SampleGroup> groups,
                   double (*statistic)(const SampleGroup&)) {
  SampleGroup all;
  for (const SampleGroup& group : groups) all = Plus(all, 1, group);
  RunningMean without_one;
  for (const SampleGroup& group : groups) {
    if (group.count > 0) without_one.Add(statistic(Plus(all, -1, group)));
  }
  // Each of those has only one part in so many of a group's own effect.
  const auto others = static_cast<double>(without_one.count() - 1);
  const double ci95 = others * without_one.Ci95();
  const bool is_bounded = others > 0 && !std::isnan(ci95);
  return {statistic(all),
          is_bounded ? ci95 : std::numeric_limits<double>::infinity()};
}

}  // namespace

void SampleGroup::Add(double sample_x, double sample_y) {
  *this =
      Plus(*this, 1,
           {1, sample_x, sample_y, sample_x * sample_x, sample_x * sample_y});
}

Estimate SlopeOf(std::span<const SampleGroup> groups) {
  return Jackknife(groups, [](const SampleGroup& sum) {
    return (sum.count * sum.xy - sum.x * sum.y) /
           (sum.count * sum.xx - sum.x * sum.x);
  });
}

Estimate MeanExcessOf(std::span<const SampleGroup> groups) {
  return Jackknife(groups, [](const SampleGroup& sum) {
    return (sum.x - sum.y) / sum.count;
  });
}

}  // namespace zimo
