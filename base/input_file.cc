#include "base/input_file.h"

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <cstddef>
#include <string_view>
#include <utility>

#include "base/file.h"
#include "unicode/ucnv.h"
#include "unicode/ucnv_cb.h"
#include "unicode/unistr.h"

namespace zimo {
namespace {

using Block = StatusOr<std::string>;

constexpr std::size_t kBlockBytes = 1 << 14;
constexpr std::size_t kTarHeaderBytes = 512;  // The longest of the signatures.
constexpr int kMostTimesPacked = 4;

// The stream's start, which it will give again. Whoever has written a whole
// line to a pipe may be waiting for its answer, so that is enough.
std::string Peek(Stream& stream) {
  std::string start;
  std::optional<Block> end;
  while (!end && start.size() < kTarHeaderBytes &&
         start.find_first_of("\r\n") == std::string::npos) {
    Block block = stream.read();
    if (!block.ok() || block->empty()) end = block;
    if (block.ok()) start += *block;
  }
  stream.read = [start, end, rest = std::move(stream.read)]() mutable -> Block {
    if (!start.empty()) return std::exchange(start, {});
    return end ? *end : rest();
  };
  return start;
}

// libarchive's own gzip filter checks no CRC, and at a cut it throws away the
// last 64 KiB that it had unpacked. So gzip goes straight to zlib.
class Gunzip {
 public:
  explicit Gunzip(Stream packed) : packed_(std::move(packed)) {
    inflateInit2(&zlib_, MAX_WBITS + 16);  // Adding 16 asks for gzip.
  }
  Gunzip(const Gunzip&) = delete;
  ~Gunzip() { inflateEnd(&zlib_); }

  Block Read() {
    std::string out(kBlockBytes, 0);
    zlib_.next_out = reinterpret_cast<Bytef*>(out.data());
    zlib_.avail_out = out.size();
    while (zlib_.avail_out == out.size()) {
      if (result_ == Z_BUF_ERROR ||
          (result_ == Z_STREAM_END && zlib_.avail_in == 0)) {
        ZIMO_ASSIGN_OR_RETURN(in_, packed_.read());
        if (in_.empty() && result_ == Z_STREAM_END) break;
        if (in_.empty()) return Failure("it is cut short");
        zlib_.next_in = reinterpret_cast<Bytef*>(in_.data());
        zlib_.avail_in = in_.size();
      } else if (result_ != Z_OK && result_ != Z_STREAM_END) {
        return Failure("it is damaged: ", zlib_.msg ? zlib_.msg : "bad gzip");
      }
      // A member may be followed by padding, or by another that was joined on.
      if (result_ == Z_STREAM_END && *zlib_.next_in == 0) {
        ++zlib_.next_in;
        --zlib_.avail_in;
        continue;
      }
      if (result_ == Z_STREAM_END) inflateReset(&zlib_);
      result_ = inflate(&zlib_, Z_NO_FLUSH);
    }
    return out.substr(0, out.size() - zlib_.avail_out);
  }

