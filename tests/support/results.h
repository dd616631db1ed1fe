// Assertions on Status and StatusOr that show the message when they fail.
//
//   EXPECT_TRUE(IsOk(env->Step(actions, buffers)));
//   EXPECT_TRUE(Refused(ParseTile("0m"), "cannot read a tile"));

#ifndef ZIMO_TESTS_SUPPORT_RESULTS_H_
#define ZIMO_TESTS_SUPPORT_RESULTS_H_

#include <string>
#include <string_view>

#include "base/status.h"
#include "gtest/gtest.h"

namespace zimo {

inline testing::AssertionResult IsOk(const Status& status) {
  if (status.ok()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << status.message();
}

// Bad input, with `words` in the message.
inline testing::AssertionResult Refused(const Status& status,
                                        std::string_view words) {
  if (status.code() == StatusCode::kBadInput &&
      status.message().find(words) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << "expected bad input that says \"" << words
         << "\", but got: " << (status.ok() ? "no error" : status.message());
}

template <typename T>
testing::AssertionResult IsOk(const StatusOr<T>& result) {
  return IsOk(result.status());
}

template <typename T>
testing::AssertionResult Refused(const StatusOr<T>& result,
                                 std::string_view words) {
  return Refused(result.status(), words);
}

}  // namespace zimo

#endif  // ZIMO_TESTS_SUPPORT_RESULTS_H_
