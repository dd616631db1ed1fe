// Reads files within a size limit, and writes them whole or not at all.

#ifndef ZIMO_BASE_FILE_H_
#define ZIMO_BASE_FILE_H_

#include <cstddef>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

#include "base/status.h"

namespace zimo {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using FilePointer = std::unique_ptr<std::FILE, FileCloser>;

// What `errno` says, in words.
std::string LastSystemError();

StatusOr<std::string> ReadFile(const std::string& path, std::size_t max_bytes);

// A file that takes its name only on Commit(), so that a failure leaves
// whatever had that name before. Devices and pipes are written directly.
class AtomicFile {
 public:
  static StatusOr<AtomicFile> Create(const std::string& path);
  AtomicFile(AtomicFile&&) = default;
  ~AtomicFile();

  Status Write(std::string_view bytes);
  Status Commit();

 private:
  AtomicFile() = default;
  Status WriteError() const;

  std::string path_;
  std::string draft_;  // Empty when writing directly.
  FilePointer file_;
};

Status WriteFile(const std::string& path, std::string_view bytes);

}  // namespace zimo

#endif  // ZIMO_BASE_FILE_H_
