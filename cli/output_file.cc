#include "cli/output_file.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <filesystem>
#include <utility>

#include "cli/output.h"

namespace zimo {
namespace {

struct Packing {
  std::string_view extension;
  int (*add_filter)(archive*);
  int (*set_format)(archive*) = archive_write_set_format_raw;
};

const Packing* PackingOf(const std::string& path) {
  static constexpr auto kPackings = std::to_array<Packing>({
      {".gz", archive_write_add_filter_gzip},
      {".bz2", archive_write_add_filter_bzip2},
      {".xz", archive_write_add_filter_xz},
      {".zst", archive_write_add_filter_zstd},
      {".lz4", archive_write_add_filter_lz4},
      {".zip", archive_write_add_filter_none, archive_write_set_format_zip},
  });
  const auto* const packing = std::ranges::find(
      kPackings, Lowercase(std::filesystem::path(path).extension().string()),
      &Packing::extension);
  return packing == kPackings.end() ? nullptr : packing;
}

}  // namespace

bool IsStandardOutput(const std::string& path) {
  return path == "-" || path == "/dev/stdout" || path == "/dev/fd/1";
}

bool HasPackedName(const std::string& path) {
  return PackingOf(path) != nullptr;
}

StatusOr<std::unique_ptr<OutputFile>> OutputFile::Create(
    const std::string& path) {
  std::unique_ptr<OutputFile> output(new OutputFile);
  output->path_ = path;
  if (IsStandardOutput(path)) return output;
  if (path.empty()) return BadInput("the output's name is empty");
  ZIMO_ASSIGN_OR_RETURN(AtomicFile file, AtomicFile::Create(path));
  output->file_.emplace(std::move(file));
  const Packing* packing = PackingOf(path);
  if (packing == nullptr) return output;

  output->packer_.reset(archive_write_new(), archive_write_free);
  archive* const packer = output->packer_.get();
  packing->add_filter(packer);
  packing->set_format(packer);
  archive_write_set_bytes_in_last_block(packer, 1);  // No padding.
  // Without the time, the same seed gives the same bytes.
  archive_write_set_filter_option(packer, "gzip", "timestamp", nullptr);
  const auto write = [](archive*, void* own, const void* bytes,
                        std::size_t size) -> la_ssize_t {
    OutputFile& self = *static_cast<OutputFile*>(own);
    self.written_ = self.WritePacked({static_cast<const char*>(bytes), size});
    return self.written_.ok() ? static_cast<la_ssize_t>(size) : -1;
  };
  const std::shared_ptr<archive_entry> entry(archive_entry_new(),
                                             archive_entry_free);
  archive_entry_set_pathname(entry.get(),
                             std::filesystem::path(path).stem().c_str());
  archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
  ZIMO_RETURN_IF_ERROR(output->PackerStatus(
      archive_write_open(packer, output.get(), nullptr, write, nullptr) ==
          ARCHIVE_OK &&
      archive_write_header(packer, entry.get()) >= ARCHIVE_WARN));
  return output;
}

Status OutputFile::Write(std::string_view bytes) {
  if (!packer_) return WritePacked(bytes);
  return PackerStatus(archive_write_data(packer_.get(), bytes.data(),
                                         bytes.size()) == std::ssize(bytes));
}

Status OutputFile::Commit() {
  if (packer_) {
    ZIMO_RETURN_IF_ERROR(
        PackerStatus(archive_write_close(packer_.get()) == ARCHIVE_OK));
  }
  return file_ ? file_->Commit() : FlushOutput();
}

Status OutputFile::WritePacked(std::string_view bytes) {
  return file_ ? file_->Write(bytes) : Print(bytes);
}

Status OutputFile::PackerStatus(bool succeeded) const {
  if (succeeded || !written_.ok()) return written_;
  const char* why = archive_error_string(packer_.get());
  return Failure("cannot write ", path_, ": ", why != nullptr ? why : "?");
}

Status WriteOutputFile(const std::string& path, std::string_view bytes) {
  ZIMO_ASSIGN_OR_RETURN(const auto file, OutputFile::Create(path));
  ZIMO_RETURN_IF_ERROR(file->Write(bytes));
  return file->Commit();
}

}  // namespace zimo
