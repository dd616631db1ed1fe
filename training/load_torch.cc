#include "training/load_torch.h"

#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>

#include "absl/strings/str_replace.h"
#include "base/file.h"

namespace zimo {
namespace {

// If the script fails, what it printed says why.
StatusOr<std::string> AskForLibraries() {
  const std::string script = std::filesystem::read_symlink("/proc/self/exe")
                                 .replace_filename("zimo-torch");
  const std::string command =
      Cat("'", absl::StrReplaceAll(script, {{"'", R"('\'')"}}), "'");
  // NOLINTNEXTLINE(bugprone-command-processor): the path is quoted above.
  std::FILE* const output = popen(command.c_str(), "re");
  if (output == nullptr) {
    return Failure("cannot start ", script, ": ", LastSystemError());
  }
  std::string printed;
  for (int c = 0; (c = std::fgetc(output)) != EOF;) {
    printed += static_cast<char>(c);
  }
  if (pclose(output) == 0) return printed;
  if (printed.empty()) return Failure(script, " failed");
  return BadInput(Trim(printed));
}

StatusOr<const Torch*> Load() {
  const char* named = std::getenv("ZIMO_TORCH_LIBRARIES");
  ZIMO_ASSIGN_OR_RETURN(const std::string paths,
                        named != nullptr ? named : AskForLibraries());
  void* ours = nullptr;
  for (const std::string_view path : Split(paths, '\n')) {
    ours = dlopen(std::string(path).c_str(), RTLD_NOW | RTLD_LOCAL);
    if (ours == nullptr) return Failure("cannot load LibTorch: ", dlerror());
  }
  void* const entry = ours == nullptr ? nullptr : dlsym(ours, "ZimoTorch");
  if (entry == nullptr) {
    return Failure("Zimo's library for LibTorch is not last in ",
                   Quoted(paths));
  }
  return reinterpret_cast<decltype(&ZimoTorch)>(entry)();
}

}  // namespace

StatusOr<const Torch*> LoadTorch() {
  static const auto* const kTorch = new StatusOr<const Torch*>(Load());
  return *kTorch;
}

}  // namespace zimo
