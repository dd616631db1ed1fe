// Branch-free operations on sets of bits.

#ifndef ZIMO_BASE_BITS_H_
#define ZIMO_BASE_BITS_H_

#include <array>
#include <bit>
#include <cstdint>

namespace zimo {

// The places of a word's set bits, lowest first: for (int i : SetBits(word)).
class SetBits {
 public:
  constexpr explicit SetBits(std::uint64_t word) : word_(word) {}

  constexpr SetBits begin() const { return *this; }
  static constexpr SetBits end() { return SetBits(0); }
  constexpr int operator*() const { return std::countr_zero(word_); }
  constexpr void operator++() { word_ &= word_ - 1; }
  constexpr bool operator==(const SetBits&) const = default;

 private:
  std::uint64_t word_;
};

namespace bits_internal {

inline constexpr auto kSpread = [] {
  std::array<std::uint64_t, 256> table = {};
  for (int byte = 0; byte < 256; ++byte) {
    for (const int bit : SetBits(byte)) table[byte] |= 1ULL << (8 * bit);
  }
  return table;
}();

inline constexpr auto kNthInByte = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table = {};
  for (int byte = 0; byte < 256; ++byte) {
    int nth = 0;
    for (const int bit : SetBits(byte)) table[byte][nth++] = bit;
  }
  return table;
}();

#if defined(__x86_64__)
// AMD's Zen 1 and 2 have the instruction, but take a hundred cycles over it.
inline const bool kCanDeposit = [] {
  __builtin_cpu_init();
  return __builtin_cpu_supports("bmi2") && !__builtin_cpu_is("amdfam17h");
}();
#endif

// Running totals of each byte's bits, all in one word, find the bit's byte.
inline int NthSetBitByCounting(std::uint64_t word, int nth) {
  constexpr std::uint64_t kOnes = 0x0101010101010101;
  constexpr std::uint64_t kTops = kOnes << 7;
  std::uint64_t sums = word - ((word >> 1) & (0x55 * kOnes));
  sums = (sums & (0x33 * kOnes)) + ((sums >> 2) & (0x33 * kOnes));
  sums = ((sums + (sums >> 4)) & (0x0F * kOnes)) * kOnes;
  const int shift = 8 * std::popcount((((nth * kOnes) | kTops) - sums) & kTops);
  const auto below = static_cast<int>(((sums << 8) >> shift) & 0xFF);
  return shift + kNthInByte[(word >> shift) & 0xFF][nth - below];
}

}  // namespace bits_internal

// The low eight bits, each as a byte of 0 or 1.
inline std::uint64_t SpreadToBytes(std::uint64_t bits) {
  return bits_internal::kSpread[bits & 0xFF];
}

// The place of the set bit that has `nth` set bits below it.
inline int NthSetBit(std::uint64_t word, int nth) {
#if defined(__x86_64__)
  if (bits_internal::kCanDeposit) [[likely]] {
    // The intrinsic would need every caller to be compiled for BMI2. It is
    // volatile so that it is not moved above the test.
    std::uint64_t bit;
    asm volatile("pdep %2, %1, %0"
                 : "=r"(bit)
                 : "r"(std::uint64_t{1} << nth), "r"(word));
    return __builtin_ctzll(bit);
  }
#endif
  return bits_internal::NthSetBitByCounting(word, nth);
}

}  // namespace zimo

#endif  // ZIMO_BASE_BITS_H_
