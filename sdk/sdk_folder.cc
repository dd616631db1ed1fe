#include "sdk/sdk_folder.h"

#include <unistd.h>

#include <cstdint>
#include <cstring>
#include <filesystem>
#include <map>
#include <string_view>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "base/file.h"
#include "base/json.h"
#include "base/version.h"
#include "env/rules/rules_json.h"

// From pack.sh: each file's path, a NUL, its size and its bytes; then a NUL.
extern "C" const char kZimoSdkFiles[];

namespace zimo {
namespace {

namespace fs = std::filesystem;

using Files = std::map<std::string, std::string_view>;

Files PackedFiles() {
  Files files;
  for (const char* at = kZimoSdkFiles; *at != '\0';) {
    const std::string path = at;
    at += path.size() + 1;
    std::uint64_t size = 0;
    std::memcpy(&size, at, sizeof(size));
    files[path] = {at + sizeof(size), size};
    at += sizeof(size) + size;
  }
  return files;
}

// Relative to itself, so that the folder can move.
std::string PkgConfigFile() {
  return absl::StrCat(
      "prefix=${pcfiledir}/../..\nlibdir=${prefix}/lib\n",
      "includedir=${prefix}/include\n\nName: zimo\n",
      "Description: Mahjong bots, hints and scores\nVersion: ", kVersion,
      "\nCflags: -I${includedir}\nLibs: -L${libdir} -lzimo\n",
      "Libs.private: -lm -pthread\n");
}

Status WriteFiles(const fs::path& folder, const Files& files) {
  for (const auto& [name, bytes] : files) {
    const fs::path path = folder / name;
    std::error_code error;
    fs::create_directories(path.parent_path(), error);
    if (error) {
      return Failure("cannot create ", path.parent_path().string(), ": ",
                     error.message());
    }
    ZIMO_RETURN_IF_ERROR(WriteFile(path, bytes));
  }
  return Ok();
}

bool IsDraft(const fs::path& entry) {
  return entry.filename().string().starts_with('.') &&
         entry.extension() == ".partial" &&
         ParseInteger(entry.stem().string().substr(1));
}

// Whether the folder holds only what a killed export of the same SDK leaves:
// its draft, and any files that it had moved out of that.
bool HoldsNothingElse(const fs::path& folder, const Files& files) {
  std::error_code error;
  bool has_draft = false;
  bool has_files = false;
  for (fs::recursive_directory_iterator entry(folder, error);
       !error && entry != end(entry); entry.increment(error)) {
    if (entry.depth() == 0 && IsDraft(entry->path())) {
      has_draft = true;
      entry.disable_recursion_pending();
      continue;
    }
    has_files = true;
    if (entry->is_directory(error) && !entry->is_symlink(error)) continue;
    const auto own = files.find(entry->path().lexically_relative(folder));
    if (own == files.end()) return false;
    const StatusOr<std::string> bytes =
        ReadFile(entry->path(), own->second.size());
    if (!bytes.ok() || *bytes != own->second) return false;
  }
  return !error && (has_draft || !has_files);
}

// Moves the files and not the folder, which may be someone's current one.
Status MoveFiles(const Files& files, const fs::path& from, const fs::path& to) {
  for (const auto& [name, bytes] : files) {
    std::error_code error;
    fs::create_directories((to / name).parent_path(), error);
    if (!error) fs::rename(from / name, to / name, error);
    if (error) {
      return Failure("cannot write ", to.string(), ": ", error.message());
    }
  }
  return Ok();
}

void RemoveDrafts(const fs::path& folder) {
  std::error_code ignored;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(folder, ignored)) {
    if (IsDraft(entry.path())) fs::remove_all(entry.path(), ignored);
  }
}

}  // namespace

Status WriteSdkFolder(const std::string& path, const BotFile& bot,
                      const Rules& rules) {
  const std::string bot_bytes = SerializeBotFile(bot);
  const std::string rules_text = PrettyJson(RulesToJson(rules)) + "\n";
  const std::string pkg_config = PkgConfigFile();
  Files files = PackedFiles();
  files[std::string(kBotFileName)] = bot_bytes;
  files["rules.json"] = rules_text;
  files["lib/pkgconfig/zimo.pc"] = pkg_config;

  std::error_code ignored;
  const bool existed = fs::exists(path, ignored);
  if (existed && !HoldsNothingElse(path, files)) {
    return BadInput(path,
                    " already exists; the SDK needs a new or empty folder");
  }
  const fs::path draft =
      fs::path(path) / absl::StrCat(".", getpid(), ".partial");
  Status status = WriteFiles(draft, files);
  if (status.ok()) status = MoveFiles(files, draft, path);
  RemoveDrafts(path);
  if (!status.ok() && !existed) fs::remove(path, ignored);
  return status;
}

}  // namespace zimo
