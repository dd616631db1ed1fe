// A room's table of patterns, compiled. Each row is a test on the facts of a
// winning hand, and what it counts.
//
//   const PatternTable table = *PatternTable::Compile(rules);
//   Facts facts;
//   facts[Fact::kSevenPairs] = 1;
//   const int value = ValueOfCount(rules, table.Count(facts));

#ifndef ZIMO_ENV_RULES_PATTERN_TABLE_H_
#define ZIMO_ENV_RULES_PATTERN_TABLE_H_

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include "base/status.h"
#include "env/rules/fact_test.h"
#include "env/rules/facts.h"
#include "env/rules/rules.h"

namespace zimo {

// A value stops here whatever the cap, so that no payment overflows.
inline constexpr int kMaxFan = 20;
inline constexpr int kMaxValue = 1 << kMaxFan;

// What each row of Facts::scored scored. One that multiplies the rest has the
// points it adds.
using RowValues = std::array<int, kMaxPatterns>;

class PatternTable {
 public:
  // Fails, naming the row, on an unknown word or tests that contradict.
  static StatusOr<PatternTable> Compile(const Rules& rules);

  // As they are written, or as a ladder is read.
  std::span<const PatternRow> rows() const { return written_; }
  const FactTest& test(int row) const { return rows_[row].test; }

  // The rows that apply, combined: in fan, or in points. The cap comes later.
  // It notes the result among the facts too.
  int Count(Facts& facts, RowValues* values = nullptr) const;
  // The same for the rows that must apply, and for all that may. Those bound
  // the count wherever one more row never lowers it.
  void Count(FactRanges& facts) const;

 private:
  struct Row {
    FactTest test;
    std::optional<Fact> per;
    int value = 0;
    int times = 0;
    PatternSet replaces;
  };

  template <typename Applies>
  int CountRows(Applies applies, Facts& facts, RowValues* values) const;
  StatusOr<Row> CompileRow(const PatternRow& written) const;

  std::vector<PatternRow> written_;
  std::vector<Row> rows_;
  Combine combine_ = Combine::kHighest;
};

// From what a win counts, in fan or points, to its value: capped, and doubled
// for each fan.
inline int ValueOfCount(const Rules& rules, int count) {
  if (rules.cap > 0) count = std::min(count, rules.cap);
  return CountsFan(rules) ? 1 << std::min(count, kMaxFan) : count;
}

}  // namespace zimo

#endif  // ZIMO_ENV_RULES_PATTERN_TABLE_H_
