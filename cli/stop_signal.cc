#include "cli/stop_signal.h"

#include <atomic>
#include <csignal>

namespace zimo {
namespace {

std::atomic<bool> stop_requested = false;

}  // namespace

void CatchStopSignals() {
  struct sigaction action = {};
  action.sa_handler = [](int) { stop_requested = true; };
  sigaction(SIGTERM, &action, nullptr);
  action.sa_flags = SA_RESETHAND;
  sigaction(SIGINT, &action, nullptr);
}

bool StopRequested() { return stop_requested; }

}  // namespace zimo
