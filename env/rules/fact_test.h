// A test on facts, compiled from a rules file's words:
//
//   all_pungs
//   kongs >= 2 and not self_draw
//   dealer or (payer.dealer and payer.fed)
//   scores plain
//
// It becomes a list of comparisons, each of which names the one to make next,
// as `&&` and `||` do in C. So a test is run by a short loop, with no stack.

#ifndef ZIMO_ENV_RULES_FACT_TEST_H_
#define ZIMO_ENV_RULES_FACT_TEST_H_

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/status.h"
#include "env/rules/facts.h"
#include "env/rules/rules.h"

namespace zimo {

// A fact of the winner or the seat in question, or else of the payer.
struct FactOf {
  // Reads "streak" or "payer.hits".
  static StatusOr<FactOf> Parse(std::string_view word, FactScope scope);

  int In(const Facts& own, const Facts& payer) const {
    return (of_payer ? payer : own)[fact];
  }
  bool operator==(const FactOf&) const = default;

  Fact fact = {};
  bool of_payer = false;
};

class FactTest {
 public:
  static constexpr int kMostComparisons = 64;

  // Every one of `texts` must hold, so with none the test always passes.
  // `patterns` are the rows that "scores" may name. It fails on words that it
  // cannot read, and on plain tests that contradict each other.
  static StatusOr<FactTest> Compile(std::span<const std::string> texts,
                                    FactScope scope,
                                    std::span<const PatternRow> patterns = {});

  bool empty() const { return steps_.empty(); }
  const FactSet& reads() const { return reads_; }

  bool Passes(const Facts& own, const Facts& payer) const {
    int at = first_;
    while (at >= 0) {
      const Step& step = steps_[at];
      const int value = step.ValueIn(own, payer);
      at = value >= step.least && value <= step.most ? step.if_true
                                                     : step.if_false;
    }
    return at == kPassed;
  }
  bool Passes(const Facts& own) const { return Passes(own, own); }

  // Whether some facts within the ranges give that result. Each comparison is
  // judged alone, so it may say yes where no real win would.
  bool MayPass(const FactRanges& facts) const { return MayEnd(facts, kPassed); }
  bool MayFail(const FactRanges& facts) const { return MayEnd(facts, kFailed); }
  // The least by which the facts would have to change, in all, to pass.
  int Shortfall(const Facts& own, const Facts& payer) const;

  // Whether it plainly cannot pass unless the fact holds.
  bool Requires(Fact fact) const {
    return std::ranges::count(required_, fact) > 0;
  }

  // A rule that it needs if it is ever to pass and that these lack, or empty.
  std::string_view Lacking(const Rules& rules) const;

 private:
  static constexpr int kPassed = -1;
  static constexpr int kFailed = -2;
  static constexpr int kNoRow = -1;

  struct Step {
    int ValueIn(const Facts& own, const Facts& payer) const {
      return row == kNoRow ? subject.In(own, payer) : int{own.scored[row]};
    }

    FactOf subject;
    std::int16_t row = kNoRow;  // For "scores".
    std::int16_t least = 0;
    std::int16_t most = 0;
    // Always an earlier step, or one of the two ends.
    std::int8_t if_true = kPassed;
    std::int8_t if_false = kFailed;
  };
  class Parser;

  bool MayEnd(const FactRanges& facts, int end) const;

  std::vector<Step> steps_;
  int first_ = kPassed;
  FactSet reads_;
  std::vector<Fact> required_;  // Above 0 whenever it passes.
};

}  // namespace zimo

#endif  // ZIMO_ENV_RULES_FACT_TEST_H_
