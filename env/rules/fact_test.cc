#include "env/rules/fact_test.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <utility>

#include "base/text.h"

namespace zimo {
namespace {

constexpr std::string_view kPayerPrefix = "payer.";
constexpr std::size_t kLongestTest = 1000;

// Each lists facts of which at most one is ever true.
constexpr auto kExclusive = std::to_array<std::array<Fact, 3>>({
    {Fact::kSets, Fact::kSevenPairs, Fact::kThirteenOrphans},
    {Fact::kAllPungs, Fact::kSevenPairs, Fact::kAllRuns},
    {Fact::kAllPungs, Fact::kSevenPairs, Fact::kStraight},
    {Fact::kMelds, Fact::kSevenPairs, Fact::kThirteenOrphans},
    {Fact::kKongs, Fact::kSevenPairs, Fact::kThirteenOrphans},
    {Fact::kPureSuit, Fact::kHalfSuit, Fact::kAllHonours},
    {Fact::kNoTerminals, Fact::kOnlyTerminals, Fact::kStraight},
    {Fact::kSelfDraw, Fact::kDiscard, Fact::kRobbedKong},
    {Fact::kReplacement, Fact::kDiscard, Fact::kRobbedKong},
    {Fact::kHeavenly, Fact::kEarthly, Fact::kAfterKong},
});

Status CheckNoRivals(const std::vector<Fact>& required) {
  for (const auto& rivals : kExclusive) {
    std::vector<std::string_view> both;
    for (const Fact fact : rivals) {
      if (std::ranges::count(required, fact) > 0) {
        both.push_back(WordOf(fact).name);
      }
    }
    if (both.size() > 1) {
      return BadInput("no win has both ", both[0], " and ", both[1]);
    }
  }
  return Ok();
}

// Words, brackets and runs of the signs < = >.
std::vector<std::string_view> TokensOf(std::string_view text) {
  std::vector<std::string_view> tokens;
  for (text = Trim(text); !text.empty(); text = Trim(text)) {
    const std::size_t size =
        std::max({std::size_t{1}, text.find_first_not_of("<=>"),
                  text.find_first_of("()<=> \t\r\n")});
    tokens.push_back(text.substr(0, size));
    text.remove_prefix(tokens.back().size());
  }
  return tokens;
}

}  // namespace

StatusOr<FactOf> FactOf::Parse(std::string_view word, FactScope scope) {
  word = Trim(word);
  const bool of_payer = scope.topics == kPaymentScope.topics &&
                        Lowercase(word).starts_with(kPayerPrefix);
  if (of_payer) word.remove_prefix(kPayerPrefix.size());
  ZIMO_ASSIGN_OR_RETURN(const Fact fact,
                        FindFact(word, of_payer ? kPayerScope : scope));
  return FactOf{fact, of_payer};
}

// Reads one text into a tree, by recursive descent:
//
//   any  = all {"or" all}
//   all  = one {"and" one}
//   one  = "not" one | "(" any ")" | "scores" NAME | WORD [SIGN NUMBER]
class FactTest::Parser {
 public:
  struct Node {
    enum Sort : std::uint8_t { kComparison, kAll, kAny } sort = kComparison;
    bool negated = false;
    Step step = {};
    std::vector<Node> parts = {};
  };

  Parser(std::string_view text, FactScope scope,
         std::span<const PatternRow> patterns)
      : text_(text), scope_(scope), patterns_(patterns) {}

  StatusOr<Node> Parse() {
    if (text_.size() > kLongestTest) {
      return BadInput("a test has at most ", kLongestTest, " bytes");
    }
    tokens_ = TokensOf(text_);
    ZIMO_ASSIGN_OR_RETURN(Node node, ParseList(Node::kAny, 0));
    if (next_ < tokens_.size()) {
      return Unreadable(tokens_[next_].starts_with('!')
                            ? "for !=, write not before a test with ="
                            : "join tests by and or by or");
    }
    return node;
  }

