#include "base/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstddef>
#include <memory>

namespace zimo {

std::string Lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string_view Trim(std::string_view text) {
  constexpr std::string_view kBlank = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kBlank);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kBlank) - first + 1);
}

std::vector<std::string_view> Split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(separator), text.size());
    const std::string_view piece = Trim(text.substr(0, end));
    if (!piece.empty()) pieces.push_back(piece);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

std::optional<std::int64_t> ParseInteger(std::string_view text) {
  std::int64_t number = 0;
  const char* begin = std::to_address(text.begin());
  const char* end = begin + text.size();
  const auto result = std::from_chars(begin, end, number);
  if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
  return number;
}

std::string Quoted(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  std::string quoted = "'";
  while (!text.empty() && quoted.size() <= kLongest) {
    const char32_t c = TakeCodePoint(text).value_or(U'\uFFFD');
    AppendCodePoint(quoted, c < U' ' ? U'\uFFFD' : c);
  }
  return quoted + (text.empty() ? "'" : "...'");
}

std::optional<char32_t> TakeCodePoint(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  const auto trailing = static_cast<std::size_t>(std::countl_one(lead) - 1);
  if (trailing < 1 || trailing > 3 || trailing > text.size()) {
    return std::nullopt;
  }
  char32_t c = lead & (0x3F >> trailing);
  for (const char byte : text.substr(0, trailing)) {
    if ((byte & 0xC0) != 0x80) return std::nullopt;
    c = (c << 6) | (byte & 0x3F);
  }
  constexpr std::array<char32_t, 4> kSmallest = {0, 0x80, 0x800, 0x10000};
  const bool surrogate = c >= 0xD800 && c <= 0xDFFF;
  if (c < kSmallest[trailing] || c > 0x10FFFF || surrogate) return std::nullopt;
  text.remove_prefix(trailing);
  return c;
}

void AppendCodePoint(std::string& text, char32_t code_point) {
  if (code_point < 0x80) {
    text += static_cast<char>(code_point);
    return;
  }
  const int trailing = 1 + (code_point >= 0x800) + (code_point >= 0x10000);
  text += static_cast<char>((0xFF80 >> trailing) | code_point >> 6 * trailing);
  for (int shift = 6 * (trailing - 1); shift >= 0; shift -= 6) {
    text += static_cast<char>(0x80 | ((code_point >> shift) & 0x3F));
  }
}

}  // namespace zimo
