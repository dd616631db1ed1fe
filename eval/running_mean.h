// The mean of independent samples, with two kinds of interval.

#ifndef ZIMO_EVAL_RUNNING_MEAN_H_
#define ZIMO_EVAL_RUNNING_MEAN_H_

#include <cstdint>

namespace zimo {

// Student's t at 97.5%.
double TQuantile(std::int64_t degrees_of_freedom);

// Intervals are half-widths, and 0 with fewer than two samples.
class RunningMean {
 public:
  void Add(double sample);
  RunningMean& operator+=(const RunningMean& other);

  std::int64_t count() const { return count_; }
  double mean() const { return mean_; }
  double StandardError() const;

  // For a number of samples that was fixed beforehand.
  double Ci95() const;
  // For looking again and again: the chance that any look ever misses the true
  // mean is about `error_rate` at most. It is some 1.6 times as wide.
  double AnytimeInterval(double error_rate) const;

 private:
  std::int64_t count_ = 0;
  double mean_ = 0;
  double squared_deviations_ = 0;
};

}  // namespace zimo

#endif  // ZIMO_EVAL_RUNNING_MEAN_H_
