// How many hands or positions the tests that play at random try.

#ifndef ZIMO_TESTS_SUPPORT_EFFORT_H_
#define ZIMO_TESTS_SUPPORT_EFFORT_H_

#include <cmath>
#include <cstdlib>

namespace zimo {

// 1 as a rule. The full suite raises it for some tests. Sanitizers make every
// step many times dearer, so .bazelrc lowers it for them.
inline double Effort() {
  const char* effort = std::getenv("ZIMO_TEST_EFFORT");
  return effort == nullptr ? 1 : std::strtod(effort, nullptr);
}

inline int WithEffort(int usual_count) {
  return static_cast<int>(std::ceil(usual_count * Effort()));
}

}  // namespace zimo

#endif  // ZIMO_TESTS_SUPPORT_EFFORT_H_
