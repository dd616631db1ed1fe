// Reads the JSON entries of a file: one a line, or indented, or in one array,
// with blank lines and comment lines between them. Memory stays flat, and a bad
// entry does not spoil the next.

#ifndef ZIMO_BASE_JSON_READER_H_
#define ZIMO_BASE_JSON_READER_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <streambuf>
#include <string>

#include "base/input_file.h"
#include "base/status.h"

namespace zimo {

class JsonReader : private std::streambuf {
 public:
  struct Entry {
    std::int64_t line;  // Where it starts, from 1.
    std::string text;   // For ParseJson, which says what is wrong with it.
  };

  // Of a file, or of each that an archive holds. `encoding` is as for Decode.
  JsonReader(Stream file, std::string encoding);

  // Nothing at the end of the input.
  std::optional<Entry> Next() { return Read(/*one_line=*/false); }
  // For a service, whose client waits for each answer: it never reads on.
  std::optional<Entry> NextLine() { return Read(/*one_line=*/true); }

  // Of the file that the last entry came from.
  const std::string& name() const { return file_.name; }
  // After the last entry: whether the input was read to its end. If not,
  // damaged() tells a cut or corrupt file from one that is refused.
  const Status& status() const { return status_; }
  bool damaged() const { return damaged_; }

 private:
  std::optional<Entry> Read(bool one_line);
  bool SkipToEntry(bool one_line);
  std::string TakeEntry();
  std::string TakeBrokenEntry(std::size_t parsed);
  // Sizes and places count from the first character that is not yet taken.
  std::string TakeToLineEnd(std::size_t from);
  std::string Take(std::size_t size);
  std::size_t LineEnd(std::size_t from);
  std::size_t FirstNotOf(std::string_view blanks, std::size_t from);
  char At(std::size_t place) { return Has(place + 1) ? Rest()[place] : '\0'; }
  std::string_view Rest() const {
    return {text_.begin() + taken_, text_.end()};
  }
  bool Has(std::size_t size);
  void Stop(const Status& why);
  int_type underflow() override;

  Unpacker unpacker_;
  std::string encoding_;
  Stream file_;
  std::string text_;
  std::ptrdiff_t taken_ = 0;
  std::int64_t line_ = 1;
  std::size_t column_ = 0;
  std::size_t read_again_ = 0;
  bool in_array_ = false;
  bool met_bad_entry_ = false;
  Status status_;
  bool damaged_ = false;
};

}  // namespace zimo

#endif  // ZIMO_BASE_JSON_READER_H_
