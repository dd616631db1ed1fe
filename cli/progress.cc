#include "cli/progress.h"

#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <iostream>

#include "indicators/progress_bar.hpp"

namespace zimo {
namespace {

constexpr std::chrono::milliseconds kBetweenRedraws(200);
constexpr std::chrono::milliseconds kBetweenLogLines(10000);
constexpr std::size_t kBarWidth = 12;
constexpr std::string_view kClearLine = "\r\033[K";

}  // namespace

Progress::Progress() : shown_at_(std::chrono::steady_clock::now()) {
  if (isatty(STDERR_FILENO) == 0) return;
  namespace option = indicators::option;
  bar_ = std::make_unique<indicators::ProgressBar>(option::BarWidth{kBarWidth},
                                                   option::Stream{std::cerr});
}

Progress::~Progress() {
  if (bar_) std::cerr << kClearLine;
}

void Progress::Show(double fraction, const std::string& text) {
  const auto now = std::chrono::steady_clock::now();
  if (now - shown_at_ < (bar_ ? kBetweenRedraws : kBetweenLogLines)) return;
  shown_at_ = now;
  // A full bar would end its line, and this one is to be cleared.
  const int percent = std::clamp(static_cast<int>(100 * fraction), 0, 99);
  if (!bar_) {
    std::cerr << percent << "% " << text << "\n";
    return;
  }
  std::cerr << kClearLine;
  bar_->set_option(indicators::option::PostfixText{text});
  bar_->set_progress(percent);
}

}  // namespace zimo