  // Adds the steps for `node`, and gives the first to make. Its last comparison
  // is added first, so that each knows where to go on.
  static int Emit(const Node& node, int if_true, int if_false, FactTest& test) {
    if (node.negated) std::swap(if_true, if_false);
    if (node.sort == Node::kComparison) {
      Step& step = test.steps_.emplace_back(node.step);
      step.if_true = static_cast<std::int8_t>(if_true);
      step.if_false = static_cast<std::int8_t>(if_false);
      test.reads_.Add(step.subject.fact);
      return static_cast<int>(test.steps_.size()) - 1;
    }
    int& rest = node.sort == Node::kAll ? if_true : if_false;
    for (auto part = node.parts.rbegin(); part != node.parts.rend(); ++part) {
      rest = Emit(*part, if_true, if_false, test);
    }
    return rest;
  }

 private:
  static constexpr int kDeepest = 8;

  std::string_view Next() {
    return next_ < tokens_.size() ? tokens_[next_++] : "";
  }
  bool Take(std::string_view word) {
    const bool found =
        next_ < tokens_.size() && Lowercase(tokens_[next_]) == word;
    next_ += found;
    return found;
  }
  Status Unreadable(std::string_view advice) const {
    return BadInput("cannot read the test ", Quoted(text_), "; ", advice);
  }

  StatusOr<Node> ParseList(Node::Sort sort, int depth) {
    Node list = {sort};
    do {
      ZIMO_ASSIGN_OR_RETURN(
          list.parts.emplace_back(),
          sort == Node::kAny ? ParseList(Node::kAll, depth) : ParseOne(depth));
    } while (Take(sort == Node::kAny ? "or" : "and"));
    return list.parts.size() == 1 ? std::move(list.parts[0]) : std::move(list);
  }

  StatusOr<Node> ParseOne(int depth) {
    if (depth > kDeepest) return Unreadable("it is nested too deeply");
    if (Take("not")) {
      ZIMO_ASSIGN_OR_RETURN(Node node, ParseOne(depth + 1));
      node.negated = !node.negated;
      return node;
    }
    if (Take("(")) {
      ZIMO_ASSIGN_OR_RETURN(Node node, ParseList(Node::kAny, depth + 1));
      if (!Take(")")) return Unreadable("a bracket is not closed");
      return node;
    }
    return Take("scores") ? ParseScores() : ParseComparison();
  }

  StatusOr<Node> ParseScores() {
    const Fact value = Fact::kValue;
    if (!scope_.Has(WordOf(value).topic)) {
      return Unreadable("scores cannot stand in patterns or settlements");
    }
    const std::string_view name = Next();
    const auto row = std::ranges::find(patterns_, name, &PatternRow::name);
    if (row == patterns_.end()) {
      return BadInput("scores: no row of patterns is named ", Quoted(name));
    }
    return Node{
        .step = {
            {value}, static_cast<std::int16_t>(row - patterns_.begin()), 1, 1}};
  }

  StatusOr<Node> ParseComparison() {
    ZIMO_ASSIGN_OR_RETURN(const FactOf subject, FactOf::Parse(Next(), scope_));
    const int most = WordOf(subject.fact).most;
    const auto within = [&](int low, int high) {
      return Node{.step = {subject, kNoRow, static_cast<std::int16_t>(low),
                           static_cast<std::int16_t>(high)}};
    };
    if (next_ == tokens_.size() || tokens_[next_].find_first_of("<=>") != 0) {
      return within(1, most);
    }
    const std::string_view sign = Next();
    const std::optional<std::int64_t> parsed = ParseInteger(Next());
    if (parsed && *parsed >= 0 && *parsed <= most) {
      const int number = static_cast<int>(*parsed);
      if (sign == "=" || sign == "==") return within(number, number);
      if (sign == ">=") return within(number, most);
      if (sign == ">") return within(number + 1, most);
      if (sign == "<=") return within(0, number);
      if (sign == "<") return within(0, number - 1);
    }
    return Unreadable(
        Cat("compare with =, <, <=, > or >= and a number from 0 to ", most));
  }

