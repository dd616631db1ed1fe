// A file that a user names for a command's result. `-` is standard output, and
// a name that ends in .gz, .bz2, .xz, .zst, .lz4 or .zip gets that compression.
// Whatever had the name stays as it was until Commit().

#ifndef ZIMO_CLI_OUTPUT_FILE_H_
#define ZIMO_CLI_OUTPUT_FILE_H_

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/file.h"
#include "base/status.h"

struct archive;  // NOLINT(readability-identifier-naming): libarchive's.

namespace zimo {

// Then a command prints nothing else there.
bool IsStandardOutput(const std::string& path);
bool HasPackedName(const std::string& path);

class OutputFile {
 public:
  static StatusOr<std::unique_ptr<OutputFile>> Create(const std::string& path);

  Status Write(std::string_view bytes);
  Status Commit();

 private:
  OutputFile() = default;
  Status WritePacked(std::string_view bytes);
  Status PackerStatus(bool succeeded) const;

  std::string path_;
  std::optional<AtomicFile> file_;  // None for standard output.
  Status written_;
  std::shared_ptr<archive> packer_;  // Last, as it writes when it is freed.
};

Status WriteOutputFile(const std::string& path, std::string_view bytes);

}  // namespace zimo

#endif  // ZIMO_CLI_OUTPUT_FILE_H_
