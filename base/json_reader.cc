#include "base/json_reader.h"

#include <algorithm>
#include <istream>
#include <string_view>
#include <utility>

#include "base/json.h"
#include "base/utf8.h"

namespace zimo {
namespace {

bool IsOneOf(char c, std::string_view set) { return set.find(c) < set.size(); }

}  // namespace

JsonReader::JsonReader(Stream file, std::string encoding)
    : unpacker_({file.name, std::move(file.read), file.times_packed}),
      encoding_(std::move(encoding)),
      file_{std::move(file.name), {}} {}

std::optional<JsonReader::Entry> JsonReader::Read(bool one_line) {
  while (!SkipToEntry(one_line)) {
    // A bad entry may have taken the closing bracket with it.
    if (std::exchange(in_array_, false) && !met_bad_entry_) {
      Stop(Failure("it is cut short, as its array is never closed"));
    }
    if (!status_.ok()) return std::nullopt;
    StatusOr<std::optional<Stream>> next = unpacker_.Next();
    if (next.ok() && !*next) return std::nullopt;
    StatusOr<Stream> text =
        next.ok() ? Decode(next->value_or(Stream()), encoding_) : next.status();
    Stop(text.status());
    if (text.ok()) file_ = *std::move(text);
    line_ = 1;
    met_bad_entry_ = false;
  }
  Entry entry = {line_, one_line ? TakeToLineEnd(0) : TakeEntry()};
  // What a cut leaves of the last entry is no entry.
  if (status_.ok() || Has(1) || ParseJson(entry.text).ok()) return entry;
  return std::nullopt;
}

bool JsonReader::SkipToEntry(bool one_line) {
  while (Has(1)) {
    const char c = At(0);
    if (c == '#' || (c == '/' && At(1) == '/')) {
      TakeToLineEnd(0);
    } else if (c == kByteOrderMark[0] && Has(3) &&
               Rest().starts_with(kByteOrderMark)) {
      Take(3);  // Files that were joined have one each.
    } else if (IsOneOf(c, in_array_ ? " \t\n,]" : " \t\n")) {
      in_array_ &= c != ']';
      Take(1);
    } else if (c == '[' && !one_line && !in_array_ &&
               IsOneOf(At(FirstNotOf(" \t\n", 1)), "{]/#")) {
      // Any other array is a bad entry, and so is a line that a time opens.
      in_array_ = true;
      Take(1);
    } else {
      return true;
    }
  }
  return false;
}

std::string JsonReader::TakeEntry() {
  if (!in_array_) {
    // Nearly every entry is one line, and need not be parsed to find its end.
    const std::size_t size = LineEnd(0);
    const std::string_view line = Rest().substr(0, size);
    if (!line.starts_with('{') ||
        (line.ends_with('}') &&
         std::ranges::count(line, '{') == std::ranges::count(line, '}'))) {
      return TakeToLineEnd(size);
    }
  }
  // The library reads up to the object's end, or up to what is wrong with it.
  met_bad_entry_ |= At(0) != '{';
  setg(nullptr, nullptr, nullptr);
  std::istream stream(this);
  nlohmann::detail::json_sax_acceptor<Json> ignore_values;
  const bool whole =
      Json::sax_parse(stream, &ignore_values, Json::input_format_t::json,
                      /*strict=*/false, /*ignore_comments=*/true);
  const std::size_t parsed = gptr() - eback();
  if (!whole) return TakeBrokenEntry(parsed);
  if (in_array_) return Take(parsed);
  std::string text = TakeToLineEnd(parsed);
  if (Trim(text).ends_with(',')) text.resize(text.rfind(','));
  return text;
}

// A line that was cut short may have drawn the parser into the good lines after
// it, so those are read again, unless that is coming to take quadratic time.
std::string JsonReader::TakeBrokenEntry(std::size_t parsed) {
  met_bad_entry_ = true;
  const std::size_t column = column_;
  const bool opens_a_block = At(FirstNotOf(" \t", 1)) == '\n';
  read_again_ += parsed;
  std::string text =
      TakeToLineEnd(read_again_ > 4 * kMaxJsonBytes ? parsed - 1 : 0);
  // The rest of an indented object is no entry of its own.
  while (opens_a_block && Has(2)) {
    const std::size_t first = FirstNotOf(" \t", 1);
    if (first <= column + 1 && IsOneOf(At(first), "{]")) break;
    const std::string line = TakeToLineEnd(1);
    if (text.size() <= kMaxJsonBytes) text += line;
  }
  return text;
}

// Of a long line it gives only enough for ParseJson to refuse it.
std::string JsonReader::TakeToLineEnd(std::size_t from) {
  std::string text = Take(LineEnd(from));
  while (Has(1) && At(0) != '\n') Take(LineEnd(0));
  return text;
}

std::string JsonReader::Take(std::size_t size) {
  std::string text(Rest().substr(0, size));
  taken_ += std::ssize(text);
  const std::int64_t lines = std::ranges::count(text, '\n');
  line_ += lines;
  column_ = lines == 0 ? column_ + size : size - 1 - text.rfind('\n');
  read_again_ -= std::min(read_again_, 4 * size);
  return text;
}

std::size_t JsonReader::LineEnd(std::size_t from) {
  while (from <= kMaxJsonBytes && Has(from + 1) && At(from) != '\n') {
    from = std::min(Rest().find('\n', from), Rest().size());
  }
  return from;
}

std::size_t JsonReader::FirstNotOf(std::string_view blanks, std::size_t from) {
  while (from <= kMaxJsonBytes && IsOneOf(At(from), blanks)) ++from;
  return from;
}

bool JsonReader::Has(std::size_t size) {
  while (Rest().size() < size && file_.read) {
    const StatusOr<std::string> block = file_.read();
    Stop(block.status());
    if (!block.ok() || block->empty()) file_.read = nullptr;
    text_.erase(0, std::exchange(taken_, 0));
    if (block.ok()) text_ += *block;
  }
  return Rest().size() >= size;
}

void JsonReader::Stop(const Status& why) {
  if (why.ok() || !status_.ok()) return;
  status_ = BadInput(file_.name, ": ", why.message());
  damaged_ = why.code() == StatusCode::kFailure;
}

JsonReader::int_type JsonReader::underflow() {
  const std::size_t parsed = gptr() - eback();
  const bool more = parsed <= kMaxJsonBytes && Has(parsed + 1);
  char* const start = text_.data() + taken_;
  setg(start, start + parsed, start + (more ? Rest().size() : parsed));
  return more ? traits_type::to_int_type(*gptr()) : traits_type::eof();
}

}  // namespace zimo
