// The scoring elements of Chinese Official. fan_list.inc declares them.

#ifndef ZIMO_ENV_RULES_OFFICIAL_FAN_H_
#define ZIMO_ENV_RULES_OFFICIAL_FAN_H_

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "env/tile.h"

namespace zimo {

enum class Fan : std::uint8_t {
#define ZIMO_FAN(constant, ...) constant,
#include "env/rules/fan_list.inc"
#undef ZIMO_FAN
};

// One bit for each Fan, in two words.
class FanSet {
 public:
  constexpr FanSet() = default;
  constexpr FanSet(std::initializer_list<Fan> members) {
    for (const Fan fan : members) Add(fan);
  }

  constexpr void Add(Fan fan) {
    words_[static_cast<int>(fan) / 64] |= std::uint64_t{1}
                                          << (static_cast<int>(fan) % 64);
  }
  constexpr void Remove(const FanSet& other) {
    words_[0] &= ~other.words_[0];
    words_[1] &= ~other.words_[1];
  }
  constexpr bool empty() const { return (words_[0] | words_[1]) == 0; }
  constexpr Fan TakeDearest() {
    const int word = words_[0] == 0;
    const int bit = std::countr_zero(words_[word]);
    words_[word] &= words_[word] - 1;
    return static_cast<Fan>(64 * word + bit);
  }

 private:
  std::array<std::uint64_t, 2> words_ = {};
};

struct FanRow {
  std::string_view name;
  std::string_view label;
  int points;
  FanSet implies;
};

// In the order of Fan.
inline constexpr auto kFanRows = [] {
  using enum Fan;
  return std::to_array<FanRow>({
#define ZIMO_FAN(constant, name, label, points, ...) \
  {#name, label, points, {__VA_ARGS__}},
#include "env/rules/fan_list.inc"
#undef ZIMO_FAN
  });
}();
inline constexpr int kFans = kFanRows.size();

constexpr const FanRow& RowOf(Fan fan) {
  return kFanRows[static_cast<int>(fan)];
}

// The tiles that look the same upside down: 1234589p, 245689s and P.
inline constexpr KindSet kReversibleKinds =
    KindSet{0b110011111} << kRanks | KindSet{0b110111010} << (2 * kRanks) |
    Kind(kRedDragon + 2);
inline constexpr KindSet kUpperFourKinds = InEverySuit(0b111100000);
inline constexpr KindSet kLowerFourKinds = InEverySuit(0b000001111);

}  // namespace zimo

#endif  // ZIMO_ENV_RULES_OFFICIAL_FAN_H_
