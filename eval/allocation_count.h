// Counts heap allocations on all threads. Linking this library replaces the
// program's operator new.

#ifndef ZIMO_EVAL_ALLOCATION_COUNT_H_
#define ZIMO_EVAL_ALLOCATION_COUNT_H_

#include <cstdint>

namespace zimo {

// Since the first call.
std::int64_t AllocationCount();

}  // namespace zimo

#endif  // ZIMO_EVAL_ALLOCATION_COUNT_H_
