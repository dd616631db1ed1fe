#include "cli/output.h"

#include <cstdio>

#include "base/file.h"

namespace zimo {
namespace {

Status WriteError() {
  return Failure("cannot write to standard output: ", LastSystemError());
}

}  // namespace

Status PrintLine(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
      std::fputc('\n', stdout) == EOF) {
    return WriteError();
  }
  return Ok();
}

Status FlushOutput() { return std::fflush(stdout) == 0 ? Ok() : WriteError(); }

}  // namespace zimo
