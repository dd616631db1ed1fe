// A room's table of patterns, compiled. Each row is a set of tests on the facts
// of a winning hand, such as "all_pungs", "not self_draw" or "kongs >= 2".
//
//   const PatternTable table = *PatternTable::Compile(rules);
//   Facts facts;
//   facts[Fact::kSevenPairs] = 1;
//   const int value = ValueOfCount(rules, table.Count(facts));

#ifndef ZIMO_ENV_RULES_PATTERN_TABLE_H_
#define ZIMO_ENV_RULES_PATTERN_TABLE_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/status.h"
#include "env/rules/rules.h"

namespace zimo {

inline constexpr int kMaxPatterns = 32;
// A value stops here whatever the cap, so that no payment overflows.
inline constexpr int kMaxFan = 20;
inline constexpr int kMaxValue = 1 << kMaxFan;

// FactWords() says what each means.
enum class Fact : std::uint8_t {
  kSets,
  kSevenPairs,
  kThirteenOrphans,
  kAllPungs,
  kAllRuns,
  kPureSuit,
  kHalfSuit,
  kAllHonours,
  kStraight,
  kNoTerminals,
  kTerminalInEveryGroup,
  kOnlyTerminals,
  kOnlyOrphans,
  kOnly258,
  kPair258,
  kDragonPair,
  kWindPair,
  kNoOpenMeld,
  kSingleWait,
  kWinsOnFour,
  kKongs,
  kConcealedKongs,
  kFourAlikes,
  kMelds,
  kWilds,
  kConcealedTriplets,
  kDragonTriplets,
  kWindTriplets,
  kTwinRuns,
  kSuitCount,
  kLongestSuit,
  kHonours,
  kSelfDraw,
  kDiscard,
  kRobbedKong,
  kReplacement,
  kAfterKong,
  kLastTile,
  kSea,
  kHeavenly,
  kEarthly,
};
inline constexpr int kFacts = static_cast<int>(Fact::kEarthly) + 1;

struct FactWord {
  std::string_view name;
  int most;  // 1 for a fact that holds or not.
  std::string_view meaning;
};
// In the order of Fact.
std::span<const FactWord> FactWords();

// What is true of one reading of a winning hand: a count, or 1 for yes.
class Facts {
 public:
  std::uint8_t& operator[](Fact fact) {
    return values_[static_cast<int>(fact)];
  }
  int operator[](Fact fact) const { return values_[static_cast<int>(fact)]; }

 private:
  std::array<std::uint8_t, kFacts> values_ = {};
};

// What each row scored.
using RowValues = std::array<int, kMaxPatterns>;

class PatternTable {
 public:
  // Fails, naming the row, on an unknown word or tests that contradict.
  static StatusOr<PatternTable> Compile(const Rules& rules);

  bool Uses(Fact fact) const {
    return ((used_ >> static_cast<int>(fact)) & 1) != 0;
  }

  // The rows that apply, combined: in fan, or in points. The cap comes later.
  int Count(const Facts& facts, RowValues* scored = nullptr) const;

  // The rule that a row needs and these rules lack; empty if it can apply.
  std::string_view Lacking(const Rules& rules, int row) const;

 private:
  struct Test {
    Fact fact;
    int least;
    int most;
  };
  struct Row {
    std::vector<Test> tests;
    bool repeats = false;  // Once for each of the first test's count.
    int value = 0;
    std::uint32_t replaces = 0;  // One bit a row.
  };

  static StatusOr<Test> ParseTest(std::string_view text);
  static StatusOr<Row> CompileRow(const Rules& rules,
                                  const PatternRow& written);

  std::vector<Row> rows_;
  Combine combine_ = Combine::kHighest;
  std::uint64_t used_ = 0;
};

// From what a win counts, in fan or points, to its value: capped, and doubled
// for each fan.
inline int ValueOfCount(const Rules& rules, int count) {
  if (rules.cap > 0) count = std::min(count, rules.cap);
  return CountsFan(rules) ? 1 << std::min(count, kMaxFan) : count;
}

}  // namespace zimo

#endif  // ZIMO_ENV_RULES_PATTERN_TABLE_H_
