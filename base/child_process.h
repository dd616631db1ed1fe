// Another program, which is sent a line and answers with a line. It shares our
// standard error, and no other descriptor. Neither it nor anything that it
// starts outlives this object, or this process, however that ends.

#ifndef ZIMO_BASE_CHILD_PROCESS_H_
#define ZIMO_BASE_CHILD_PROCESS_H_

#include <functional>
#include <memory>
#include <string>

#include "base/status.h"

namespace zimo {

struct WaitLimits {
  double seconds = 10;  // For each answer.
  // Polled during a long wait, on the thread that waits. True ends the wait.
  std::function<bool()> interrupted = {};
};

// Not thread-safe.
class ChildProcess {
 public:
  // Runs `command` with /bin/sh.
  static StatusOr<std::unique_ptr<ChildProcess>> Start(
      const std::string& command);
  // Closes its input and kills it: a second later, unless it owes an answer.
  virtual ~ChildProcess() = default;

  // The next line that is not blank, whether LF, CRLF or CR ends it.
  virtual StatusOr<std::string> Ask(std::string line,
                                    const WaitLimits& wait) = 0;
  // True in a fork of the process that started it, which must not talk to it.
  virtual bool inherited() const = 0;
};

}  // namespace zimo

#endif  // ZIMO_BASE_CHILD_PROCESS_H_
