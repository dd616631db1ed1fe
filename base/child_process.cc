#include "base/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstdio>
#include <thread>
#include <utility>

#include "base/file.h"

namespace zimo {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t kLongestLine = std::size_t{1} << 20;
constexpr int kPollMilliseconds = 50;
constexpr std::chrono::milliseconds kTimeToExit(1000);

// The child gets a process group of its own, so that one signal reaches all
// that it starts. Ctrl-C then no longer does, and we may be killed before we
// can tidy up. So this script leads the group, and ends it when its own input
// closes, which happens when we die.
constexpr const char* kWatchdog =
    "exec >/dev/null 2>&1; trap '' TERM; read _; "
    "kill -s TERM 0; sleep 1; kill -s KILL 0";

void Close(int& descriptor) {
  if (descriptor >= 0) close(std::exchange(descriptor, -1));
}

// A `group` of 0 starts a new one.
StatusOr<pid_t> SpawnShell(const char* script, int input, int output,
                           pid_t group) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);

  // The signals that we ignore or block would stay so in the child.
  sigset_t all;
  sigset_t none;
  sigfillset(&all);
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF |
                                            POSIX_SPAWN_SETSIGMASK |
                                            POSIX_SPAWN_SETPGROUP);

  const std::array<const char*, 4> arguments = {"sh", "-c", script, nullptr};
  pid_t process = 0;
  const int error = posix_spawn(&process, "/bin/sh", &files, &attributes,
                                const_cast<char**>(arguments.data()), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error == 0) return process;
  errno = error;
  return Failure("cannot start /bin/sh: ", LastSystemError());
}

void Reap(pid_t& process) {
  while (process != 0 && waitpid(process, nullptr, 0) < 0 && errno == EINTR) {
  }
  process = 0;
}

Status TimedOut(double seconds) {
  std::array<char, 32> number;
  std::snprintf(number.data(), number.size(), "%g", seconds);
  return Failure("the program timed out, with no answer in ", number.data(),
                 " s; it must end each answer with a newline, and flush it");
}

}  // namespace

ChildProcess::Pipe::~Pipe() {
  Close(reader);
  Close(writer);
}

Status ChildProcess::Pipe::Open() {
  std::array<int, 2> ends;
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    return Failure("cannot make a pipe: ", LastSystemError());
  }
  reader = ends[0];
  writer = ends[1];
  return Ok();
}

StatusOr<std::unique_ptr<ChildProcess>> ChildProcess::Start(
    const std::string& command) {
  std::unique_ptr<ChildProcess> self(new ChildProcess);
  self->owner_ = getpid();
  for (Pipe* pipe : {&self->lifeline_, &self->input_, &self->output_}) {
    ZIMO_RETURN_IF_ERROR(pipe->Open());
  }
  ZIMO_ASSIGN_OR_RETURN(
      self->watchdog_,
      SpawnShell(kWatchdog, self->lifeline_.reader, self->output_.writer, 0));
  ZIMO_ASSIGN_OR_RETURN(self->child_,
                        SpawnShell(command.c_str(), self->input_.reader,
                                   self->output_.writer, self->watchdog_));
  Close(self->lifeline_.reader);
  Close(self->output_.writer);
  // We keep the child's end of its input open too, so that writing to a dead
  // child cannot raise SIGPIPE. A full pipe must then not block us.
  fcntl(self->input_.writer, F_SETFL, O_NONBLOCK);
  return self;
}

ChildProcess::~ChildProcess() {
  if (inherited()) return;
  Close(input_.writer);
  EndsWithin(kTimeToExit);
  Kill();
}

bool ChildProcess::inherited() const { return getpid() != owner_; }

void ChildProcess::Kill() {
  if (watchdog_ != 0) kill(-watchdog_, SIGKILL);
  if (child_ != 0) kill(child_, SIGKILL);  // It may have left the group.
  Reap(child_);
  Reap(watchdog_);
}

StatusOr<std::string> ChildProcess::Ask(std::string_view line,
                                        const WaitLimits& limits) {
  const Clock::time_point start = Clock::now();
  std::string unsent = Cat(line, "\n");
  bool ended = false;
  while (true) {
    if (!unsent.empty()) {
      const ssize_t sent = write(input_.writer, unsent.data(), unsent.size());
      if (sent > 0) unsent.erase(0, sent);
    }
    if (unsent.empty()) {
      if (auto answer = TakeLine()) return *std::move(answer);
    }
    if (received_.size() > kLongestLine) {
      return Failure("the program printed over 1 MiB for one answer");
    }
    if (std::chrono::duration<double>(Clock::now() - start).count() >
        limits.seconds) {
      return TimedOut(limits.seconds);
    }

    std::array<pollfd, 2> ends = {pollfd{output_.reader, POLLIN, 0},
                                  pollfd{input_.writer, POLLOUT, 0}};
    poll(ends.data(), unsent.empty() ? 1 : 2, kPollMilliseconds);
    if (ends[0].revents != 0) {
      std::array<char, 1 << 14> block;
      const ssize_t size = read(output_.reader, block.data(), block.size());
      if (size == 0) return WhyOutputEnded();
      if (size > 0) received_.append(block.data(), size);
    } else if (limits.interrupted && limits.interrupted()) {
      return Failure("stopped while waiting for the program");
    } else if (ended) {
      // Something that it started still holds its output open.
      return WhyOutputEnded();
    } else {
      ended = EndsWithin({});
    }
  }
}

std::optional<std::string> ChildProcess::TakeLine() {
  received_.erase(0, received_.find_first_not_of(" \t\r\n"));
  const std::size_t end = received_.find_first_of("\r\n");
  if (end == std::string::npos) return std::nullopt;
  std::string line = received_.substr(0, end);
  received_.erase(0, end);
  return line;
}

bool ChildProcess::EndsWithin(std::chrono::milliseconds time) {
  const Clock::time_point deadline = Clock::now() + time;
  while (child_ != 0 && waitpid(child_, &wait_status_, WNOHANG) == 0) {
    if (Clock::now() >= deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  child_ = 0;
  return true;
}

Status ChildProcess::WhyOutputEnded() {
  if (!EndsWithin(kTimeToExit)) {
    return Failure("the program closed its output without answering");
  }
  if (WIFSIGNALED(wait_status_)) {
    return Failure("the program died of signal ", WTERMSIG(wait_status_),
                   " without answering");
  }
  return Failure("the program exited with status ", WEXITSTATUS(wait_status_),
                 " without answering");
}

}  // namespace zimo
