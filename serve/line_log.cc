#include "serve/line_log.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstddef>
#include <cstdio>
#include <fstream>

#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "base/file.h"

namespace zimo {
namespace {

constexpr int kAppendFlags =
    O_WRONLY | O_APPEND | O_NONBLOCK | O_CLOEXEC | O_NOCTTY;
// Twice the usual size of a pipe, as only half of it can be counted on.
constexpr int kPipeBytesForLongLines = 128 << 10;

// A path to what is open. Opening it gives flags and a position of our own.
std::string PathOf(int descriptor) { return Cat("/proc/self/fd/", descriptor); }

int OpenToAppend(const std::string& path) {
  const int descriptor = open(path.c_str(), kAppendFlags | O_CREAT, 0666);
  if (descriptor >= 0 || errno != ENXIO) return descriptor;
  // A named pipe opens only while it has a reader, so be one for a moment.
  const int reader = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (reader < 0) return reader;
  const int writer = open(path.c_str(), kAppendFlags);
  close(reader);
  return writer;
}

bool EndsInMidLine(int descriptor) {
  std::ifstream file(PathOf(descriptor), std::ios::binary);
  const int last = file.seekg(-1, std::ios::end).get();
  return last != EOF && last != '\n';
}

// A pipe takes up to PIPE_BUF bytes whole or not at all, but of more it takes
// as much as fits. Its room is in pages, and it does not say how many are free.
// Linux starts a page only for bytes that do not fit in the last one, so on
// average they are at least half full. The first and the last may hold less,
// and the line's own last page is a third to allow for.
bool PipeTakesWhole(int pipe, int bytes) {
  if (bytes <= PIPE_BUF) return true;
  const int wanted = std::max(kPipeBytesForLongLines, 2 * bytes);
  if (fcntl(pipe, F_GETPIPE_SZ) < wanted) fcntl(pipe, F_SETPIPE_SZ, wanted);
  int unread = 0;
  ioctl(pipe, FIONREAD, &unread);
  return unread <= (fcntl(pipe, F_GETPIPE_SZ) - bytes - 3 * getpagesize()) / 2;
}

}  // namespace

std::string LogTime() {
  return absl::FormatTime("%Y-%m-%d%ET%H:%M:%E3SZ", absl::Now(),
                          absl::UTCTimeZone());
}

LineLog::~LineLog() { Adopt(-1); }

Status LineLog::Open(const std::string& path) {
  const int descriptor = OpenToAppend(path);
  if (descriptor < 0) {
    return BadInput("cannot write to ", path, ": ", LastSystemError());
  }
  Adopt(descriptor);
  return Ok();
}

void LineLog::OpenStandardError() {
  // Other programs share its flags, so a pipe or a terminal is opened anew to
  // be made non-blocking. In a file we must keep the position that they share.
  struct stat file = {};
  fstat(STDERR_FILENO, &file);
  const int own = S_ISREG(file.st_mode)
                      ? -1
                      : open(PathOf(STDERR_FILENO).c_str(), kAppendFlags);
  Adopt(own >= 0 ? own : fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0));
}

void LineLog::Write(std::string line) {
  line += '\n';
  const std::scoped_lock lock(mutex_);
  if (!TryWrite(line)) on_loss_();
}

void LineLog::Adopt(int descriptor) {
  struct stat file = {};
  if (descriptor >= 0) fstat(descriptor, &file);
  const std::scoped_lock lock(mutex_);
  TryWrite("");  // A last chance for an unfinished line.
  if (descriptor_ >= 0) close(descriptor_);
  descriptor_ = descriptor;
  const bool same = file.st_dev == file_.st_dev && file.st_ino == file_.st_ino;
  file_ = file;
  if (same) return;
  if (unfinished_.size() > 1) on_loss_();  // More than a newline was owed.
  unfinished_.clear();
  if (S_ISREG(file_.st_mode) && EndsInMidLine(descriptor_)) unfinished_ = "\n";
}

bool LineLog::TryWrite(std::string_view text) {
  if (!unfinished_.empty()) unfinished_.erase(0, WriteSome(unfinished_));
  if (!unfinished_.empty() || text.empty()) return false;
  const std::size_t written = WriteSome(text);
  if (written == text.size()) return true;
  if (written == 0 || TakeBack(static_cast<off_t>(written))) return false;
  unfinished_ = text.substr(written);
  return true;
}

std::size_t LineLog::WriteSome(std::string_view text) const {
  if (S_ISFIFO(file_.st_mode) &&
      !PipeTakesWhole(descriptor_, static_cast<int>(text.size()))) {
    return 0;
  }
  // A standard error that could not be opened anew would block when full.
  pollfd room = {descriptor_, POLLOUT, 0};
  if (poll(&room, 1, 0) != 1 || room.revents != POLLOUT) return 0;
  const ssize_t written =
      S_ISSOCK(file_.st_mode)
          ? send(descriptor_, text.data(), text.size(), MSG_DONTWAIT)
          : write(descriptor_, text.data(), text.size());
  return std::max<ssize_t>(written, 0);
}

// Cuts off the bytes before our position, unless another writer's follow them.
bool LineLog::TakeBack(off_t bytes) const {
  struct stat now = {};
  return fstat(descriptor_, &now) == 0 && S_ISREG(now.st_mode) &&
         lseek(descriptor_, 0, SEEK_CUR) == now.st_size &&
         ftruncate(descriptor_, now.st_size - bytes) == 0 &&
         lseek(descriptor_, 0, SEEK_END) >= 0;
}

}  // namespace zimo
