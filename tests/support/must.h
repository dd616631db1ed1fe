// Unwraps what a test needs in order to start. GoogleTest reports the
// exception as that test's failure, and goes on to the next.

#ifndef ZIMO_TESTS_SUPPORT_MUST_H_
#define ZIMO_TESTS_SUPPORT_MUST_H_

#include <stdexcept>
#include <utility>

#include "base/status.h"

namespace zimo {

inline void Must(const Status& status) {
  if (!status.ok()) throw std::runtime_error(status.message());
}

template <typename T>
T Must(StatusOr<T> result) {
  Must(result.status());
  return *std::move(result);
}

}  // namespace zimo

#endif  // ZIMO_TESTS_SUPPORT_MUST_H_
