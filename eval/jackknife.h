// Estimates from samples that come in groups, such as the decisions of a hand,
// which share its luck. The groups are independent, and their samples are not.
//
// An interval comes from how far the estimate moves when each group is left out
// in turn. Unlike a sum of squared errors, that stays wide when a few groups
// carry the estimate, since they cannot pull it towards themselves.

#ifndef ZIMO_EVAL_JACKKNIFE_H_
#define ZIMO_EVAL_JACKKNIFE_H_

#include <span>

namespace zimo {

struct Estimate {
  double value = 0;  // NaN if there are too few samples.
  // The 95% interval's half-width. It is infinite if there are too few groups.
  double ci95 = 0;
};

// The sums over one group's samples.
struct SampleGroup {
  void Add(double sample_x, double sample_y);

  double count = 0;
  double x = 0;
  double y = 0;
  double xx = 0;
  double xy = 0;
};

// Of y on x, by least squares.
Estimate SlopeOf(std::span<const SampleGroup> groups);
// The mean of x - y.
Estimate MeanExcessOf(std::span<const SampleGroup> groups);

}  // namespace zimo

#endif  // ZIMO_EVAL_JACKKNIFE_H_
