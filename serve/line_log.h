// A log that never waits for its reader, and holds only whole lines. A line
// that cannot be written at once is dropped. Thread-safe.

#ifndef ZIMO_SERVE_LINE_LOG_H_
#define ZIMO_SERVE_LINE_LOG_H_

#include <sys/stat.h>
#include <sys/types.h>

#include <cstddef>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

#include "base/status.h"

namespace zimo {

// Now, as in "2026-01-31T08:00:00.000Z".
std::string LogTime();

class LineLog {
 public:
  // `on_loss` is called for each line that is dropped.
  explicit LineLog(std::function<void()> on_loss)
      : on_loss_(std::move(on_loss)) {}
  LineLog(const LineLog&) = delete;
  LineLog& operator=(const LineLog&) = delete;
  ~LineLog();

  // Appends to the file, on a new line if a crash left half of one at its end.
  // Opening a path again lets the log be rotated. A named pipe need have no
  // reader yet.
  Status Open(const std::string& path);
  void OpenStandardError();

  // `line` has no newline.
  void Write(std::string line);

 private:
  void Adopt(int descriptor);
  bool TryWrite(std::string_view text);
  std::size_t WriteSome(std::string_view text) const;
  bool TakeBack(off_t bytes) const;

  const std::function<void()> on_loss_;
  std::mutex mutex_;
  int descriptor_ = -1;
  struct stat file_ = {};
  // The rest of a line whose start cannot be taken back, as from a terminal or
  // a socket. It goes out before any other.
  std::string unfinished_;
};

}  // namespace zimo

#endif  // ZIMO_SERVE_LINE_LOG_H_
