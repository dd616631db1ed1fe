// A thread that does all the work on a device, in the order asked. Launching
// kernels keeps a core busy, and the workers have better to do than wait for
// it.

#ifndef ZIMO_TRAINING_DEVICE_DEVICE_QUEUE_H_
#define ZIMO_TRAINING_DEVICE_DEVICE_QUEUE_H_

#include <future>
#include <memory>
#include <utility>

#include "absl/functional/any_invocable.h"
#include "training/torch/interface.h"

namespace zimo {

class DeviceQueue {
 public:
  explicit DeviceQueue(std::unique_ptr<Device> device);
  ~DeviceQueue();

  const Device& device() const { return *device_; }

  // Any thread may call it.
  template <typename Job>
  auto Post(Job job) {
    std::packaged_task<decltype(job())()> task(std::move(job));
    auto result = task.get_future();
    Enqueue(std::move(task));
    return result;
  }
  void WaitUntilIdle() {
    Post([] {}).wait();
  }

 private:
  struct Thread;

  void Enqueue(absl::AnyInvocable<void()> task);

  const std::unique_ptr<Device> device_;
  const std::unique_ptr<Thread> thread_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_DEVICE_DEVICE_QUEUE_H_
