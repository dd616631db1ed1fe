// Archives and compressed files, made in memory.

#ifndef ZIMO_TESTS_SUPPORT_PACKED_H_
#define ZIMO_TESTS_SUPPORT_PACKED_H_

#include <archive.h>
#include <archive_entry.h>

#include <cstddef>
#include <map>
#include <string>

namespace zimo {

// `files` has each one's bytes by its name. The format and the filter go by
// libarchive's names, and "raw" is a lone file.
inline std::string Packed(const std::map<std::string, std::string>& files,
                          const char* format, const char* filter = nullptr) {
  std::string packed;
  archive* writer = archive_write_new();
  archive_write_set_format_by_name(writer, format);
  if (filter != nullptr) archive_write_add_filter_by_name(writer, filter);
  archive_write_set_bytes_in_last_block(writer, 1);
  archive_write_open(
      writer, &packed, nullptr,
      [](archive*, void* out, const void* bytes, std::size_t size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(bytes),
                                               size);
        return static_cast<la_ssize_t>(size);
      },
      nullptr);
  for (const auto& [name, bytes] : files) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, std::ssize(bytes));
    archive_write_header(writer, entry);
    archive_write_data(writer, bytes.data(), bytes.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return packed;
}

}  // namespace zimo

#endif  // ZIMO_TESTS_SUPPORT_PACKED_H_
