// Refuses text in another encoding, and says what to do about it.

#ifndef ZIMO_BASE_UTF8_H_
#define ZIMO_BASE_UTF8_H_

#include <string_view>

#include "base/status.h"
#include "base/text.h"

namespace zimo {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// No text of ours has a NUL, and UTF-16 is full of them.
inline Status CheckUtf8(std::string_view text) {
  while (!text.empty()) {
    if (TakeCodePoint(text).value_or(0) != 0) continue;
    return BadInput("it is not text in UTF-8 or in the encoding that was ",
                    "named; save it as UTF-8, or give a file's own, as in ",
                    "--encoding GBK or UTF-16LE");
  }
  return Ok();
}

}  // namespace zimo

#endif  // ZIMO_BASE_UTF8_H_
