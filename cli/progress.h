// A progress bar on standard error. In a log it is a plain line now and then.

#ifndef ZIMO_CLI_PROGRESS_H_
#define ZIMO_CLI_PROGRESS_H_

#include <chrono>
#include <memory>
#include <string>

namespace indicators {
class ProgressBar;
}  // namespace indicators

namespace zimo {

class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();  // Clears the bar.

  // Cheap enough to call often. `fraction` is from 0 to 1.
  void Show(double fraction, const std::string& text);

 private:
  std::unique_ptr<indicators::ProgressBar> bar_;  // Null in a log.
  std::chrono::steady_clock::time_point shown_at_;
};

}  // namespace zimo

#endif  // ZIMO_CLI_PROGRESS_H_
