#include "eval/allocation_count.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <new>

namespace zimo {
namespace {

std::atomic<std::int64_t> allocations = 0;
// Threads that all write one counter slow each other, as those of `serve`
// would.
std::atomic<bool> counting = false;

void* TryAllocate(std::size_t bytes, std::size_t alignment) noexcept {
  if (counting.load(std::memory_order_relaxed)) {
    allocations.fetch_add(1, std::memory_order_relaxed);
  }
  bytes = std::max<std::size_t>(bytes, 1);
  if (alignment <= alignof(std::max_align_t)) return std::malloc(bytes);
  void* memory = nullptr;
  return posix_memalign(&memory, alignment, bytes) == 0 ? memory : nullptr;
}

void* Allocate(std::size_t bytes, std::size_t alignment) {
  if (void* memory = TryAllocate(bytes, alignment)) return memory;
  throw std::bad_alloc();
}

}  // namespace

std::int64_t AllocationCount() {
  counting = true;
  return allocations;
}

}  // namespace zimo

// A sanitizer supplies any form that is left out, and would then see memory
// freed by the wrong one; the array forms it pairs up by itself.
void* operator new(std::size_t bytes) { return zimo::Allocate(bytes, 1); }
void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept {
  return zimo::TryAllocate(bytes, 1);
}
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  return zimo::Allocate(bytes, static_cast<std::size_t>(alignment));
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t) noexcept {
  std::free(memory);
}
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept {
  std::free(memory);
}
