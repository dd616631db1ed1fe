#include "logs/log_reader.h"

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <system_error>
#include <utility>

#include "base/input_file.h"
#include "base/json.h"
#include "env/query/botzone_tiles.h"
#include "env/query/json_fields.h"
#include "logs/contest_log.h"

namespace zimo {
namespace {

constexpr std::size_t kBatchEntries = 512;
constexpr std::size_t kBatchBytes = std::size_t{8} << 20;
constexpr std::size_t kMostRoomsKept = 512;

// Those in a folder come in the order of their paths, without hidden ones.
Status AddFiles(const std::string& path, std::vector<std::string>& files) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (path != "-" && !fs::exists(path, error)) {
    return BadInput("cannot read ", path, ": no such file");
  }
  if (path == "-" || !fs::is_directory(path, error)) {
    files.push_back(path);
    return Ok();
  }
  std::set<std::string> found;
  for (fs::recursive_directory_iterator entry(path, error);
       !error && entry != end(entry); entry.increment(error)) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (std::error_code ignored; entry->is_regular_file(ignored)) {
      found.insert(entry->path());
    }
  }
  if (error) return BadInput("cannot read ", path, ": ", error.message());
  if (found.empty()) return BadInput(path, ": the folder holds no files");
  files.insert(files.end(), found.begin(), found.end());
  return Ok();
}

}  // namespace

unsigned LoggedHand::SeatsOf(const std::set<std::string>& players) const {
  if (players.empty()) return kEverySeat;
  unsigned seats = 0;
  for (std::size_t seat = 0; log && seat < log->players.size(); ++seat) {
    if (players.contains(log->players[seat])) seats |= 1U << seat;
  }
  return seats;
}

std::string DescribeDisagreement(const LoggedHand& hand) {
  if (!hand.verdict.disagreement) return "";
  const Disagreement& fault = *hand.verdict.disagreement;
  return Cat(hand.path, ", line ", hand.line,
             fault.event ? Cat(", event ", *fault.event) : "", ": ", fault.why);
}

LoggedHand HandReader::Read(std::string_view text) {
  LoggedHand hand;
  std::optional<int> event;
  if (const Status read = ReadInto(text, hand, event); !read.ok()) {
    hand.readable = false;
    hand.verdict.disagreement = {event, "a line that cannot be read",
                                 read.message()};
  }
  return hand;
}

Status HandReader::ReadInto(std::string_view text, LoggedHand& hand,
                            std::optional<int>& event) {
  if (OpensContestLog(text)) {
    ZIMO_ASSIGN_OR_RETURN(ContestLog read, ReadContestLog(text));
    hand.id = read.id;
    ZIMO_ASSIGN_OR_RETURN(hand.room, RoomOf({{"rules", kBotzoneRules}}));
    hand.verdict = Referee(*hand.room, read.log);
    hand.log = std::move(read.log);
    return Ok();
  }
  ZIMO_ASSIGN_OR_RETURN(const LogText parsed,
                        ParseLogText(text, options_.tile_codes));
  const JsonFields fields(parsed.fields);
  ZIMO_RETURN_IF_ERROR(fields.status());
  if (const Json* id = fields.Find("id")) hand.id = *id;
  if (!options_.rules && !fields.Has("rules")) {
    return BadInput("rules: is missing; name them in each hand, or for all ",
                    "hands with --rules");
  }
  ZIMO_ASSIGN_OR_RETURN(hand.room, RoomOf(parsed.fields));
  if (!parsed.events && fields.Has("wall")) {
    ZIMO_ASSIGN_OR_RETURN(Record record,
                          RecordFromJson(*hand.room, parsed.fields));
    ZIMO_ASSIGN_OR_RETURN(const std::vector<Points> scores,
                          ReadScores(parsed.fields, hand.room->players()));
    hand.verdict = Referee(*hand.room, std::move(record), scores);
    return Ok();
  }
  if (parsed.events && !parsed.bad_event.ok()) {
    event = static_cast<int>(parsed.events->size());
    return parsed.bad_event;
  }
  ZIMO_ASSIGN_OR_RETURN(Log log, ReadLog(parsed, options_.tile_codes));
  hand.verdict = Referee(*hand.room, log);
  hand.log = std::move(log);
  return Ok();
}

StatusOr<std::shared_ptr<const Room>> HandReader::RoomOf(const Json& entry) {
  const Json* named =
      options_.rules ? nullptr : JsonFields(entry).Find("rules");
  const std::string key = named == nullptr ? "" : PrintJson(*named);
  if (const auto known = rooms_.find(key); known != rooms_.end()) {
    return known->second;
  }
  ZIMO_ASSIGN_OR_RETURN(Room room, options_.rules
                                       ? Room::Create(*options_.rules)
                                       : ReadRoom(entry));
  if (rooms_.size() == kMostRoomsKept) rooms_.clear();
  return rooms_[key] = std::make_shared<const Room>(std::move(room));
}

