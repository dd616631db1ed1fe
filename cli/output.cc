#include "cli/output.h"

#include <cstdio>

#include "base/file.h"

namespace zimo {
namespace {

Status WriteError() {
  return Failure("cannot write to standard output: ", LastSystemError());
}

}  // namespace

Status Print(std::string_view text) {
  const bool written =
      std::fwrite(text.data(), 1, text.size(), stdout) == text.size();
  return written ? Ok() : WriteError();
}

Status PrintLine(std::string_view text) {
  ZIMO_RETURN_IF_ERROR(Print(text));
  return Print("\n");
}

Status FlushOutput() { return std::fflush(stdout) == 0 ? Ok() : WriteError(); }

}  // namespace zimo
