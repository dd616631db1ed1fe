// A ReLU on a vector of floats of any width.

#ifndef ZIMO_AGENTS_NETWORK_ZERO_NEGATIVES_H_
#define ZIMO_AGENTS_NETWORK_ZERO_NEGATIVES_H_

#include <cstdint>
#include <cstring>

namespace zimo {

// Works on the numbers' bits, since GCC compares vectors that are wider than
// its default target's one lane at a time. A NaN stays, whatever its sign.
template <typename Floats>
[[gnu::always_inline]] inline void ZeroNegatives(Floats& numbers) {
  using Bits [[gnu::vector_size(sizeof(Floats))]] = std::uint32_t;
  constexpr std::uint32_t kFraction = (1U << 23) - 1;
  Bits bits;
  std::memcpy(&bits, &numbers, sizeof(bits));
  // Adding the fraction's bits carries a negative NaN's sign away.
  const Bits is_negative = (bits & (bits + kFraction)) >> 31;
  bits &= is_negative - 1;
  std::memcpy(&numbers, &bits, sizeof(bits));
}

}  // namespace zimo

#endif  // ZIMO_AGENTS_NETWORK_ZERO_NEGATIVES_H_
