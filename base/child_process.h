// Another program, which is sent a line and answers with a line. It shares our
// standard error. Neither it nor anything that it starts outlives this object,
// or this process, however that ends.
//
//   ZIMO_ASSIGN_OR_RETURN(const auto child, ChildProcess::Start("cat"));
//   ZIMO_ASSIGN_OR_RETURN(const std::string echo, child->Ask("hello", {}));

#ifndef ZIMO_BASE_CHILD_PROCESS_H_
#define ZIMO_BASE_CHILD_PROCESS_H_

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/status.h"

namespace zimo {

// How long to wait for each answer.
struct WaitLimits {
  double seconds = 10;
  // Polled during a long wait, on the thread that waits. True ends the wait.
  std::function<bool()> interrupted = {};
};

// Not thread-safe.
class ChildProcess {
 public:
  // Runs `command` with /bin/sh.
  static StatusOr<std::unique_ptr<ChildProcess>> Start(
      const std::string& command);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  // Closes its input, and kills it if it has not ended a second later.
  ~ChildProcess();

  // The next line that is not blank, whether LF, CRLF or CR ends it.
  StatusOr<std::string> Ask(std::string_view line, const WaitLimits& limits);

  void Kill();

  // True in a fork of the process that started it, which must not talk to it.
  bool inherited() const;

 private:
  struct Pipe {
    ~Pipe();
    Status Open();

    int reader = -1;
    int writer = -1;
  };

  ChildProcess() = default;
  std::optional<std::string> TakeLine();
  bool EndsWithin(std::chrono::milliseconds time);
  Status WhyOutputEnded();

  pid_t owner_ = 0;
  pid_t watchdog_ = 0;  // Also names the process group.
  pid_t child_ = 0;     // 0 once it has been reaped.
  int wait_status_ = 0;
  Pipe lifeline_;
  Pipe input_;
  Pipe output_;
  std::string received_;
};

}  // namespace zimo

#endif  // ZIMO_BASE_CHILD_PROCESS_H_