 private:
  Stream packed_;
  std::string in_;
  z_stream zlib_ = {};
  int result_ = Z_OK;
};

std::shared_ptr<archive> NewArchive() {
  std::shared_ptr<archive> made(archive_read_new(), archive_read_free);
  // Not all that it knows: for some of those it would start other programs.
  for (const auto support :
       {archive_read_support_filter_bzip2, archive_read_support_filter_lz4,
        archive_read_support_filter_xz, archive_read_support_filter_zstd,
        archive_read_support_format_tar, archive_read_support_format_zip,
        archive_read_support_format_raw}) {
    support(made.get());
  }
  return made;
}

// Anything is a "raw" archive. Any other may fail here, for want of its rest.
bool IsArchive(std::string_view start) {
  if (start.empty() || start.front() == '\0') return false;
  const auto probe = NewArchive();
  archive_entry* entry = nullptr;
  return archive_read_open_memory(probe.get(), start.data(), start.size()) !=
             ARCHIVE_OK ||
         archive_read_next_header(probe.get(), &entry) != ARCHIVE_OK ||
         archive_filter_count(probe.get()) > 1 ||
         archive_format(probe.get()) != ARCHIVE_FORMAT_RAW;
}

// ICU would put U+FFFD in their place, which would hide the mistake.
void MarkInvalidBytes(const void* /*context*/, UConverterToUnicodeArgs* args,
                      const char* bytes, std::int32_t size,
                      UConverterCallbackReason reason, UErrorCode* error) {
  if (reason > UCNV_IRREGULAR) return;
  // `echo >> FILE` leaves half a unit at the end of UTF-16.
  const char16_t mark = size == 1 && *bytes == '\n' ? u'\n' : u'\0';
  *error = U_ZERO_ERROR;
  ucnv_cbToUWriteUChars(args, &mark, 1, 0, error);
}

std::string ToUtf8(UConverter* converter, std::string_view bytes) {
  std::u16string units(2 * bytes.size() + kTarHeaderBytes, 0);
  const char* next = std::to_address(bytes.begin());
  char16_t* end = units.data();
  UErrorCode error = U_ZERO_ERROR;
  ucnv_toUnicode(converter, &end, end + units.size(), &next,
                 next + bytes.size(), nullptr, /*flush=*/bytes.empty(), &error);
  units.resize(end - units.data());
  return icu::UnicodeString::readOnlyAlias(units).toUTF8String<std::string>();
}

void EndLinesWithLf(std::string& text, bool& after_return) {
  if (!after_return && text.find('\r') == std::string::npos) return;
  std::size_t kept = 0;
  for (const char c : text) {
    if (c != '\n' || !after_return) text[kept++] = c == '\r' ? '\n' : c;
    after_return = c == '\r';
  }
  text.resize(kept);
}

}  // namespace

class Unpacker::Archive : public std::enable_shared_from_this<Archive> {
 public:
  explicit Archive(Stream packed) : packed_(std::move(packed)) {
    archive_read_open(archive_.get(), this, nullptr, Feed, nullptr);
  }

  StatusOr<std::optional<Stream>> NextMember() {
    archive_entry* entry = nullptr;
    const int result = archive_read_next_header(archive_.get(), &entry);
    if (result == ARCHIVE_EOF) {
      // A gzip's CRC lies beyond the end of the tar that it holds.
      const void* unused = nullptr;
      while (Feed(nullptr, this, &unused) > 0) continue;
      if (block_.ok()) return std::nullopt;
    }
    if (result != ARCHIVE_OK && result != ARCHIVE_WARN) return Error();
    Stream member = {packed_.name,
                     [self = shared_from_this()] { return self->Read(); },
                     packed_.times_packed + 1};
    const char* path = archive_entry_pathname(entry);
    if (archive_format(archive_.get()) != ARCHIVE_FORMAT_RAW) {
      member.name += Cat("/", path != nullptr ? path : "?");
      // What macOS adds to an archive, for one, is hidden and not a log.
      if (archive_entry_filetype(entry) != AE_IFREG ||
          member.name[member.name.rfind('/') + 1] == '.') {
        member.read = nullptr;
      }
    }
    return member;
  }

 private:
  static la_ssize_t Feed(archive* /*archive*/, void* own, const void** bytes) {
    Archive& self = *static_cast<Archive*>(own);
    if (self.block_.ok()) self.block_ = self.packed_.read();
    if (!self.block_.ok()) return 0;
    *bytes = self.block_->data();
    self.bytes_fed_ += std::ssize(*self.block_);
    return std::ssize(*self.block_);
  }

  Block Read() {
    std::string out(kBlockBytes, 0);
    const la_ssize_t size =
        archive_read_data(archive_.get(), out.data(), out.size());
    // Some filters take a stream that they cannot make out for the file's end.
    const bool stopped_short =
        size == 0 && archive_format(archive_.get()) == ARCHIVE_FORMAT_RAW &&
        archive_filter_bytes(archive_.get(), -1) < bytes_fed_;
    if (size < 0 || stopped_short) return Error();
    return out.substr(0, size);
  }

  Status Error() const {
    if (!block_.ok()) return block_.status();
    const char* why = archive_error_string(archive_.get());
    return Failure("it is cut short or damaged", why ? Cat(": ", why) : "");
  }

