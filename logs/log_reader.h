// Streams files of logs and records, refereed on several threads, in the files'
// own order. Memory stays flat, and a bad line spoils only itself.
//
//   ZIMO_ASSIGN_OR_RETURN(const auto reader, LogReader::Open({path}, {}));
//   while (const LoggedHand* hand = reader->Next()) {
//     if (!hand->verdict.ok()) continue;
//     ForEachExample(*hand->room, hand->verdict, kEverySeat, learn_from);
//   }
//   ZIMO_RETURN_IF_ERROR(reader->status());

#ifndef ZIMO_LOGS_LOG_READER_H_
#define ZIMO_LOGS_LOG_READER_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"
#include "base/json_reader.h"
#include "base/status.h"
#include "base/thread_pool.h"
#include "env/room.h"
#include "logs/examples.h"
#include "logs/log.h"
#include "logs/referee.h"

namespace zimo {

struct LogOptions {
  // For every hand, whatever rules it names.
  std::optional<Rules> rules = {};
  TileCodes tile_codes = {};
  std::string encoding = {};  // Of files with no byte-order mark.
  int threads = 1;
  // Reads only every `shards`th entry, from entry `shard`.
  int shard = 0;
  int shards = 1;
};

struct LoggedHand {
  // A bit for each seat that one of `players` holds. Empty chooses every seat.
  unsigned SeatsOf(const std::set<std::string>& players) const;

  // False if it has not even the form of a log or a record.
  bool readable = true;
  std::string path;
  std::int64_t line = 0;
  Json id;  // Null if it has none.
  // Null if its rules cannot be read.
  std::shared_ptr<const Room> room;
  // None for a record, and for an entry that cannot be read.
  std::optional<Log> log;
  Verdict verdict;
};

// As in "hands.jsonl, line 3, event 17: seat 2 plays chow 3m, but ...".
std::string DescribeDisagreement(const LoggedHand& hand);

// Referees entries one at a time, and remembers their rooms.
class HandReader {
 public:
  explicit HandReader(const LogOptions& options) : options_(options) {}

  LoggedHand Read(std::string_view text);

 private:
  Status ReadInto(std::string_view text, LoggedHand& hand,
                  std::optional<int>& event);
  StatusOr<std::shared_ptr<const Room>> RoomOf(const Json& entry);

  const LogOptions& options_;
  std::map<std::string, std::shared_ptr<const Room>> rooms_;
};

class LogReader {
 public:
  // Each is a file, a folder of them, or `-` for standard input.
  static StatusOr<std::unique_ptr<LogReader>> Open(
      const std::vector<std::string>& paths, const LogOptions& options);
  static StatusOr<std::unique_ptr<LogReader>> OpenBytes(
      std::string name, std::string bytes, const LogOptions& options);

  // Valid until the next call. Null at the end.
  const LoggedHand* Next();

  // After the last hand, this has a line for each file that is empty, cut short
  // or damaged. The whole hands before the damage were given, and so were those
  // of the other files, unless refused().
  Status status() const;
  // Reading stopped at a file that cannot be opened or is past a limit, or not
  // one line could be read.
  bool refused() const { return !refusal_.ok(); }

 private:
  struct Entry {
    std::string path;
    std::int64_t line;
    std::string text;
  };

  LogReader(std::vector<std::string> paths, const LogOptions& options);

  std::optional<Entry> NextEntry(JsonReader& file);
  void ReadEntries();
  void CloseFile(const JsonReader& file);
  void RefereeBatch();

  const std::vector<std::string> paths_;
  const LogOptions options_;
  ThreadPool pool_;
  std::vector<HandReader> readers_;  // By worker.
  std::size_t next_path_ = 0;
  std::optional<JsonReader> file_;
  std::optional<Entry> read_ahead_;
  std::int64_t entries_seen_ = 0;
  std::int64_t entries_before_file_ = 0;
  std::int64_t unreadable_ = 0;
  std::string first_unreadable_;
  std::vector<std::string> damage_;
  Status refusal_;
  std::vector<Entry> entries_;  // Read, and not yet refereed.
  std::vector<LoggedHand> hands_;
  std::size_t next_hand_ = 0;
};

}  // namespace zimo

#endif  // ZIMO_LOGS_LOG_READER_H_
