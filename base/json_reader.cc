#include "base/json_reader.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <string_view>
#include <utility>

namespace zimo {
namespace {

constexpr int kInputWaitMilliseconds = 100;
constexpr std::size_t kLongestLookAhead = 4096;
// The last entry of a file that ends inside its array. It is not valid JSON.
constexpr std::string_view kUnclosedArray = "[";

bool IsOneOf(int c, std::string_view set) {
  return c > 0 && set.find(static_cast<char>(c)) != std::string_view::npos;
}

bool IsBlank(int c) { return IsOneOf(c, " \t\n"); }

// Follows strings and brackets, without judging the rest.
class Nesting {
 public:
  int depth() const { return depth_; }
  bool in_string() const { return in_string_; }

  void Add(int c) {
    if (escaped_) {
      escaped_ = false;
    } else if (c == '"') {
      in_string_ = !in_string_;
    } else if (in_string_) {
      escaped_ = c == '\\';
    } else if (depth_ <= static_cast<int>(kMaxJsonBytes) && depth_ >= 0) {
      depth_ += (c == '{' || c == '[') - (c == '}' || c == ']');
    }
  }

 private:
  int depth_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
};

}  // namespace

StatusOr<JsonReader> JsonReader::Open(const std::string& path) {
  JsonReader reader;
  reader.path_ = path == "-" ? "standard input" : path;
  if (path == "-") return reader;
  reader.file_.reset(std::fopen(path.c_str(), "rb"));
  if (!reader.file_) {
    return BadInput("cannot read ", path, ": ", LastSystemError());
  }
  reader.descriptor_ = fileno(reader.file_.get());
  if (Lowercase(path).ends_with(".gz")) {
    reader.gzip_.reset(gzopen(path.c_str(), "rb"), gzclose);
    if (!reader.gzip_) {
      return BadInput("cannot read ", path, ": ", LastSystemError());
    }
  }
  return reader;
}

std::optional<JsonReader::Entry> JsonReader::Next() {
  const std::optional<Text> entry = NextText();
  if (!entry) return std::nullopt;
  if (entry->text == kUnclosedArray) {
    return Entry{entry->line, BadInput("the array is never closed")};
  }
  return Entry{entry->line, ParseJson(entry->text)};
}

std::optional<JsonReader::Text> JsonReader::NextText() {
  SkipBetweenEntries();
  if (!started_ && OpensArray()) {
    Take();
    in_array_ = true;
    SkipBetweenEntries();
  }
  started_ = true;
  const std::int64_t line = line_;
  if (Peek() != kEnd) return Text{line, TakeEntryText()};
  if (!in_array_) return std::nullopt;
  in_array_ = false;
  return Text{line, std::string(kUnclosedArray)};
}

void JsonReader::SkipBetweenEntries() {
  while (true) {
    const int c = Peek();
    if (c == '#' || (c == '/' && Peek(1) == '/')) {
      while (Peek() != '\n' && Peek() != kEnd) Take();
    } else if (IsBlank(c) || (in_array_ && c == ',')) {
      Take();
    } else if (in_array_ && c == ']') {
      Take();
      in_array_ = false;
    } else {
      return;
    }
  }
}

// Any other array is one bad entry.
bool JsonReader::OpensArray() {
  if (Peek() != '[') return false;
  for (std::size_t ahead = 1; ahead < kLongestLookAhead; ++ahead) {
    if (prompt_ && taken_ + ahead == text_.size() && !InputIsWaiting()) break;
    if (!IsBlank(Peek(ahead))) return Peek(ahead) == '{';
  }
  return false;
}

// A pretty-printed object goes on with an indent, a key or a closing bracket,
// where the line after a truncated one starts afresh.
bool JsonReader::NextLineContinues() {
  if (prompt_ && taken_ == text_.size() && !InputIsWaiting()) return false;
  return IsBlank(Peek()) || IsOneOf(Peek(), "\"}]");
}

std::string JsonReader::TakeEntryText() {
  std::string text;
  Nesting nesting;
  while (Peek() != kEnd) {
    // Only in an array can an entry end before its line does.
    std::string_view piece = std::string_view(text_).substr(taken_);
    piece = piece.substr(
        0, in_array_ ? 1 : std::min(piece.find('\n'), piece.size()) + 1);
    const char c = piece.back();
    taken_ += piece.size();
    line_ += c == '\n';
    // Anything past the limit is enough for the parser to refuse it.
    if (text.size() <= kMaxJsonBytes) text += piece;
    for (const char byte : piece) nesting.Add(byte);
    const bool closed = nesting.depth() <= 0 && !nesting.in_string();
    if (in_array_ && closed && IsOneOf(Peek(), ",]\n")) break;
    if (c != '\n') continue;
    if (closed || nesting.in_string()) break;
    if (!in_array_ && !NextLineContinues()) break;
  }
  return text;
}

int JsonReader::Peek(std::size_t ahead) {
  while (taken_ + ahead >= text_.size()) {
    if (!Fill()) return kEnd;
  }
  return static_cast<unsigned char>(text_[taken_ + ahead]);
}

int JsonReader::Take() {
  const int c = Peek();
  taken_ += c != kEnd;
  line_ += c == '\n';
  return c;
}

bool JsonReader::Fill() {
  if (ended_) return false;
  text_.erase(0, taken_);
  taken_ = 0;
  std::string bytes;
  ReadBlock(bytes);
  if (!decoder_ && !StartDecoding(bytes)) return false;
  decoder_->Add(bytes, text_);
  if (ended_) decoder_->Finish(text_);
  return true;
}

void JsonReader::ReadBlock(std::string& bytes) {
  std::array<char, 1 << 16> block;
  const ssize_t size = gzip_ ? gzread(gzip_.get(), block.data(), block.size())
                             : read(descriptor_, block.data(), block.size());
  if (gzip_) {
    // A file that is cut short reads like any other, but leaves an error here,
    // which the next read clears.
    int error = Z_OK;
    const char* path_and_reason = gzerror(gzip_.get(), &error);
    if (error != Z_OK) status_ = BadInput("cannot unzip ", path_and_reason);
  } else if (size < 0 && errno != EINTR) {
    status_ = BadInput("cannot read ", path_, ": ", LastSystemError());
  }
  if (size > 0) bytes.append(block.data(), size);
  ended_ = size <= 0;
}

// A pipe may deliver a byte at a time, which is too little for the decoder to
// judge by. But whoever has written a whole line may be waiting for its answer.
bool JsonReader::StartDecoding(std::string& bytes) {
  while (
      !ended_ && bytes.size() < TextDecoder::kSampleBytes &&
      (bytes.find_first_of("\r\n") == std::string::npos || InputIsWaiting())) {
    ReadBlock(bytes);
  }
  StatusOr<TextDecoder> decoder = TextDecoder::For(bytes);
  if (decoder.ok()) {
    decoder_ = *std::move(decoder);
  } else {
    status_ = decoder.status();
    ended_ = true;
  }
  return decoder_.has_value();
}

bool JsonReader::InputIsWaiting() {
  pollfd request = {.fd = descriptor_, .events = POLLIN, .revents = 0};
  return poll(&request, 1, kInputWaitMilliseconds) > 0;
}

}  // namespace zimo