  Stream packed_;
  Block block_ = std::string();
  std::int64_t bytes_fed_ = 0;
  std::shared_ptr<archive> archive_ = NewArchive();
};

StatusOr<Stream> OpenFile(const std::string& path) {
  const std::shared_ptr<std::FILE> file =
      path == "-" ? nullptr : FilePointer(std::fopen(path.c_str(), "rbe"));
  if (path != "-" && !file) {
    return BadInput("cannot read ", path, ": ", LastSystemError());
  }
  return Stream{file ? path : "standard input", [file]() -> Block {
                  std::string bytes(kBlockBytes, 0);
                  const ssize_t size =
                      read(file ? fileno(file.get()) : STDIN_FILENO,
                           bytes.data(), bytes.size());
                  if (size >= 0) return bytes.substr(0, size);
                  if (errno == EINTR) return std::string();
                  return BadInput("cannot read it: ", LastSystemError());
                }};
}

Stream StreamOf(std::string name, std::string bytes) {
  return {std::move(name),
          [bytes = std::move(bytes), at = std::size_t{0}]() mutable -> Block {
            std::string block = bytes.substr(at, kBlockBytes);
            at += block.size();
            return block;
          }};
}

Unpacker::Unpacker(Stream file) : next_(Stream{file.name, nullptr}) {
  next_->read = [sizes = sizes_, read = std::move(file.read)] {
    Block block = read();
    if (block.ok()) sizes->packed += std::ssize(*block);
    return block;
  };
}

StatusOr<std::optional<Stream>> Unpacker::Next() {
  while (next_ || !archives_.empty()) {
    if (!next_) {
      ZIMO_ASSIGN_OR_RETURN(auto member, archives_.back()->NextMember());
      if (!member) archives_.pop_back();
      if (member && member->read) next_ = WithinRatio(*std::move(member));
      continue;
    }
    Stream file = *std::exchange(next_, std::nullopt);
    if (file.times_packed > kMostTimesPacked) {
      return BadInput("it is packed more than ", kMostTimesPacked, " times");
    }
    const std::string start = Peek(file);
    if (start.starts_with("\x1F\x8B")) {
      Stream unzipped = {file.name, nullptr, file.times_packed + 1};
      unzipped.read = std::bind_front(
          &Gunzip::Read, std::make_shared<Gunzip>(std::move(file)));
      next_ = WithinRatio(std::move(unzipped));
    } else if (IsArchive(start)) {
      archives_.push_back(std::make_shared<Archive>(std::move(file)));
    } else {
      return file;
    }
  }
  return std::nullopt;
}

Stream Unpacker::WithinRatio(Stream unpacked) const {
  unpacked.read = [sizes = sizes_, read = std::move(unpacked.read)]() -> Block {
    ZIMO_ASSIGN_OR_RETURN(std::string block, read());
    sizes->unpacked += std::ssize(block);
    // A tiny file may be mostly a tar's padding.
    const std::int64_t packed = sizes->packed + std::int64_t{kBlockBytes};
    if (sizes->unpacked <= kMaxUnpackRatio * packed) return block;
    return BadInput("it unpacks to more than ", kMaxUnpackRatio,
                    " times its size, which is the limit; if you trust it, ",
                    "unpack it first");
  };
  return unpacked;
}

StatusOr<Stream> Decode(Stream bytes, const std::string& encoding) {
  const std::string start = Peek(bytes);
  UErrorCode error = U_ZERO_ERROR;
  const char* name = ucnv_detectUnicodeSignature(
      start.data(), static_cast<std::int32_t>(start.size()), nullptr, &error);
  if (name == nullptr) name = encoding.empty() ? "UTF-8" : encoding.c_str();
  std::shared_ptr<UConverter> converter(ucnv_open(name, &error), ucnv_close);
  ucnv_setToUCallBack(converter.get(), MarkInvalidBytes, nullptr, nullptr,
                      nullptr, &error);
  if (U_FAILURE(error)) {
    return BadInput("there is no encoding named ", Quoted(encoding),
                    "; try GBK, Big5 or UTF-16LE");
  }
  if (ucnv_getType(converter.get()) == UCNV_UTF8) converter = nullptr;
  bytes.read = [converter, read = std::move(bytes.read), ended = false,
                after_return = false]() mutable -> Block {
    std::string text;
    while (text.empty() && !ended) {
      ZIMO_ASSIGN_OR_RETURN(text, read());
      ended = text.empty();
      if (converter) text = ToUtf8(converter.get(), text);
      EndLinesWithLf(text, after_return);
    }
    return text;
  };
  return bytes;
}

}  // namespace zimo
