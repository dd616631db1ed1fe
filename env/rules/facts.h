// What can be said of a win or a seat: the words that a room's tests are made
// of. fact_list.inc declares them.

#ifndef ZIMO_ENV_RULES_FACTS_H_
#define ZIMO_ENV_RULES_FACTS_H_

#include <array>
#include <bitset>
#include <cstdint>
#include <string_view>

#include "base/byte_vector.h"
#include "base/status.h"
#include "env/rules/rules.h"

namespace zimo {

inline constexpr int kMaxPatterns = 128;
using PatternSet = std::bitset<kMaxPatterns>;

// What a fact is about, and so when it is known.
enum class Topic : std::uint8_t {
  kHand,    // One reading of the winning tiles.
  kWay,     // How the winning tile came.
  kSeat,    // A seat's public state.
  kHidden,  // Other seats' tiles, on which no legal action may depend.
  kResult,  // What the patterns count.
  kWait,    // A tile that is only waited for.
  kParty,   // A seat's part in a win that has been declared.
  kEnd,     // A seat's class in a settlement.
};

// The topics that one sort of test may read, one bit each.
struct FactScope {
  template <typename... Topics>
  constexpr explicit FactScope(Topics... each)
      : topics(((1U << static_cast<int>(each)) | ...)) {}

  constexpr bool Has(Topic topic) const {
    return ((topics >> static_cast<int>(topic)) & 1) != 0;
  }

  unsigned topics;
};
inline constexpr FactScope kPatternScope(Topic::kHand, Topic::kWay,
                                         Topic::kSeat, Topic::kHidden);
inline constexpr FactScope kConditionScope(Topic::kHand, Topic::kWay,
                                           Topic::kSeat, Topic::kResult);
inline constexpr FactScope kReadyScope(Topic::kHand, Topic::kSeat,
                                       Topic::kResult, Topic::kWait);
inline constexpr FactScope kPaymentScope(Topic::kHand, Topic::kWay,
                                         Topic::kSeat, Topic::kHidden,
                                         Topic::kResult, Topic::kParty);
// What may follow "payer." in a payment's test.
inline constexpr FactScope kPayerScope(Topic::kSeat, Topic::kParty);
inline constexpr FactScope kSettlementScope(Topic::kWay, Topic::kSeat,
                                            Topic::kParty, Topic::kEnd);

enum class Fact : std::uint8_t {
#define ZIMO_FACT(constant, ...) constant,
#include "env/rules/fact_list.inc"
#undef ZIMO_FACT
};

struct FactWord {
  std::string_view name;
  int most;  // 1 for a fact that holds or not.
  Topic topic;
  std::string_view meaning;
};

// In the order of Fact.
inline constexpr auto kFactWords = std::to_array<FactWord>({
#define ZIMO_FACT(constant, word, most, topic, meaning) \
  {#word, most, Topic::topic, meaning},
#include "env/rules/fact_list.inc"
#undef ZIMO_FACT
});
inline constexpr int kFacts = kFactWords.size();

constexpr const FactWord& WordOf(Fact fact) {
  return kFactWords[static_cast<int>(fact)];
}

// Fails for an unknown word, and for one that is outside the scope.
StatusOr<Fact> FindFact(std::string_view word, FactScope scope);

// The rule that a fact needs if it is ever to be above 0, where these rules
// lack it. Otherwise empty.
std::string_view NeededFor(const Rules& rules, Fact fact);

class FactSet {
 public:
  void Add(Fact fact) { bits_[static_cast<int>(fact)] = true; }
  bool Has(Fact fact) const { return bits_[static_cast<int>(fact)]; }
  FactSet& operator|=(const FactSet& other) {
    bits_ |= other.bits_;
    return *this;
  }

 private:
  std::bitset<kFacts> bits_;
};

// Each fact's value: a count, or 1 for yes.
class Facts {
 public:
  Facts() { ClearBytes(values_); }

  std::uint16_t& operator[](Fact fact) {
    return values_[static_cast<int>(fact)];
  }
  int operator[](Fact fact) const { return values_[static_cast<int>(fact)]; }

  PatternSet scored;  // The rows of patterns that count toward kValue.

 private:
  std::array<std::uint16_t, (kFacts + 7) / 8 * 8> values_;  // Whole vectors.
};

// What is known of a win that is only planned: each fact lies between the two.
struct FactRanges {
  void Set(Fact fact, int low, int high) {
    least[fact] = low;
    most[fact] = high;
  }

  Facts least;
  Facts most;
};

}  // namespace zimo

#endif  // ZIMO_ENV_RULES_FACTS_H_
