#include "env/rules/pattern_table.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include "base/text.h"
#include "env/rules/switch_rows.h"

namespace zimo {

StatusOr<PatternTable::Row> PatternTable::CompileRow(
    const PatternRow& written) const {
  const int least = combine_ == Combine::kProduct && written.times == 0;
  const int most = combine_ == Combine::kFan ? kMaxFan : 10000;
  if (written.value < least || written.value > most) {
    return BadInput("value must be from ", least, " to ", most,
                    " where rows combine as they do here");
  }
  Row row;
  row.value = written.value;
  row.times = written.times;
  Words tests = written.when;
  if (!written.per.empty()) {
    ZIMO_ASSIGN_OR_RETURN(const Fact fact,
                          FindFact(written.per, kPatternScope).In("per"));
    if (WordOf(fact).most == 1) {
      return BadInput("per: ", written.per, " is not a count; put it in when");
    }
    row.per = fact;
    tests.insert(tests.begin(), written.per);
  }
  ZIMO_ASSIGN_OR_RETURN(row.test, FactTest::Compile(tests, kPatternScope));
  for (const std::string& name : written.replaces) {
    const auto other = std::ranges::find(written_, name, &PatternRow::name);
    if (other == written_.end() || name == written.name) {
      return BadInput("replaces: no other row is named ", Quoted(name));
    }
    row.replaces[other - written_.begin()] = true;
  }
  return row;
}

StatusOr<PatternTable> PatternTable::Compile(const Rules& rules) {
  PatternTable table;
  table.combine_ = rules.combine;
  table.written_ = PatternRowsOf(rules);
  std::vector<PatternSet> reached;
  for (const PatternRow& written : table.written_) {
    StatusOr<Row> row = table.CompileRow(written);
    if (!row.ok()) return row.status().In("patterns: " + Quoted(written.name));
    reached.push_back(row->replaces);
    table.rows_.push_back(*std::move(row));
  }
  // Rows that replace each other in a ring would all be lost. This is
  // Warshall's transitive closure.
  for (std::size_t through = 0; through < reached.size(); ++through) {
    for (PatternSet& from : reached) {
      if (from[through]) from |= reached[through];
    }
  }
  for (std::size_t row = 0; row < reached.size(); ++row) {
    if (!reached[row][row]) continue;
    return BadInput("patterns: ", Quoted(table.written_[row].name),
                    " is replaced by a row that it replaces");
  }
  return table;
}

template <typename Applies>
int PatternTable::CountRows(Applies applies, Facts& facts,
                            RowValues* values) const {
  std::array<std::uint8_t, kMaxPatterns> applying;
  int size = 0;
  PatternSet replaced;
  std::uint8_t place = 0;
  for (const Row& row : rows_) {
    if (applies(row.test)) {
      applying[size++] = place;
      replaced |= row.replaces;
    }
    ++place;
  }

  const auto bounded = [](std::int64_t count) {
    return static_cast<int>(std::min<std::int64_t>(count, kMaxValue));
  };
  facts.scored.reset();
  int count = combine_ == Combine::kProduct ? 1 : 0;
  for (const bool multipliers : {false, true}) {
    for (const int index : std::span(applying).first(size)) {
      const Row& row = rows_[index];
      if (replaced[index] || (row.times > 0) != multipliers) continue;
      const int repeats = row.per ? facts[*row.per] : 1;
      int value = row.value * repeats;
      if (multipliers) {
        const int before = count;
        for (int i = 0; i < repeats; ++i) {
          count = bounded(std::int64_t{count} * row.times + row.value);
        }
        value = count - before;
      } else if (combine_ == Combine::kProduct) {
        value = 1;
        for (int i = 0; i < repeats; ++i) {
          value = bounded(std::int64_t{value} * row.value);
        }
        count = bounded(std::int64_t{count} * value);
      } else if (combine_ != Combine::kHighest) {
        count = bounded(count + value);
      } else if (value >= count) {
        count = bounded(value);
        facts.scored.reset();
      } else {
        continue;
      }
      facts.scored[index] = true;
      if (values != nullptr) (*values)[index] = value;
    }
  }
  facts[Fact::kValue] = std::min(count, WordOf(Fact::kValue).most);
  return count;
}

int PatternTable::Count(Facts& facts, RowValues* values) const {
  return CountRows([&](const FactTest& test) { return test.Passes(facts); },
                   facts, values);
}

void PatternTable::Count(FactRanges& facts) const {
  CountRows([&](const FactTest& test) { return !test.MayFail(facts); },
            facts.least, nullptr);
  PatternSet possible;
  int row = 0;
  CountRows(
      [&](const FactTest& test) -> bool {
        return possible[row++] = test.MayPass(facts);
      },
      facts.most, nullptr);
  facts.least.scored &= facts.most.scored;
  facts.most.scored = possible;
}

}  // namespace zimo
