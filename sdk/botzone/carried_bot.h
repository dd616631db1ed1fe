// The file for upload is a program with a bot file after it, and then that
// bot's size in digits.

#ifndef ZIMO_SDK_BOTZONE_CARRIED_BOT_H_
#define ZIMO_SDK_BOTZONE_CARRIED_BOT_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "base/status.h"
#include "base/text.h"

namespace zimo {

inline constexpr std::size_t kSizeDigits = 12;

inline std::string WithCarriedBot(std::string_view program,
                                  std::string_view bot) {
  const std::string size = std::to_string(bot.size());
  return Cat(program, bot, std::string(kSizeDigits - size.size(), '0'), size);
}

inline StatusOr<std::string_view> CarriedBot(std::string_view file) {
  if (file.size() > kSizeDigits) {
    const std::size_t end = file.size() - kSizeDigits;
    const auto size =
        static_cast<std::size_t>(ParseInteger(file.substr(end)).value_or(0));
    if (size > 0 && size <= end) return file.substr(end - size, size);
  }
  return BadInput(
      "this program carries no bot, or is cut short; write it with `zimo "
      "export --format botzone`");
}

}  // namespace zimo

#endif  // ZIMO_SDK_BOTZONE_CARRIED_BOT_H_
