// The project's one source of randomness: SplitMix64, with draws and a shuffle
// that are unbiased and the same on every platform.
//
//   Random random(StreamSeed(seed, table, hand_number));
//   const int die = 1 + random.Below(6);

#ifndef ZIMO_BASE_RANDOM_H_
#define ZIMO_BASE_RANDOM_H_

#include <cstdint>
#include <span>
#include <utility>

namespace zimo {

inline constexpr std::uint64_t kGoldenGamma = 0x9E3779B97F4A7C15;

// A bijection in which every input bit moves every output bit.
constexpr std::uint64_t Mix(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
  return x ^ (x >> 31);
}

// Names a stream by a path of numbers. Hashing, unlike adding, keeps the
// streams of neighbouring seeds apart.
template <typename... Parts>
constexpr std::uint64_t StreamSeed(Parts... parts) {
  std::uint64_t hash = 0;
  ((hash = Mix(hash + kGoldenGamma) ^ static_cast<std::uint64_t>(parts)), ...);
  return Mix(hash);
}

class Random {
 public:
  constexpr explicit Random(std::uint64_t seed = 0) : state_(seed) {}

  // Seeds a generator that continues this one.
  std::uint64_t state() const { return state_; }

  std::uint64_t Next() { return Mix(state_ += kGoldenGamma); }

  // From 0 to bound - 1, by multiplying and rejecting the few uneven cases.
  int Below(int bound) {
    const auto range = static_cast<std::uint32_t>(bound);
    std::uint64_t product = (Next() >> 32) * range;
    if (static_cast<std::uint32_t>(product) < range) [[unlikely]] {
      const std::uint32_t uneven = -range % range;
      while (static_cast<std::uint32_t>(product) < uneven) {
        product = (Next() >> 32) * range;
      }
    }
    return static_cast<int>(product >> 32);
  }

  // In [0, 1).
  float Uniform() { return static_cast<float>(Next() >> 40) * 0x1p-24F; }

  template <typename T>
  void Shuffle(std::span<T> items) {
    // Byte stores may alias the state; a local copy stays in a register.
    Random local = *this;
#pragma GCC unroll 4
    for (int size = static_cast<int>(items.size()); size > 1; --size) {
      std::swap(items[size - 1], items[local.Below(size)]);
    }
    *this = local;
  }

 private:
  std::uint64_t state_;
};

}  // namespace zimo

#endif  // ZIMO_BASE_RANDOM_H_
