// The files of one training run:
//
//   config.textproto   what was asked for
//   bot.zimo           the policy as of the last checkpoint. A run that goes on
//                      from a bot keeps that here until it has a better one
//   last.zimo          in such a run, the policy as of the last checkpoint
//   bots/              finished bots, and earlier ones if the config keeps any
//   checkpoints/       the last few
//   metrics.jsonl and events.out.tfevents.*, which metrics_log.h writes

#ifndef ZIMO_TRAINING_RUN_RUN_FOLDER_H_
#define ZIMO_TRAINING_RUN_RUN_FOLDER_H_

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "agents/bot/bot_file.h"
#include "agents/checkpoint/checkpoint_file.h"
#include "base/file.h"
#include "base/status.h"
#include "proto/checkpoint.pb.h"

namespace zimo {

// Holds the folder's lock for as long as it lives.
class RunFolder {
 public:
  // Creates the folder if need be. Unless resuming, it must hold no run.
  static StatusOr<RunFolder> Open(const std::string& path, bool resume);
  // The first of runs/NAME-1, runs/NAME-2, ... that does not exist.
  static StatusOr<RunFolder> OpenFresh(const std::string& name);

  const std::filesystem::path& path() const { return path_; }
  std::string BotPath() const { return path_ / kBotFileName; }
  std::string LastPolicyPath() const { return path_ / "last.zimo"; }
  std::string ConfigPath() const { return path_ / "config.textproto"; }

  // The newest sound checkpoint, or nothing if none was ever written.
  StatusOr<std::optional<proto::Checkpoint>> LatestCheckpoint(
      const std::function<void(const std::string&)>& warn) const;

  // Writes the checkpoint and its bot. With `keep_bot`, bots/ gets a copy.
  Status Write(const proto::Checkpoint& checkpoint, bool keep_bot) const;
  Status WriteBot(const BotFile& bot) const;
  // Copies the bot of the run that ended at this checkpoint to bots/, where it
  // stays. Gives its bytes.
  StatusOr<std::string> KeepFinishedBot(const proto::Checkpoint& last) const;

 private:
  RunFolder() = default;
  Status KeepBot(const std::string& name, std::string_view bytes) const;

  std::filesystem::path path_;
  FilePointer lock_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_RUN_RUN_FOLDER_H_
