// The one way in for a user's text files: it unpacks them and decodes them.
//
//   ZIMO_ASSIGN_OR_RETURN(Stream file, OpenFile("monday.tar.gz"));
//   Unpacker unpacker(std::move(file));
//   ZIMO_ASSIGN_OR_RETURN(std::optional<Stream> first, unpacker.Next());
//   ZIMO_ASSIGN_OR_RETURN(Stream text, Decode(*std::move(first), "GBK"));

#ifndef ZIMO_BASE_INPUT_FILE_H_
#define ZIMO_BASE_INPUT_FILE_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/status.h"

namespace zimo {

// Real logs unpack to 10 to 40 times their size.
inline constexpr int kMaxUnpackRatio = 250;

struct Stream {
  std::string name;
  // The next bytes, or none at the end. It waits for no more than the first of
  // them. Damage is a Failure, which comes after every byte that was saved.
  std::function<StatusOr<std::string>()> read;
  int times_packed = 0;
};

// `-` is standard input. A signal that interrupts a wait ends the stream.
StatusOr<Stream> OpenFile(const std::string& path);
Stream StreamOf(std::string name, std::string bytes);

// Gives a file itself, or what it holds if it is compressed or is an archive,
// whatever its name says. Reading past kMaxUnpackRatio is bad input.
class Unpacker {
 public:
  explicit Unpacker(Stream file);

  // Ends the stream that it gave before.
  StatusOr<std::optional<Stream>> Next();

 private:
  class Archive;
  struct Sizes {
    std::int64_t packed = 0;
    std::int64_t unpacked = 0;
  };

  Stream WithinRatio(Stream unpacked) const;

  std::shared_ptr<Sizes> sizes_ = std::make_shared<Sizes>();
  std::optional<Stream> next_;
  std::vector<std::shared_ptr<Archive>> archives_;  // The outermost is first.
};

// To UTF-8 with LF line ends, by the byte-order mark or else by `encoding`,
// which is UTF-8 if empty. Bytes that are wrong for it come out as NUL, which
// CheckUtf8 refuses, so that they spoil only their own line. A mark stays.
StatusOr<Stream> Decode(Stream bytes, const std::string& encoding);

}  // namespace zimo

#endif  // ZIMO_BASE_INPUT_FILE_H_
