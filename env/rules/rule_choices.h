// The rules that are a choice among a few words.

#ifndef ZIMO_ENV_RULES_RULE_CHOICES_H_
#define ZIMO_ENV_RULES_RULE_CHOICES_H_

#include <cstdint>
#include <string_view>

namespace zimo {

// An enum's values as files spell them, in order, with spaces between.
template <typename Enum>
inline constexpr std::string_view kChoiceWords = {};

enum class Dice : std::uint8_t { kNone, kOnce, kTwice };
template <>
inline constexpr std::string_view kChoiceWords<Dice> = "none once twice";

enum class FirstDealer : std::uint8_t { kSeatZero, kByLot };
template <>
inline constexpr std::string_view kChoiceWords<FirstDealer> = "seat_0 by_lot";

enum class NextDealer : std::uint8_t {
  kWinner,
  kRotate,
  kWinnerOrSame,
  kInTurn
};
template <>
inline constexpr std::string_view kChoiceWords<NextDealer> =
    "winner rotate winner_or_same in_turn";

enum class Scoring : std::uint8_t { kLadder, kZui, kPatterns, kOfficial };
template <>
inline constexpr std::string_view kChoiceWords<Scoring> =
    "ladder zui patterns official";

enum class BonusMode : std::uint8_t { kSeat, kDealer };
template <>
inline constexpr std::string_view kChoiceWords<BonusMode> = "seat dealer";

enum class SelfDrawBonus : std::uint8_t { kTwin, kAlways };
template <>
inline constexpr std::string_view kChoiceWords<SelfDrawBonus> = "twin always";

enum class Combine : std::uint8_t { kHighest, kSum, kFan, kProduct };
template <>
inline constexpr std::string_view kChoiceWords<Combine> =
    "highest sum fan product";

enum class PassedWin : std::uint8_t { kFree, kUntilDraw, kByValue };
template <>
inline constexpr std::string_view kChoiceWords<PassedWin> =
    "free until_draw by_value";

enum class AfterWin : std::uint8_t { kEnd, kOut, kLocked };
template <>
inline constexpr std::string_view kChoiceWords<AfterWin> = "end out locked";

enum class JingWild : std::uint8_t { kBoth, kMain, kSecond, kNone };
template <>
inline constexpr std::string_view kChoiceWords<JingWild> =
    "both main second none";

enum class Replacements : std::uint8_t { kBack, kFront };
template <>
inline constexpr std::string_view kChoiceWords<Replacements> = "back front";

enum class BonusFrom : std::uint8_t { kAside, kWall };
template <>
inline constexpr std::string_view kChoiceWords<BonusFrom> = "aside wall";

enum class BonusEffect : std::uint8_t { kMultiply, kAdd, kDouble };
template <>
inline constexpr std::string_view kChoiceWords<BonusEffect> =
    "multiply add double";

enum class ReadyCall : std::uint8_t {
  kNever,
  kFirstTurn,
  kAnyTurn,
  kBeforeDraw
};
template <>
inline constexpr std::string_view kChoiceWords<ReadyCall> =
    "never first_turn any_turn before_draw";

enum class ReadyKongs : std::uint8_t { kNone, kAny, kNewest, kSameWaits };
template <>
inline constexpr std::string_view kChoiceWords<ReadyKongs> =
    "none any newest same_waits";

enum class HonourOrder : std::uint8_t { kApart, kDragonsReversed, kRing };
template <>
inline constexpr std::string_view kChoiceWords<HonourOrder> =
    "apart dragons_reversed ring";

enum class AfterWinners : std::uint8_t { kLastWinner, kFeeder };
template <>
inline constexpr std::string_view kChoiceWords<AfterWinners> =
    "last_winner feeder";

enum class BestReading : std::uint8_t { kCount, kPayment };
template <>
inline constexpr std::string_view kChoiceWords<BestReading> = "count payment";

enum class Moment : std::uint8_t { kWin, kDraw, kWallEnd, kEnd };
template <>
inline constexpr std::string_view kChoiceWords<Moment> =
    "win draw wall_end end";

enum class Whose : std::uint8_t { kPayee, kPayer };
template <>
inline constexpr std::string_view kChoiceWords<Whose> = "payee payer";

enum class TileRole : std::uint8_t { kAny, kJing, kNotJing, kTurned };
template <>
inline constexpr std::string_view kChoiceWords<TileRole> =
    "any jing not_jing turned";

}  // namespace zimo

#endif  // ZIMO_ENV_RULES_RULE_CHOICES_H_
