// What the parts of the `zimo._core` module share. Only here do errors become
// exceptions, because that is how nanobind hands them to Python.

#ifndef ZIMO_PYTHON_NATIVE_BINDING_H_
#define ZIMO_PYTHON_NATIVE_BINDING_H_

#include <unistd.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "agents/agent.h"
#include "base/status.h"
#include "env/action_check.h"
#include "env/vector/batch_check.h"
#include "nanobind/nanobind.h"
#include "nanobind/ndarray.h"
#include "nanobind/stl/map.h"
#include "nanobind/stl/optional.h"
#include "nanobind/stl/string.h"
#include "nanobind/stl/tuple.h"
#include "nanobind/stl/vector.h"

namespace zimo::python {

namespace nb = nanobind;

void BindEnvironments(nb::module_& module);
void BindAgents(nb::module_& module);
void BindExamples(nb::module_& module);
void BindNetworks(nb::module_& module);
void BindSuits(nb::module_& module);

// Raises ValueError for bad input, and RuntimeError for any other failure.
inline void Check(const Status& status) {
  if (status.ok()) return;
  if (status.code() == StatusCode::kBadInput) {
    throw std::invalid_argument(status.message());
  }
  throw std::runtime_error(status.message());
}

template <typename T>
T Take(StatusOr<T> result) {
  Check(result.status());
  return *std::move(result);
}

template <typename T>
using Array = nb::ndarray<T, nb::c_contig, nb::device::cpu>;

template <typename T>
std::span<T> SpanOf(const Array<T>& array) {
  return {array.data(), array.size()};
}

// A NumPy array that owns `values`.
template <typename T>
nb::object ToNumpy(std::vector<T> values,
                   const std::vector<std::size_t>& shape) {
  auto* owned = new std::vector<T>(std::move(values));
  const nb::capsule owner(owned, [](void* held) noexcept {
    delete static_cast<std::vector<T>*>(held);
  });
  return nb::ndarray<nb::numpy, T>(owned->data(), shape.size(), shape.data(),
                                   owner)
      .cast();
}

// Copies actions, so that no other thread can change them once checked.
template <typename T>
void CopyActions(std::span<const T> given, int width,
                 std::vector<std::int32_t>& actions) {
  actions.assign(given.begin(), given.end());
  if constexpr (sizeof(T) > sizeof(std::int32_t)) {
    for (std::int64_t row = 0; row < std::ssize(given); ++row) {
      // Narrowing can turn a number that is out of range into an action.
      if (given[row] == actions[row]) continue;
      Check(AtTable(row, CheckActionId(given[row], width)));
    }
  }
}

// An agent, as Python holds it.
struct SharedAgent {
  std::shared_ptr<const Agent> agent;
};

// An environment that is used without the GIL, by one thread at a time.
template <typename Env>
class Exclusive {
 public:
  Exclusive(std::unique_ptr<Env> env, bool has_threads)
      : env_(std::move(env)), threads_owner_(has_threads ? getpid() : 0) {}
  Exclusive(const Exclusive&) = delete;
  Exclusive& operator=(const Exclusive&) = delete;
  ~Exclusive() {
    // Its destructor would wait for ever for threads that are not there.
    if (LostItsThreads()) std::ignore = env_.release();
  }

  template <typename Job>
  auto With(const Job& job) {
    if (LostItsThreads()) {
      Check(Failure("an environment with threads cannot be used after fork(); ",
                    "create it in the child process"));
    }
    if (user_ == std::this_thread::get_id()) {
      Check(Failure("a policy cannot use the environment that is asking it"));
    }
    const nb::gil_scoped_release released;
    const Turn turn(*this);
    return job(*env_);
  }

 private:
  // Holds the lock, and notes for which thread.
  class Turn {
   public:
    explicit Turn(Exclusive& env) : lock_(env.mutex_), user_(env.user_) {
      user_ = std::this_thread::get_id();
    }
    ~Turn() { user_ = std::thread::id(); }

   private:
    std::scoped_lock<std::mutex> lock_;
    std::atomic<std::thread::id>& user_;
  };

  bool LostItsThreads() const {
    return threads_owner_ != 0 && threads_owner_ != getpid();
  }

  std::unique_ptr<Env> env_;
  pid_t threads_owner_;
  std::mutex mutex_;
  std::atomic<std::thread::id> user_;
};

}  // namespace zimo::python

#endif  // ZIMO_PYTHON_NATIVE_BINDING_H_
