#include "web/uploads.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "base/json.h"

namespace zimo {
namespace {

// For the reader's messages. The page knows the real name, and adds it.
constexpr char kName[] = "the file";

std::string WithoutName(const std::string& message) {
  const std::string name = Cat(kName, ": ");
  return message.starts_with(name) ? message.substr(name.size()) : message;
}

std::string WhatIsWrong(const LoggedHand& hand) {
  const Disagreement& fault = *hand.verdict.disagreement;
  return Cat(fault.event ? Cat("event ", *fault.event, ": ") : "", fault.why);
}

}  // namespace

Uploads::Uploads(LogOptions options) : options_(std::move(options)) {}

StatusOr<Json> Uploads::Add(const std::string& id, std::string_view bytes) {
  ZIMO_ASSIGN_OR_RETURN(
      const auto reader,
      LogReader::OpenBytes(kName, std::string(bytes), options_));
  Json json = {{"file", id}};
  int hands = 0;
  int sound = 0;
  std::string first_fault;
  while (const LoggedHand* hand = reader->Next()) {
    ++hands;
    if (hand->verdict.ok()) {
      if (sound++ == 0) json["first_sound"] = hands;
    } else if (first_fault.empty()) {
      first_fault = WhatIsWrong(*hand);
      json["first_fault"] = FaultToJson(*hand);
      json["first_fault"]["hand"] = hands;
    }
  }
  const std::string damage = WithoutName(reader->status().message());
  if (sound == 0) return BadInput(hands == 0 ? damage : first_fault);
  json["hands"] = hands;
  json["sound"] = sound;
  if (!damage.empty()) json["damage"] = damage;
  Keep({id, std::make_shared<const std::string>(bytes), hands});
  return json;
}

StatusOr<LoggedHand> Uploads::Hand(const std::string& id, int number) {
  ZIMO_ASSIGN_OR_RETURN(const File file, Find(id));
  if (number < 1 || number > file.hands) {
    return BadInput("hand: must be a whole number from 1 to ", file.hands);
  }
  // With a shard for each hand, the reader referees only the one that is asked.
  LogOptions options = options_;
  options.shard = number - 1;
  options.shards = file.hands;
  ZIMO_ASSIGN_OR_RETURN(const auto reader,
                        LogReader::OpenBytes(kName, *file.bytes, options));
  const LoggedHand* found = reader->Next();
  if (found == nullptr) return Failure("hand ", number, " has gone missing");
  return *found;
}

StatusOr<Json> Uploads::Rate(const std::string& id,
                             const JudgeMaker& make_judge,
                             std::chrono::milliseconds time) {
  ZIMO_ASSIGN_OR_RETURN(const File file, Find(id));
  const std::scoped_lock lock(file.so_far->mutex);
  std::optional<Ratings>& ratings = file.so_far->ratings;
  if (!ratings) {
    ZIMO_ASSIGN_OR_RETURN(auto reader,
                          LogReader::OpenBytes(kName, *file.bytes, options_));
    ratings.emplace(std::move(reader));
  }
  if (const Status status = ratings->Advance(make_judge, time); !status.ok()) {
    ratings.reset();
    return status;
  }
  return ratings->ToJson();
}

void Uploads::Keep(File file) {
  const std::scoped_lock lock(mutex_);
  files_.push_front(std::move(file));
  std::size_t bytes = 0;
  for (const File& kept : files_) bytes += kept.bytes->size();
  while (files_.size() > kMostFilesKept || bytes > kMostBytesKept) {
    bytes -= files_.back().bytes->size();
    files_.pop_back();
  }
}

StatusOr<Uploads::File> Uploads::Find(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  const auto file = std::ranges::find(files_, id, &File::id);
  if (file == files_.end()) {
    return BadInput("this file is closed; open it again");
  }
  files_.splice(files_.begin(), files_, file);
  return *file;
}

Json FaultToJson(const LoggedHand& hand) {
  return {{"line", hand.line}, {"why", WhatIsWrong(hand)}};
}

}  // namespace zimo
