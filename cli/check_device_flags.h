// The flags of `check-device`, which both programs declare.

#ifndef ZIMO_CLI_CHECK_DEVICE_FLAGS_H_
#define ZIMO_CLI_CHECK_DEVICE_FLAGS_H_

#include <string>
#include <string_view>

#include "cli/command.h"

namespace zimo {

inline constexpr std::string_view kCheckDeviceSummary =
    "Check a GPU's gradients against the CPU's, and time training on both";

struct CheckDeviceFlags {
  void Declare(Flags& flags) {
    flags.Text("--device", device,
               "cuda or cuda:N; or cpu, to run the GPU's code on the CPU");
    flags.Number("--seconds", seconds, 0, 3600,
                 "Of training, for each network on each of the two");
    flags.Json(json);
    flags.Examples("  zimo check-device\n  zimo check-device --device cpu");
  }

  static FileUse Files() { return {}; }

  std::string device = "cuda";
  double seconds = 10;
  bool json = false;
};

}  // namespace zimo

#endif  // ZIMO_CLI_CHECK_DEVICE_FLAGS_H_
