// A thread that steps halves of the tables, in the order that they were sent,
// while the caller does other work.

#ifndef ZIMO_ENV_VECTOR_HALF_QUEUE_H_
#define ZIMO_ENV_VECTOR_HALF_QUEUE_H_

#include <array>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>

namespace zimo {

inline constexpr int kHalves = 2;

// Not for use by two threads at once. Nothing allocates after construction.
class HalfQueue {
 public:
  explicit HalfQueue(std::function<void(int half)> step);
  HalfQueue(const HalfQueue&) = delete;
  HalfQueue& operator=(const HalfQueue&) = delete;
  ~HalfQueue();

  // A half is away from when it is sent until it is received.
  bool AnyIsAway() const { return received_ < sent_; }
  bool IsAway(int half) const;

  // The half must not be away.
  void Send(int half);
  // Waits for the half that has been away longest, of which there must be one.
  int Receive();

 private:
  void Work();

  const std::function<void(int half)> step_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::array<int, kHalves> halves_ = {};  // A ring, in the order of sending.
  std::uint64_t sent_ = 0;
  std::uint64_t stepped_ = 0;
  std::uint64_t received_ = 0;
  bool is_closing_ = false;
  std::thread thread_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_VECTOR_HALF_QUEUE_H_
