#include "training/device/device_queue.h"

#include "boost/asio/post.hpp"
#include "boost/asio/thread_pool.hpp"

namespace zimo {

struct DeviceQueue::Thread {
  boost::asio::thread_pool pool{1};
};

DeviceQueue::DeviceQueue(std::unique_ptr<Device> device)
    : device_(std::move(device)), thread_(std::make_unique<Thread>()) {}

DeviceQueue::~DeviceQueue() = default;

void DeviceQueue::Enqueue(absl::AnyInvocable<void()> task) {
  boost::asio::post(thread_->pool, std::move(task));
}

}  // namespace zimo
