#include "training/run/run_folder.h"

#include <sys/file.h>

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "training/networks/stored_network.h"

namespace zimo {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kCheckpointsKept = 3;

// Left by a trainer that was killed while writing.
void RemoveDrafts(const fs::path& folder) {
  std::error_code ignored;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(folder, ignored)) {
    if (entry.path().extension() == ".partial") fs::remove(entry, ignored);
  }
}

}  // namespace

StatusOr<RunFolder> RunFolder::Open(const std::string& path, bool resume) {
  RunFolder folder;
  folder.path_ = path;
  std::error_code error;
  fs::create_directories(folder.path_, error);
  if (error) return Failure("cannot create ", path, ": ", error.message());
  // The system drops the lock when the process ends, however it ends.
  folder.lock_.reset(std::fopen((folder.path_ / ".lock").c_str(), "ae"));
  if (!folder.lock_) {
    return Failure("cannot write in ", path, ": ", LastSystemError());
  }
  if (flock(fileno(folder.lock_.get()), LOCK_EX | LOCK_NB) != 0) {
    return BadInput("another trainer is running in ", path);
  }
  const bool holds_checkpoints = !CheckpointsIn(path).empty();
  const bool holds_bot = fs::exists(folder.BotPath(), error);
  if (!resume && (holds_checkpoints || holds_bot)) {
    return BadInput(path,
                    " already holds a run; go on with it by --resume, or ",
                    "choose another --out");
  }
  if (holds_bot && !holds_checkpoints) {
    return BadInput(
        path, " holds a bot but no checkpoint; to build on it, use --init ",
        "with another --out");
  }
  fs::create_directories(folder.path_ / "checkpoints", error);
  for (const fs::path& place :
       {folder.path_, folder.path_ / "checkpoints", folder.path_ / "bots"}) {
    if (resume) RemoveDrafts(place);
  }
  return folder;
}

StatusOr<RunFolder> RunFolder::OpenFresh(const std::string& name) {
  for (int number = 1;; ++number) {
    const std::string path = absl::StrCat("runs/", name, "-", number);
    std::error_code error;
    if (fs::create_directories(path, error) || error) {
      return Open(path, /*resume=*/false);
    }
  }
}

StatusOr<std::optional<proto::Checkpoint>> RunFolder::LatestCheckpoint(
    const std::function<void(const std::string&)>& warn) const {
  std::vector<fs::path> damaged;
  for (const fs::path& file : CheckpointsIn(path_)) {
    ZIMO_ASSIGN_OR_RETURN(const std::string bytes,
                          ReadFile(file, kMaxCheckpointBytes));
    StatusOr<proto::Checkpoint> checkpoint = ParseCheckpoint(bytes);
    if (checkpoint.ok()) {
      // Set aside, so that they do not crowd out the sound ones to come.
      std::error_code ignored;
      for (const fs::path& bad : damaged) {
        fs::rename(bad, bad.string() + ".damaged", ignored);
      }
      return std::optional(*std::move(checkpoint));
    }
    if (checkpoint.status().code() == StatusCode::kBadInput) {
      return checkpoint.status().In(file.string());
    }
    warn(absl::StrCat(file.string(), " is damaged (",
                      checkpoint.status().message(),
                      "); falling back to the one before"));
    damaged.push_back(file);
  }
  if (damaged.empty()) return std::nullopt;
  return Failure("every checkpoint in ", path_.string(),
                 " is damaged; start a new run with --init ", BotPath());
}

Status RunFolder::Write(const proto::Checkpoint& checkpoint,
                        bool keep_bot) const {
  if (const auto sane = LoadNetworks(checkpoint); !sane.ok()) {
    return Failure("training has diverged: ", sane.status().message());
  }
  ZIMO_ASSIGN_OR_RETURN(const BotFile bot, BotIn(checkpoint));
  const std::string bot_bytes = SerializeBotFile(bot);
  // Before the checkpoint, so that a run that is killed here keeps it later.
  if (keep_bot) {
    ZIMO_RETURN_IF_ERROR(
        KeepBot(absl::StrFormat("%012d.zimo", checkpoint.steps()), bot_bytes));
  }
  const std::string name =
      absl::StrFormat("%09d%s", checkpoint.updates(), kCheckpointExtension);
  ZIMO_RETURN_IF_ERROR(
      WriteFile(path_ / "checkpoints" / name, SerializeCheckpoint(checkpoint)));
  const std::string& start = checkpoint.start_bot();
  ZIMO_RETURN_IF_ERROR(
      WriteFile(start.empty() ? BotPath() : LastPolicyPath(), bot_bytes));
  std::error_code ignored;
  if (!fs::exists(BotPath(), ignored)) {
    ZIMO_RETURN_IF_ERROR(WriteFile(BotPath(), start));
  }
  const std::vector<fs::path> files = CheckpointsIn(path_);
  for (std::size_t i = kCheckpointsKept; i < files.size(); ++i) {
    fs::remove(files[i], ignored);
  }
  return Ok();
}

Status RunFolder::WriteBot(const BotFile& bot) const {
  return WriteFile(BotPath(), SerializeBotFile(bot));
}

StatusOr<std::string> RunFolder::KeepFinishedBot(
    const proto::Checkpoint& last) const {
  StatusOr<std::string> bytes = ReadFile(BotPath(), kMaxBotBytes);
  if (!bytes.ok() || !ParseBotFile(*bytes).ok()) {
    ZIMO_ASSIGN_OR_RETURN(const BotFile bot, BotIn(last));
    bytes = SerializeBotFile(bot);
  }
  ZIMO_RETURN_IF_ERROR(
      KeepBot(absl::StrFormat("finished-%012d.zimo", last.steps()), *bytes));
  return bytes;
}

Status RunFolder::KeepBot(const std::string& name,
                          std::string_view bytes) const {
  std::error_code ignored;
  fs::create_directories(path_ / "bots", ignored);
  return WriteFile(path_ / "bots" / name, bytes);
}

}  // namespace zimo
