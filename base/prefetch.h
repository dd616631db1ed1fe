#ifndef ZIMO_BASE_PREFETCH_H_
#define ZIMO_BASE_PREFETCH_H_

#include <cstddef>

namespace zimo {

// Starts loading those bytes into the cache, and does not wait for them.
inline void PrefetchBytes(const void* start, std::size_t bytes) {
  constexpr std::size_t kCacheLine = 64;
#pragma GCC unroll 32
  for (std::size_t at = 0; at < bytes; at += kCacheLine) {
    __builtin_prefetch(static_cast<const char*>(start) + at);
  }
}

}  // namespace zimo

#endif  // ZIMO_BASE_PREFETCH_H_
