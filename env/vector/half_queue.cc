#include "env/vector/half_queue.h"

#include <utility>

namespace zimo {

HalfQueue::HalfQueue(std::function<void(int half)> step)
    : step_(std::move(step)), thread_(&HalfQueue::Work, this) {}

HalfQueue::~HalfQueue() {
  {
    const std::scoped_lock lock(mutex_);
    is_closing_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

bool HalfQueue::IsAway(int half) const {
  for (std::uint64_t at = received_; at < sent_; ++at) {
    if (halves_[at % kHalves] == half) return true;
  }
  return false;
}

void HalfQueue::Send(int half) {
  {
    const std::scoped_lock lock(mutex_);
    halves_[sent_++ % kHalves] = half;
  }
  changed_.notify_all();
}

int HalfQueue::Receive() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return stepped_ > received_; });
  return halves_[received_++ % kHalves];
}

void HalfQueue::Work() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return is_closing_ || stepped_ < sent_; });
    if (stepped_ == sent_) return;
    const int half = halves_[stepped_ % kHalves];
    lock.unlock();
    step_(half);
    lock.lock();
    ++stepped_;
    changed_.notify_all();
  }
}

}  // namespace zimo
