// What libFuzzer drives: each parser, and then play with whatever it accepted.

#ifndef ZIMO_TESTS_FUZZ_TARGETS_H_
#define ZIMO_TESTS_FUZZ_TARGETS_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/status.h"

namespace zimo {

struct FuzzTarget {
  std::string_view name;
  // Returns the parser's refusal, if any. Throws if what was accepted then
  // breaks a promise.
  Status (*run)(std::string_view input);
  // Good inputs to start from.
  std::vector<std::string> (*seeds)();
};

std::span<const FuzzTarget> FuzzTargets();

}  // namespace zimo

#endif  // ZIMO_TESTS_FUZZ_TARGETS_H_
