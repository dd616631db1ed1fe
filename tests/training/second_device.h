// A stand-in for a GPU, which any test that links second_device.cc can use. It
// computes on the CPU, but like a GPU it refuses an operation that mixes its
// tensors with the CPU's. So a forgotten copy fails on a machine with no GPU.

#ifndef ZIMO_TESTS_TRAINING_SECOND_DEVICE_H_
#define ZIMO_TESTS_TRAINING_SECOND_DEVICE_H_

namespace zimo {

inline constexpr char kSecondDevice[] = "second:0";

}  // namespace zimo

#endif  // ZIMO_TESTS_TRAINING_SECOND_DEVICE_H_
