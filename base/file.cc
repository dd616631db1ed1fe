#include "base/file.h"

#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <system_error>
#include <tuple>

namespace zimo {

std::string LastSystemError() { return std::generic_category().message(errno); }

StatusOr<std::string> ReadFile(const std::string& path, std::size_t max_bytes) {
  const FilePointer file(std::fopen(path.c_str(), "rb"));
  if (!file) return BadInput("cannot read ", path, ": ", LastSystemError());
  std::string bytes;
  std::array<char, 1 << 14> block;
  while (std::feof(file.get()) == 0) {
    bytes.append(block.data(),
                 std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get()) != 0) {
      return BadInput("cannot read ", path, ": ", LastSystemError());
    }
    if (bytes.size() > max_bytes) {
      return BadInput(path, " is larger than the limit, ", max_bytes, " bytes");
    }
  }
  return bytes;
}

StatusOr<AtomicFile> AtomicFile::Create(const std::string& path) {
  namespace fs = std::filesystem;
  AtomicFile result;
  result.path_ = path;
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (fs::is_regular_file(status) && fs::is_symlink(path, ignored)) {
    result.path_ = fs::canonical(path, ignored).string();
  }
  if (fs::is_regular_file(status) || !fs::exists(status)) {
    result.draft_ = Cat(result.path_, ".", getpid(), ".partial");
  }
  result.file_.reset(
      std::fopen((result.draft_.empty() ? path : result.draft_).c_str(), "wb"));
  if (!result.file_) return result.WriteError();
  if (struct stat old;
      !result.draft_.empty() && stat(path.c_str(), &old) == 0) {
    // Only root may keep another's ownership, and some disks have no modes.
    std::ignore = fchown(fileno(result.file_.get()), old.st_uid, old.st_gid);
    fchmod(fileno(result.file_.get()), old.st_mode & 0777);
  }
  return result;
}

AtomicFile::~AtomicFile() {
  if (file_ && !draft_.empty()) std::remove(draft_.c_str());
}

Status AtomicFile::Write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
    return WriteError();
  }
  return Ok();
}

Status AtomicFile::Commit() {
  if (std::fflush(file_.get()) != 0) return WriteError();
  if (!draft_.empty() && (fsync(fileno(file_.get())) != 0 ||
                          std::rename(draft_.c_str(), path_.c_str()) != 0)) {
    return WriteError();
  }
  file_.reset();
  return Ok();
}

Status AtomicFile::WriteError() const {
  return Failure("cannot write ", path_, ": ", LastSystemError());
}

Status WriteFile(const std::string& path, std::string_view bytes) {
  ZIMO_ASSIGN_OR_RETURN(AtomicFile file, AtomicFile::Create(path));
  ZIMO_RETURN_IF_ERROR(file.Write(bytes));
  return file.Commit();
}

}  // namespace zimo
