#include "eval/running_mean.h"

#include <cmath>

namespace zimo {

// The series is within 1% from three degrees of freedom.
double TQuantile(std::int64_t degrees_of_freedom) {
  if (degrees_of_freedom <= 2) return degrees_of_freedom == 1 ? 12.706 : 4.303;
  const double inverse = 1 / static_cast<double>(degrees_of_freedom);
  return 1.95996 + inverse * (2.37227 + inverse * (2.8225 + inverse * 2.5558));
}

// Welford's update, which loses nothing when the samples are all alike.
void RunningMean::Add(double sample) {
  const double before = sample - mean_;
  mean_ += before / static_cast<double>(++count_);
  squared_deviations_ += before * (sample - mean_);
}

RunningMean& RunningMean::operator+=(const RunningMean& other) {
  if (other.count_ == 0) return *this;
  const double gap = other.mean_ - mean_;
  const double share = static_cast<double>(other.count_) /
                       static_cast<double>(count_ + other.count_);
  squared_deviations_ += other.squared_deviations_ +
                         gap * gap * share * static_cast<double>(count_);
  mean_ += gap * share;
  count_ += other.count_;
  return *this;
}

double RunningMean::StandardError() const {
  if (count_ < 2) return 0;
  const auto count = static_cast<double>(count_);
  return std::sqrt(squared_deviations_ / (count - 1) / count);
}

double RunningMean::Ci95() const {
  return count_ < 2 ? 0 : TQuantile(count_ - 1) * StandardError();
}

// Robbins's normal-mixture boundary, with the variance estimated.
double RunningMean::AnytimeInterval(double error_rate) const {
  if (count_ < 2) return 0;
  // Makes the boundary tightest near 10,000 samples.
  constexpr double kPriorSamples = 1250;
  const double growth = 1 + static_cast<double>(count_) / kPriorSamples;
  return StandardError() * std::sqrt(2 * growth / (growth - 1) *
                                     std::log(std::sqrt(growth) / error_rate));
}

}  // namespace zimo
