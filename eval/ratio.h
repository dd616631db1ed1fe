// A ratio of two totals, such as points to hands, with its interval. Each
// sample is one deal's: deals are independent, where single hands are not.

#ifndef ZIMO_EVAL_RATIO_H_
#define ZIMO_EVAL_RATIO_H_

#include <cstdint>

#include "absl/numeric/int128.h"

namespace zimo {

// Every sum is a whole number, so the order of the samples does not matter.
class Ratio {
 public:
  void Add(std::int64_t part, std::int64_t whole);
  Ratio& operator+=(const Ratio& other);

  std::int64_t samples() const { return samples_; }
  std::int64_t whole() const { return wholes_; }
  // The sum of the parts over the sum of the wholes, or 0 if that is 0.
  double value() const;
  // The 95% interval's half-width; 0 with fewer than two samples.
  double Ci95() const;

 private:
  std::int64_t samples_ = 0;
  std::int64_t parts_ = 0;
  std::int64_t wholes_ = 0;
  absl::int128 squared_parts_ = 0;
  absl::int128 squared_wholes_ = 0;
  absl::int128 products_ = 0;
};

}  // namespace zimo

#endif  // ZIMO_EVAL_RATIO_H_
