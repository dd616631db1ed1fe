// A stand-in for a GPU, which any test that links second_device.cc can use. It
// computes on the CPU, but like a GPU it refuses an operation that mixes its
// tensors with the CPU's. So a forgotten copy fails on a machine with no GPU.

#ifndef ZIMO_TESTS_TRAINING_SECOND_DEVICE_H_
#define ZIMO_TESTS_TRAINING_SECOND_DEVICE_H_

#include <cstdint>
#include <set>

namespace zimo {

inline constexpr char kSecondDevice[] = "second:0";

struct DeviceTraffic {
  int copies_in = 0;
  int waits = 0;  // Copies out, and operations whose result the host needs.
  int launches = 0;
  std::set<std::int64_t> rows_of_layers = {};  // In linear layers with a bias.
};

// Since the last call.
DeviceTraffic TakeDeviceTraffic();

}  // namespace zimo

#endif  // ZIMO_TESTS_TRAINING_SECOND_DEVICE_H_