StatusOr<std::unique_ptr<LogReader>> LogReader::Open(
    const std::vector<std::string>& paths, const LogOptions& options) {
  ZIMO_RETURN_IF_ERROR(CheckThreads(options.threads));
  if (options.shard < 0 || options.shard >= options.shards) {
    return BadInput("there is no shard ", options.shard, " of ",
                    options.shards);
  }
  // A mistyped name is better found now than after an hour of reading.
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    ZIMO_RETURN_IF_ERROR(AddFiles(path, files));
  }
  return std::unique_ptr<LogReader>(new LogReader(std::move(files), options));
}

StatusOr<std::unique_ptr<LogReader>> LogReader::OpenBytes(
    std::string name, std::string bytes, const LogOptions& options) {
  ZIMO_ASSIGN_OR_RETURN(std::unique_ptr<LogReader> reader, Open({}, options));
  reader->file_.emplace(StreamOf(std::move(name), std::move(bytes)),
                        options.encoding);
  return reader;
}

LogReader::LogReader(std::vector<std::string> paths, const LogOptions& options)
    : paths_(std::move(paths)), options_(options), pool_(options.threads) {
  for (int worker = 0; worker < pool_.size(); ++worker) {
    readers_.emplace_back(options_);
  }
}

const LoggedHand* LogReader::Next() {
  if (next_hand_ == hands_.size()) {
    if (entries_.empty()) ReadEntries();
    RefereeBatch();
  }
  if (hands_.empty()) {
    if (!refused() && unreadable_ > 0 && unreadable_ == entries_seen_) {
      refusal_ = BadInput("no line can be read as a hand; the first is ",
                          first_unreadable_);
    }
    return nullptr;
  }
  const LoggedHand& hand = hands_[next_hand_++];
  if (!hand.readable && unreadable_++ == 0) {
    first_unreadable_ = DescribeDisagreement(hand);
  }
  return &hand;
}

Status LogReader::status() const {
  std::vector<std::string> lines = damage_;
  if (refused()) lines.push_back(refusal_.message());
  return lines.empty() ? Ok() : BadInput(Join(lines, "\n"));
}

// A hand in the contest's text is many lines. It ends where another entry or
// another file begins.
std::optional<LogReader::Entry> LogReader::NextEntry(JsonReader& file) {
  const auto read_line = [&file]() -> std::optional<Entry> {
    std::optional<JsonReader::Entry> line = file.Next();
    if (!line) return std::nullopt;
    return Entry{file.name(), line->line, std::move(line->text)};
  };
  std::optional<Entry> entry = std::exchange(read_ahead_, std::nullopt);
  if (!entry) entry = read_line();
  if (!entry || !OpensContestLog(entry->text)) return entry;
  while ((read_ahead_ = read_line()) && read_ahead_->path == entry->path &&
         !OpensContestLog(read_ahead_->text) &&
         !read_ahead_->text.starts_with('{')) {
    if (entry->text.size() <= kMostContestLogBytes) {
      entry->text += '\n' + read_ahead_->text;
    }
  }
  return entry;
}

void LogReader::ReadEntries() {
  std::size_t bytes = 0;
  while (!refused() && entries_.size() < kBatchEntries && bytes < kBatchBytes) {
    if (!file_) {
      if (next_path_ == paths_.size()) return;
      StatusOr<Stream> file = OpenFile(paths_[next_path_++]);
      refusal_ = file.status();
      if (file.ok()) file_.emplace(*std::move(file), options_.encoding);
    } else if (std::optional<Entry> entry = NextEntry(*file_)) {
      if (entries_seen_++ % options_.shards != options_.shard) continue;
      bytes += entry->text.size();
      entries_.push_back(*std::move(entry));
    } else {
      CloseFile(*file_);
      file_.reset();
    }
  }
}

void LogReader::CloseFile(const JsonReader& file) {
  const std::int64_t entries =
      entries_seen_ - std::exchange(entries_before_file_, entries_seen_);
  if (file.damaged()) {
    damage_.push_back(Cat(file.status().message(), "; the ", entries,
                          " hand(s) before that were read"));
  } else if (!file.status().ok()) {
    refusal_ = file.status();
  } else if (entries == 0) {
    damage_.push_back(Cat(file.name(), ": it is empty, and holds no hand"));
  }
}

// One worker first reads the next batch, while the others start on this one.
void LogReader::RefereeBatch() {
  const std::vector<Entry> batch = std::exchange(entries_, {});
  hands_.resize(batch.size());
  next_hand_ = 0;
  std::atomic<std::size_t> next = 0;
  pool_.Run([&](int worker) {
    if (worker == 0) ReadEntries();
    for (std::size_t at = next++; at < batch.size(); at = next++) {
      hands_[at] = readers_[worker].Read(batch[at].text);
      hands_[at].path = batch[at].path;
      hands_[at].line = batch[at].line;
    }
  });
}

}  // namespace zimo
