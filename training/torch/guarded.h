// LibTorch throws, and neither the pool's jobs nor our callers may.

#ifndef ZIMO_TRAINING_TORCH_GUARDED_H_
#define ZIMO_TRAINING_TORCH_GUARDED_H_

#include <exception>

#include "ATen/Parallel.h"
#include "base/status.h"
#include "c10/core/DeviceGuard.h"
#include "c10/util/Exception.h"

namespace zimo {

// `body` returns a Status or a StatusOr.
template <typename Body>
auto Guarded(Body body) -> decltype(body()) {
  try {
    // Each thread must learn how many helpers LibTorch may start for it.
    at::internal::lazy_init_num_threads();
    return body();
  } catch (const c10::Error& error) {
    return Failure("LibTorch: ", error.what_without_backtrace());
  } catch (const std::exception& error) {
    return Failure("LibTorch: ", error.what());
  }
}

// The same, with the device as this thread's current one.
template <typename Body>
auto GuardedOn(c10::Device device, Body body) -> decltype(body()) {
  return Guarded([&] {
    const c10::DeviceGuard current(device);
    return body();
  });
}

}  // namespace zimo

#endif  // ZIMO_TRAINING_TORCH_GUARDED_H_
