// How a payment comes to its amount, step by step:
//
//   value 20, dealer x2 = 40, streak +4 = 44, base_points x5 = 220

#ifndef ZIMO_ENV_RULES_WORKING_H_
#define ZIMO_ENV_RULES_WORKING_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace zimo {

using Points = std::int64_t;

struct WorkingStep {
  std::string name;
  // What `number` is: "times", "plus", "most", "count" or "seat". A step with
  // none states a figure.
  std::string_view operation;
  Points number = 0;
  Points result = 0;
  std::string label = {};  // Of the room's row, if the step is one.
};

// It allocates, so play makes one only for a table that logs its payments.
using Working = std::vector<WorkingStep>;

// What a step is called.
struct StepName {
  std::string_view name;
  std::string_view label = {};
};

// An amount that notes each change to it, if it is given somewhere to. The
// number type is free, since look-ahead passes expected values.
template <typename Number>
class Amount {
 public:
  Amount(Number start, Working* working) : total_(start), working_(working) {}

  Number total() const { return total_; }

  void Times(StepName step, int factor) {
    if (factor != 1) {
      Become(step, "times", factor, total_ * static_cast<Number>(factor));
    }
  }
  void Plus(StepName step, int extra) {
    if (extra != 0) {
      Become(step, "plus", extra, total_ + static_cast<Number>(extra));
    }
  }
  void AtMost(StepName step, Points most) {
    if (total_ > static_cast<Number>(most)) {
      Become(step, "most", most, static_cast<Number>(most));
    }
  }
  void State(StepName step, Number total) { Become(step, "", 0, total); }
  void Become(StepName step, std::string_view operation, Points number,
              Number total) {
    total_ = total;
    if (working_ != nullptr) [[unlikely]] {
      working_->push_back({std::string(step.name), operation, number,
                           static_cast<Points>(total),
                           std::string(step.label)});
    }
  }

 private:
  Number total_;
  Working* working_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_RULES_WORKING_H_
