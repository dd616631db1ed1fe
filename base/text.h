// The few string helpers that the runtime needs, as it cannot link Abseil.

#ifndef ZIMO_BASE_TEXT_H_
#define ZIMO_BASE_TEXT_H_

#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace zimo {

inline void Append(std::string& text, std::string_view part) { text += part; }
void Append(std::string& text, std::integral auto number) {
  text += std::to_string(number);
}

// Joins strings and whole numbers.
template <typename... Parts>
std::string Cat(const Parts&... parts) {
  std::string text;
  (Append(text, parts), ...);
  return text;
}

template <typename Range, typename Format = std::identity>
std::string Join(const Range& items, std::string_view separator,
                 Format format = {}) {
  std::string text;
  bool first = true;
  for (const auto& item : items) {
    if (!first) text += separator;
    first = false;
    Append(text, std::invoke(format, item));
  }
  return text;
}

std::string Lowercase(std::string_view text);
std::string_view Trim(std::string_view text);

// The trimmed pieces between separators, leaving out empty ones.
std::vector<std::string_view> Split(std::string_view text, char separator);

std::optional<std::int64_t> ParseInteger(std::string_view text);

// A user's text in quotes for a message: shortened, and valid UTF-8.
std::string Quoted(std::string_view text);

// Removes and returns the first character of non-empty `text`. A byte that is
// not UTF-8 is removed too, and gives nothing.
std::optional<char32_t> TakeCodePoint(std::string_view& text);
void AppendCodePoint(std::string& text, char32_t code_point);

}  // namespace zimo

#endif  // ZIMO_BASE_TEXT_H_
