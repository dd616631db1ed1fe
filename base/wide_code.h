// Compiles a piece of code for several x86-64 instruction sets, and runs the
// copy for the widest one that the processor has.
//
//   const int sum = RunWidest([&] { return SumOf(rows); });
//   RunWidestBytes([&]<int kLanes>() { WriteMask<kLanes>(row); });
//   RunWidestFloats([&]<int kLanes>() { AddRows<kLanes>(rows); });
//
// All that the code calls is inlined into each copy, unless it is in another
// source file or marked noinline.

#ifndef ZIMO_BASE_WIDE_CODE_H_
#define ZIMO_BASE_WIDE_CODE_H_

#include <cstdint>

namespace zimo {

// A processor that runs one runs those before it. kAvx2 includes BMI and FMA.
enum class InstructionSet : std::uint8_t { kBaseline, kAvx2, kAvx512 };

namespace wide_code_internal {

#if defined(__x86_64__)
inline InstructionSet WidestOnProcessor() {
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
      !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("fma")) {
    return InstructionSet::kBaseline;
  }
  return __builtin_cpu_supports("avx512f") ? InstructionSet::kAvx512
                                           : InstructionSet::kAvx2;
}

// It is zero, and so the baseline, for code that runs before it is set.
inline InstructionSet widest = WidestOnProcessor();

// Without FMA, which rounds differently.
template <typename Code>
[[gnu::target("avx2,bmi,bmi2"), gnu::flatten]] auto RunWithAvx2(Code code) {
  return code();
}

template <typename Code>
[[gnu::noinline]] auto RunWithBaseline(Code code) {
  return code();
}

template <typename Code>
[[gnu::target("avx2,bmi,bmi2,fma"), gnu::flatten]] void RunWithEightFloats(
    Code code) {
  code.template operator()<8>();
}

template <typename Code>
[[gnu::target("avx512f,bmi,bmi2,fma"), gnu::flatten]] void RunWithSixteenFloats(
    Code code) {
  code.template operator()<16>();
}
#else
inline InstructionSet widest = InstructionSet::kBaseline;
#endif

}  // namespace wide_code_internal

inline bool CanUse(InstructionSet set) {
  return set <= wide_code_internal::widest;
}

// For code on bits and bytes, which gains from AVX2's three-operand
// instructions and not from longer vectors. Results are the same in each copy.
template <typename Code>
auto RunWidest(Code code) {
  // A second copy of the engine would take sanitized builds twice as long.
#if defined(__x86_64__) && !defined(__SANITIZE_ADDRESS__) && \
    !defined(__SANITIZE_THREAD__)
  if (CanUse(InstructionSet::kAvx2)) {
    return wide_code_internal::RunWithAvx2(code);
  }
  return wide_code_internal::RunWithBaseline(code);
#else
  return code();
#endif
}

// The same for code that is told how many bytes fill a vector. Its copies touch
// memory differently, so sanitized builds keep both.
template <typename Code>
void RunWidestBytes(Code code) {
#if defined(__x86_64__)
  if (CanUse(InstructionSet::kAvx2)) {
    return wide_code_internal::RunWithAvx2(
        [code] { code.template operator()<32>(); });
  }
#endif
  code.template operator()<16>();
}

// For code on floats, which is told how many fill a vector. The copies' results
// may differ in their last bits.
template <typename Code>
void RunWidestFloats(Code code) {
#if defined(__x86_64__)
  if (CanUse(InstructionSet::kAvx512)) {
    return wide_code_internal::RunWithSixteenFloats(code);
  }
  if (CanUse(InstructionSet::kAvx2)) {
    return wide_code_internal::RunWithEightFloats(code);
  }
#endif
  code.template operator()<4>();
}

// For tests: calls check(set) for each instruction set that the processor has,
// with nothing wider in use. No other thread may be running wide code.
template <typename Check>
void OnEachInstructionSet(Check check) {
  const auto widest = static_cast<int>(wide_code_internal::widest);
  for (int number = 0; number <= widest; ++number) {
    check(wide_code_internal::widest = static_cast<InstructionSet>(number));
  }
}

}  // namespace zimo

#endif  // ZIMO_BASE_WIDE_CODE_H_
