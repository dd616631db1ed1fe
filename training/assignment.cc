#include "training/assignment.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <ranges>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "google/protobuf/descriptor.h"
#include "proto/training.pb.h"

namespace zimo {
namespace {

using Field = google::protobuf::FieldDescriptor;

// Null if there is none; the textproto's parser then lists the right names.
const Field* FieldAt(const std::vector<std::string_view>& path) {
  const google::protobuf::Descriptor* section =
      proto::TrainConfig::descriptor();
  const Field* field = nullptr;
  for (const std::string_view name : path) {
    if (section == nullptr) return nullptr;
    field = section->FindFieldByName(absl::AsciiStrToLower(name));
    section = field == nullptr ? nullptr : field->message_type();
  }
  return field;
}

std::string ValueAsTextProto(const Field* field, std::string_view value) {
  if (field == nullptr || value.starts_with('"') || value.starts_with('\'') ||
      value.starts_with('[')) {
    return std::string(value);
  }
  if (field->cpp_type() == Field::CPPTYPE_STRING) {
    return absl::StrCat("\"", absl::Utf8SafeCEscape(value), "\"");
  }
  // Protobuf does not take 2e6 for a whole number.
  double number = 0;
  const bool is_count = absl::StrContainsIgnoreCase(value, 'e') &&
                        absl::SimpleAtod(value, &number) &&
                        std::abs(number) <= 0x1p53 &&
                        number == std::trunc(number);
  return is_count ? absl::StrCat(std::llround(number)) : std::string(value);
}

}  // namespace

std::string AssignmentAsTextProto(std::string_view text) {
  const std::size_t sign = text.find_first_of("=:");
  const std::string_view name =
      absl::StripAsciiWhitespace(text.substr(0, sign));
  const bool is_path = std::ranges::all_of(name, [](char letter) {
    return absl::ascii_isalnum(letter) || letter == '_' || letter == '.';
  });
  // With a colon and no dot it is a textproto already.
  if (sign == std::string_view::npos || name.empty() || !is_path ||
      (text[sign] == ':' && !absl::StrContains(name, '.'))) {
    return std::string(text);
  }
  std::vector<std::string_view> path = absl::StrSplit(name, '.');
  std::string result = absl::StrCat(
      path.back(), ": ",
      ValueAsTextProto(FieldAt(path),
                       absl::StripAsciiWhitespace(text.substr(sign + 1))));
  path.pop_back();
  for (const std::string_view section : std::views::reverse(path)) {
    result = absl::StrCat(section, " { ", result, " }");
  }
  return result;
}

}  // namespace zimo
