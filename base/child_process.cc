#include "base/child_process.h"

#include <fcntl.h>
#include <poll.h>

#include <array>
#include <chrono>
#include <csignal>
#include <sstream>

// Version 1 is all in headers. Version 2 would load ICU into Python's process.
#include "boost/process/v1/child.hpp"
#include "boost/process/v1/exe.hpp"
#include "boost/process/v1/extend.hpp"
#include "boost/process/v1/group.hpp"
#include "boost/process/v1/handles.hpp"
#include "boost/process/v1/io.hpp"

namespace zimo {
namespace {

namespace bp = boost::process::v1;
using Clock = std::chrono::steady_clock;

// The child gets a process group of its own, so that one signal reaches all
// that it starts. We may be killed before we can send it, so this script leads
// the group, and ends it when its own input closes, which happens when we die.
constexpr const char* kWatchdog =
    "exec 2>&1; trap '' TERM; read _; kill -s TERM 0; sleep 1; kill -s KILL 0";

bp::pipe CloseOnExecPipe() {
  std::array<int, 2> ends;
  if (pipe2(ends.data(), O_CLOEXEC) != 0) bp::extend::throw_last_error();
  return bp::pipe(ends[0], ends[1]);
}

// Spares standard error, and undoes the signals that we ignore or block.
struct CleanStart : bp::extend::handler, bp::extend::uses_handles {
  static int get_used_handles() { return STDERR_FILENO; }
  static void on_exec_setup(auto& /*executor*/) {
    for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
    const sigset_t none = {};
    pthread_sigmask(SIG_SETMASK, &none, nullptr);
  }
};

class ShellCommand final : public ChildProcess {
 public:
  explicit ShellCommand(const std::string& command) {
    watchdog_ = Shell(kWatchdog, lifeline_, bp::null);
    child_ = Shell(command, input_, output_);
    fcntl(input_.native_sink(), F_SETFL, O_NONBLOCK);
  }

  ~ShellCommand() override {
    if (inherited()) group_.detach();
    input_.close();
    if (!owes_answer_) EndsWithinASecond();
  }

  StatusOr<std::string> Ask(std::string line, const WaitLimits& wait) override {
    const std::chrono::duration<double> patience(wait.seconds);
    line += '\n';
    owes_answer_ = true;
    for (const auto start = Clock::now(); Clock::now() - start <= patience;) {
      const auto sent = write(input_.native_sink(), line.data(), line.size());
      if (sent > 0) line.erase(0, sent);
      unread_.erase(0, unread_.find_first_not_of(" \t\r\n"));
      std::string answer = unread_.substr(0, unread_.find_first_of("\r\n"));
      if (line.empty() && answer.size() < unread_.size()) {
        unread_.erase(0, answer.size());
        owes_answer_ = false;
        return answer;
      }
      ZIMO_RETURN_IF_ERROR(ReadSome(wait));
    }
    return Failure("the program timed out, with no answer in ",
                   (std::ostringstream() << wait.seconds).str(),
                   " s; it must end each answer with a newline, and flush it");
  }

  bool inherited() const override { return getpid() != owner_; }

 private:
  // `input` is a copy. We keep both ends, so no write can raise SIGPIPE.
  bp::child Shell(const std::string& script, bp::pipe input, auto& output) {
    auto close_others = bp::limit_handles;  // Threads cannot share one.
    bp::child shell("/bin/sh", "-c", script, (bp::std_in < input),
                    (bp::std_out > output), group_, close_others, CleanStart());
    if (!shell.valid()) bp::extend::throw_last_error();  // It could not fork.
    return shell;
  }

  Status ReadSome(const WaitLimits& wait) {
    if (unread_.size() > 1 << 20) {
      return Failure("the program printed over 1 MiB for one answer");
    }
    pollfd output = {output_.native_source(), POLLIN, 0};
    if (poll(&output, 1, /*milliseconds*/ 50) == 1) {
      std::array<char, 1 << 14> block;
      const int size = output_.read(block.data(), block.size());
      unread_.append(block.data(), size);
      if (size > 0) return Ok();
    } else if (wait.interrupted && wait.interrupted()) {
      return Failure("stopped while waiting for the program");
    } else if (child_.running() || poll(&output, 1, 0) == 1) {
      return Ok();
    }
    if (!EndsWithinASecond()) {
      return Failure("the program closed its output without answering");
    }
    const bool killed = WIFSIGNALED(child_.native_exit_code());
    return Failure("the program ",
                   killed ? "died of signal " : "exited with status ",
                   child_.exit_code(), " without answering");
  }

  bool EndsWithinASecond() {
    for (int i = 0; i < 500 && child_.running(); ++i) usleep(2000);
    return !child_.running();
  }

  const pid_t owner_ = getpid();
  bp::pipe lifeline_ = CloseOnExecPipe();
  bp::pipe input_ = CloseOnExecPipe();
  bp::pipe output_ = CloseOnExecPipe();
  // Destroying these three kills them: the group first.
  bp::child watchdog_;
  bp::child child_;
  bp::group group_;
  std::string unread_;
  bool owes_answer_ = false;
};

}  // namespace

StatusOr<std::unique_ptr<ChildProcess>> ChildProcess::Start(
    const std::string& command) try {
  return std::unique_ptr<ChildProcess>(new ShellCommand(command));
} catch (const std::system_error& error) {
  return Failure("cannot start /bin/sh: ", error.code().message());
}

}  // namespace zimo
