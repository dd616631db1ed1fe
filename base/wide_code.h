// Compiles a piece of code twice: for the baseline, and for x86-64 processors
// with AVX2 and BMI2, whose three-operand instructions save many moves.
//
//   const int sum = RunWidest([&] { return SumOf(rows); });
//
// All that the code calls is inlined into the second copy, unless it is in
// another source file or marked noinline. Results are the same in both.

#ifndef ZIMO_BASE_WIDE_CODE_H_
#define ZIMO_BASE_WIDE_CODE_H_

namespace zimo {

// Sanitized builds keep to the baseline, so that tests run both copies.
#if defined(__x86_64__) && !defined(__SANITIZE_ADDRESS__) && \
    !defined(__SANITIZE_THREAD__)

namespace wide_code_internal {

template <typename Code>
[[gnu::target("avx2,bmi,bmi2"), gnu::flatten]] auto RunWide(Code code) {
  return code();
}

template <typename Code>
[[gnu::noinline]] auto RunBaseline(Code code) {
  return code();
}

}  // namespace wide_code_internal

template <typename Code>
auto RunWidest(Code code) {
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2")) {
    return wide_code_internal::RunWide(code);
  }
  return wide_code_internal::RunBaseline(code);
}

#else

template <typename Code>
auto RunWidest(Code code) {
  return code();
}

#endif

}  // namespace zimo

#endif  // ZIMO_BASE_WIDE_CODE_H_
