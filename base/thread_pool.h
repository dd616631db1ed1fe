// Persistent threads that run one function together, without allocating.
//
//   ThreadPool pool(4);
//   pool.Run([&](int worker) { StepTables(pool.Share(worker, tables)); });

#ifndef ZIMO_BASE_THREAD_POOL_H_
#define ZIMO_BASE_THREAD_POOL_H_

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

#include "base/status.h"

namespace zimo {

inline constexpr int kMaxThreads = 256;

inline Status CheckThreads(int threads) {
  if (threads >= 1 && threads <= kMaxThreads) return Ok();
  return BadInput("threads must be from 1 to ", kMaxThreads);
}

// The cores that this process may run on.
int AvailableCores();

class ThreadPool {
 public:
  struct Range {
    int begin;
    int end;
  };

  // The caller of Run() is worker 0, so one thread starts no other.
  explicit ThreadPool(int threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  int size() const { return size_; }

  // A worker's contiguous part of `count` items.
  Range Share(int worker, int count) const {
    const auto edge = [&](std::int64_t i) {
      return static_cast<int>(i * count / size_);
    };
    return {edge(worker), edge(worker + 1)};
  }

  // Calls job(worker) once for each worker, and returns when all have. The job
  // must not throw.
  template <typename Job>
  void Run(const Job& job) {
    Dispatch(&job, [](const void* erased, int worker) {
      (*static_cast<const Job*>(erased))(worker);
    });
  }

 private:
  using Call = void (*)(const void* job, int worker);

  // Lets threads wait for a change: briefly spinning, since the next batch is
  // usually microseconds away, then asleep.
  class Signal {
   public:
    template <typename Ready>
    void Await(Ready ready);
    void Notify();

   private:
    std::atomic<int> sleepers_ = 0;
    std::mutex mutex_;
    std::condition_variable changed_;
  };

  void Dispatch(const void* job, Call call);
  void Work(int thread);
  void RunWorkersOf(int thread);

  const int size_;
  // Threads beyond the cores would only take turns, so the pool starts no more
  // than that, and each runs several workers' jobs.
  const int threads_running_;
  std::vector<std::thread> threads_;

  alignas(64) std::atomic<std::uint64_t> round_ = 0;
  const void* job_ = nullptr;
  Call call_ = nullptr;  // Null tells the threads to end.
  Signal started_;

  alignas(64) std::atomic<int> busy_ = 0;
  Signal finished_;
};

}  // namespace zimo

#endif  // ZIMO_BASE_THREAD_POOL_H_
