// Lets C++ that runs without the GIL call Python functions as players.

#ifndef ZIMO_PYTHON_NATIVE_PYTHON_CALLS_H_
#define ZIMO_PYTHON_NATIVE_PYTHON_CALLS_H_

#include <chrono>
#include <exception>
#include <span>
#include <vector>

#include "base/status.h"
#include "eval/arena.h"
#include "python/native/binding.h"

namespace zimo::python {

// Lives for one call from Python. It keeps Python's exceptions out of our
// threads, to raise the first of them once the work has stopped.
class PythonCalls {
 public:
  // Each of `given` is a `_core.Agent`, or (function, observation, name).
  explicit PythonCalls(nb::tuple given);
  PythonCalls(const PythonCalls&) = delete;
  PythonCalls& operator=(const PythonCalls&) = delete;

  std::span<const Player> players() const { return players_; }

  // Lets Ctrl-C in, but seldom, since other threads may want the GIL.
  Status CheckSignals();

  // With the GIL. Raises a function's exception, or else a player's failure, or
  // else `status`.
  void Finish(const Status& status) const;

 private:
  struct Function;

  template <typename Job>
  Status Run(const Job& job);
  Status Ask(const Function& function, std::span<const SeatView> views,
             std::span<const TurnPlace> places, std::span<Action> actions);

  nb::tuple given_;  // Keeps alive what `players_` points to.
  std::vector<Player> players_;
  std::exception_ptr raised_;  // Guarded by the GIL.
  std::chrono::steady_clock::time_point next_check_;
};

}  // namespace zimo::python

#endif  // ZIMO_PYTHON_NATIVE_PYTHON_CALLS_H_
