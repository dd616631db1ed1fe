// Reads JSON Lines as people save them: in UTF-8 or UTF-16, with any line ends,
// blank lines and comment lines, or as pretty-printed objects or one array.
// Memory stays flat, and one bad entry does not spoil the next.

#ifndef ZIMO_BASE_JSON_READER_H_
#define ZIMO_BASE_JSON_READER_H_

#include <zlib.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "base/charset.h"
#include "base/file.h"
#include "base/json.h"
#include "base/status.h"

namespace zimo {

class JsonReader {
 public:
  struct Entry {
    std::int64_t line;  // Where it starts, from 1.
    StatusOr<Json> json;
  };

  struct Text {
    std::int64_t line;
    std::string text;
  };

  // `-` is standard input. A file whose name ends in .gz is decompressed.
  static StatusOr<JsonReader> Open(const std::string& path);

  // For a service, whose client waits for each answer: an unfinished line is
  // an error unless more follows at once.
  void AnswerPromptly() { prompt_ = true; }

  // Nothing at the end of the input, or when a signal interrupts the wait.
  std::optional<Entry> Next();
  // The same, for a caller that parses it elsewhere.
  std::optional<Text> NextText();

  // After the last entry: whether the input was read to its end.
  const Status& status() const { return status_; }

 private:
  static constexpr int kEnd = -1;

  JsonReader() = default;
  int Peek(std::size_t ahead = 0);
  int Take();
  bool Fill();
  void ReadBlock(std::string& bytes);
  bool StartDecoding(std::string& bytes);
  bool InputIsWaiting();
  void SkipBetweenEntries();
  bool OpensArray();
  bool NextLineContinues();
  std::string TakeEntryText();

  FilePointer file_;
  int descriptor_ = 0;
  std::shared_ptr<gzFile_s> gzip_;
  std::string path_;
  Status status_;
  std::optional<TextDecoder> decoder_;
  std::string text_;
  std::size_t taken_ = 0;
  std::int64_t line_ = 1;
  bool ended_ = false;
  bool started_ = false;
  bool in_array_ = false;
  bool prompt_ = false;
};

}  // namespace zimo

#endif  // ZIMO_BASE_JSON_READER_H_
