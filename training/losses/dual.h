// Forward-mode differentiation: a number that carries its derivative by one
// input through the arithmetic. For the small terms of terms.h it costs a few
// instructions, where each of LibTorch's operations costs microseconds. Its
// methods have the names of LibTorch's, so that one formula serves both.

#ifndef ZIMO_TRAINING_LOSSES_DUAL_H_
#define ZIMO_TRAINING_LOSSES_DUAL_H_

#include <algorithm>
#include <cmath>

namespace zimo {

struct Dual {
  Dual operator-() const { return {-value, -derivative}; }
  Dual operator+(Dual other) const {
    return {value + other.value, derivative + other.derivative};
  }
  Dual operator-(Dual other) const { return *this + -other; }
  Dual operator*(Dual other) const {
    return {value * other.value,
            derivative * other.value + value * other.derivative};
  }

  Dual operator-(float constant) const {
    return {value - constant, derivative};
  }
  Dual operator*(float constant) const {
    return {value * constant, derivative * constant};
  }
  Dual operator/(float constant) const { return *this * (1 / constant); }

  Dual minimum(Dual other) const {
    return value <= other.value ? *this : other;
  }
  Dual clamp(float low, float high) const {
    if (value < low) return {low, 0};
    return value > high ? Dual{high, 0} : *this;
  }
  // 1 if they are not equal, and otherwise 0.
  Dual ne(Dual other) const { return {value != other.value ? 1.0F : 0.0F, 0}; }

  float value;
  float derivative;
};

// NOLINTNEXTLINE(readability-identifier-naming): it is LibTorch's name.
inline Dual softplus(Dual x) {
  return {std::max(x.value, 0.0F) + std::log1p(std::exp(-std::abs(x.value))),
          x.derivative / (1 + std::exp(-x.value))};
}

}  // namespace zimo

#endif  // ZIMO_TRAINING_LOSSES_DUAL_H_
