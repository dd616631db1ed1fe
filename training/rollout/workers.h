// The threads of a run, and the actors that play their tables.

#ifndef ZIMO_TRAINING_ROLLOUT_WORKERS_H_
#define ZIMO_TRAINING_ROLLOUT_WORKERS_H_

#include <memory>
#include <new>
#include <utility>
#include <vector>

#include "base/status.h"
#include "base/thread_pool.h"
#include "training/rollout/actor.h"

namespace zimo {

class Workers {
 public:
  explicit Workers(int threads) : pool_(threads), statuses_(threads) {}

  int size() const { return pool_.size(); }
  ThreadPool::Range Share(int worker, int count) const {
    return pool_.Share(worker, count);
  }

  // In table order. The learner says how many each thread has.
  void AddActor(std::unique_ptr<Actor> actor) {
    actors_.push_back(std::move(actor));
  }
  void ClearActors() { actors_.clear(); }
  int actors() const { return static_cast<int>(actors_.size()); }
  Actor& actor(int index) { return *actors_[index]; }

  // Calls job(worker) on every worker at once, and returns the first error.
  template <typename Job>
  Status Run(const Job& job) {
    const Clock::time_point start = Clock::now();
    pool_.Run([&](int worker) {
      try {
        statuses_[worker] = job(worker);
      } catch (const std::bad_alloc&) {
        statuses_[worker] = Failure("out of memory; try fewer tables");
      }
    });
    parallel_time_ += Clock::now() - start;
    for (const Status& status : statuses_) ZIMO_RETURN_IF_ERROR(status);
    return Ok();
  }

  // The time since the last call that more threads would have shortened: that
  // spent in Run, less what was counted as serial.
  Seconds TakeParallelTime() { return std::exchange(parallel_time_, {}); }
  void CountAsSerial(Seconds time) { parallel_time_ -= time; }

 private:
  ThreadPool pool_;
  std::vector<Status> statuses_;
  std::vector<std::unique_ptr<Actor>> actors_;
  Seconds parallel_time_ = {};
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_ROLLOUT_WORKERS_H_
