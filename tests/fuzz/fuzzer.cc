// libFuzzer's entry points: `fuzzer TARGET CORPUS [-FLAGS]`. In place of the
// corpus folder, a file is run once. With no arguments it lists the targets.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>
#include <tuple>

#include "tests/fuzz/targets.h"

namespace {

const zimo::FuzzTarget* target = nullptr;

void WriteSeeds(const std::filesystem::path& corpus) {
  std::filesystem::create_directories(corpus);
  int number = 0;
  for (const std::string& seed : target->seeds()) {
    std::ofstream(corpus / zimo::Cat("seed-", ++number)) << seed;
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer's signature.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  const auto targets = zimo::FuzzTargets();
  const auto found = std::ranges::find(targets, *argc > 2 ? (*argv)[1] : "",
                                       &zimo::FuzzTarget::name);
  if (found == targets.end()) {
    if (*argc > 1) std::cerr << "No such fuzz target; choose from:\n";
    for (const auto& known : targets) std::cout << known.name << '\n';
    std::exit(*argc > 1 ? 2 : 0);  // NOLINT(concurrency-mt-unsafe)
  }
  target = &*found;
  if (!std::filesystem::is_regular_file((*argv)[2])) WriteSeeds((*argv)[2]);
  // libFuzzer reads the rest.
  (*argv)[1] = (*argv)[0];
  ++*argv;
  --*argc;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data,
                                      std::size_t size) {
  std::ignore = target->run({reinterpret_cast<const char*>(data), size});
  return 0;
}
