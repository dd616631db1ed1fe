// The files that a command reads and writes. They are compared before it runs,
// so that no output destroys an input, or feeds back into it.

#ifndef ZIMO_CLI_FILE_USE_H_
#define ZIMO_CLI_FILE_USE_H_

#include <string>
#include <vector>

#include "base/status.h"

namespace zimo {

// Each is as the user gave it, and may be empty or name no file.
struct FileUse {
  // Files or folders of them, or `-` for standard input.
  std::vector<std::string> inputs = {};
  // Presets or files.
  std::vector<std::string> rules = {};
  // A run's folder stands for the run's own files, so that other outputs may go
  // beside them.
  std::vector<std::string> runs = {};
  // In any of the forms that --agent takes.
  std::vector<std::string> agents = {};
  // Standard output is always one.
  std::vector<std::string> outputs = {};
};

// Two paths are one file if the system says so, so links are seen through.
Status CheckFileUse(const FileUse& use);

}  // namespace zimo

#endif  // ZIMO_CLI_FILE_USE_H_
