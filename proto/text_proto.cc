#include "proto/text_proto.h"

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/json.h"
#include "base/utf8.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/io/tokenizer.h"
#include "google/protobuf/json/json.h"
#include "google/protobuf/message.h"
#include "google/protobuf/text_format.h"

namespace zimo {
namespace {

namespace pb = google::protobuf;

constexpr std::size_t kMaxSettingsBytes = std::size_t{1} << 20;
constexpr int kMaxDepth = 8;

class FirstError : public pb::io::ErrorCollector {
 public:
  explicit FirstError(std::string_view text) : text_(text) {}

  const Status& status() const { return status_; }

  void RecordError(int line, pb::io::ColumnNumber /*column*/,
                   std::string_view message) override {
    if (!status_.ok()) return;
    status_ = BadInput("line ", line + 1, ", near ", Quoted(Line(line)), ": ",
                       message, Advice(message));
  }

 private:
  std::string_view Line(int number) const {
    for (const std::string_view line : absl::StrSplit(text_, '\n')) {
      if (number-- == 0) return absl::StripAsciiWhitespace(line);
    }
    return {};
  }

  // Protobuf names an unknown field, but not the known ones.
  static std::string Advice(std::string_view message) {
    if (absl::StartsWith(message, "Expected string")) {
      return "; put the value in quotes";
    }
    if (!absl::StrContains(message, "has no field named")) return "";
    const std::vector<std::string_view> parts = absl::StrSplit(message, '"');
    const pb::Descriptor* type =
        pb::DescriptorPool::generated_pool()->FindMessageTypeByName(parts[1]);
    if (type == nullptr) return "";
    std::vector<std::string_view> names(type->field_count());
    for (int i = 0; i < type->field_count(); ++i) {
      names[i] = type->field(i)->name();
    }
    return " Choose from " + absl::StrJoin(names, ", ");
  }

  std::string_view text_;
  Status status_;
};

StatusOr<std::string> ReadOnlyMember(Stream file, const std::string& encoding) {
  Unpacker unpacker(std::move(file));
  ZIMO_ASSIGN_OR_RETURN(std::optional<Stream> member, unpacker.Next());
  if (!member) return "";
  ZIMO_ASSIGN_OR_RETURN(const Stream decoded,
                        Decode(*std::move(member), encoding));
  std::string text;
  while (text.size() <= kMaxSettingsBytes) {
    ZIMO_ASSIGN_OR_RETURN(const std::string block, decoded.read());
    text += block;
    if (!block.empty()) continue;
    ZIMO_ASSIGN_OR_RETURN(member, unpacker.Next());
    if (member) return BadInput("it holds more than one file");
    return text;
  }
  return BadInput("it is larger than the limit, ", kMaxSettingsBytes, " bytes");
}

}  // namespace

StatusOr<std::string> ReadSettings(Stream file, const std::string& encoding) {
  const std::string name = file.name;
  const StatusOr<std::string> text = ReadOnlyMember(std::move(file), encoding);
  if (!text.ok()) return BadInput(name, ": ", text.status().message());
  if (!CheckUtf8(*text).ok()) {
    return BadInput(
        name, ": it is not text in ",
        encoding.empty() ? "UTF-8" : Quoted(encoding),
        "; save it as UTF-8. A command that reads no JSON Lines ",
        "also takes its encoding, as in --encoding GBK or UTF-16LE");
  }
  return absl::StrReplaceAll(*text, {{kByteOrderMark, ""}});
}

StatusOr<std::string> ReadSettingsFile(const std::string& path,
                                       const std::string& encoding) {
  ZIMO_ASSIGN_OR_RETURN(Stream file, OpenFile(path));
  return ReadSettings(std::move(file), encoding);
}

Status ParseTextProto(std::string_view text, pb::Message& message) {
  FirstError errors(text);
  pb::TextFormat::Parser parser;
  parser.RecordErrorsTo(&errors);
  parser.AllowCaseInsensitiveField(true);
  parser.SetRecursionLimit(kMaxDepth);
  if (parser.ParseFromString(text, &message)) return Ok();
  return errors.status().ok() ? BadInput("not a textproto") : errors.status();
}

StatusOr<Json> ProtoToJson(const pb::Message& message) {
  pb::json::PrintOptions options;
  options.preserve_proto_field_names = true;
  options.unquote_int64_if_possible = true;
  std::string text;
  const absl::Status printed =
      pb::json::MessageToJsonString(message, &text, options);
  if (!printed.ok()) return BadInput(printed.message());
  return ParseJson(text);
}

}  // namespace zimo