  std::string_view text_;
  FactScope scope_;
  std::span<const PatternRow> patterns_;
  std::vector<std::string_view> tokens_;
  std::size_t next_ = 0;
};

StatusOr<FactTest> FactTest::Compile(std::span<const std::string> texts,
                                     FactScope scope,
                                     std::span<const PatternRow> patterns) {
  using Node = Parser::Node;
  const auto too_long = [] {
    return BadInput("a row can make at most ", kMostComparisons,
                    " comparisons");
  };
  if (texts.size() > kMostComparisons) return too_long();
  FactTest test;
  Node all = {Node::kAll};
  std::vector<Step> ranges;  // What the plain tests so far leave of each fact.
  for (const std::string& text : texts) {
    ZIMO_ASSIGN_OR_RETURN(all.parts.emplace_back(),
                          Parser(text, scope, patterns).Parse());
    const Node& node = all.parts.back();
    Step range = node.step;
    if (node.sort != Node::kComparison || range.row != kNoRow) continue;
    if (node.negated) {
      // Only the opposite of "at least" is one range.
      if (range.most < WordOf(range.subject.fact).most) continue;
      range.most = static_cast<std::int16_t>(range.least - 1);
      range.least = 0;
    }
    for (const Step& earlier : ranges) {
      if (earlier.subject != range.subject) continue;
      range.least = std::max(range.least, earlier.least);
      range.most = std::min(range.most, earlier.most);
    }
    if (range.least > range.most) {
      return BadInput("no hand passes ", Quoted(text),
                      " and the tests before it");
    }
    ranges.push_back(range);
    if (range.least > 0 && !range.subject.of_payer) {
      test.required_.push_back(range.subject.fact);
    }
  }
  ZIMO_RETURN_IF_ERROR(CheckNoRivals(test.required_));
  test.first_ = Parser::Emit(all, kPassed, kFailed, test);
  if (test.steps_.size() > kMostComparisons) return too_long();
  return test;
}

// The shortest path to a pass, where each step may be taken either way at the
// cost of changing its fact.
int FactTest::Shortfall(const Facts& own, const Facts& payer) const {
  constexpr int kNoWay = 1 << 20;
  std::array<int, kMostComparisons> from_step = {};
  const auto from = [&](int at) {
    if (at < 0) return at == kPassed ? 0 : kNoWay;
    return from_step[at];
  };
  for (std::size_t at = 0; at < steps_.size(); ++at) {
    const Step& step = steps_[at];
    const int value = step.ValueIn(own, payer);
    const int outside = std::max({step.least - value, value - step.most, 0});
    from_step[at] = std::min(outside + from(step.if_true),
                             int{outside == 0} + from(step.if_false));
  }
  return from(first_);
}

// Steps lead only to earlier ones, so one pass down finds all that are reached.
bool FactTest::MayEnd(const FactRanges& facts, int end) const {
  if (first_ < 0) return first_ == end;
  std::uint64_t reached = std::uint64_t{1} << first_;
  const auto ends_at = [&](int next) {
    if (next >= 0) reached |= std::uint64_t{1} << next;
    return next == end;
  };
  for (int at = first_; at >= 0; --at) {
    if (((reached >> at) & 1) == 0) continue;
    const Step& step = steps_[at];
    const int low = step.ValueIn(facts.least, facts.least);
    const int high = step.ValueIn(facts.most, facts.most);
    const bool may_hold = high >= step.least && low <= step.most;
    const bool may_not = low < step.least || high > step.most;
    if ((may_hold && ends_at(step.if_true)) ||
        (may_not && ends_at(step.if_false))) {
      return true;
    }
  }
  return false;
}

std::string_view FactTest::Lacking(const Rules& rules) const {
  for (const Fact fact : required_) {
    const std::string_view needed = NeededFor(rules, fact);
    if (!needed.empty()) return needed;
  }
  return {};
}

}  // namespace zimo
