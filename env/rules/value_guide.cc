#include "env/rules/value_guide.h"

#include <algorithm>
#include <initializer_list>
#include <limits>
#include <utility>

#include "env/rules/official_fan.h"

namespace zimo {
namespace {

ValueGuide LadderGuide(const LadderValues& ladder) {
  ValueGuide guide;
  guide.plain = ladder.plain;
  // Most wins are plain, and a few are costly.
  guide.usual =
      0.8F * ladder.plain + 0.1F * (ladder.all_pungs + ladder.seven_pairs);
  guide.robbed_kong = ladder.robbed_kong;
  guide.all_pungs = ladder.all_pungs;
  guide.seven_pairs = ladder.seven_pairs - ladder.plain;
  guide.self_draw_matters_from = std::numeric_limits<int>::max();
  return guide;
}

ValueGuide ZuiGuide(const Rules& rules) {
  const ZuiValues& zui = rules.zui;
  ValueGuide guide;
  guide.plain =
      zui.win + zui.long_suit + 0.7F * (zui.missing_suit + zui.same_rank);
  guide.usual = zui.win + zui.long_suit + zui.missing_suit + zui.same_rank +
                0.3F * zui.concealed_twin + 0.05F * zui.pure_suit;
  guide.robbed_kong = guide.usual;
  guide.seven_pairs = zui.seven_pairs;
  // Fourteen tiles of a suit are also six beyond the eight.
  guide.pure_suit = zui.pure_suit + 5 * zui.long_suit;
  guide.sea = zui.sea;
  guide.self_draw = zui.self_draw;
  guide.self_draw_needs_twin = rules.self_draw_bonus == SelfDrawBonus::kTwin;
  guide.self_draw_matters_from = zui.win + zui.self_draw;
  return guide;
}

// Most wins have a little more than the usual minimum of 8 fan.
ValueGuide OfficialGuide() {
  ValueGuide guide;
  guide.plain = 9;
  guide.usual = 12;
  guide.robbed_kong = guide.plain + RowOf(Fan::kRobbingTheKong).points;
  guide.rare_shapes = RowOf(Fan::kKnittedStraight).points;
  guide.seven_pairs = RowOf(Fan::kSevenPairs).points - guide.plain;
  guide.pure_suit = RowOf(Fan::kFullFlush).points;
  guide.self_draw = RowOf(Fan::kSelfDrawn).points;
  return guide;
}

// Scores an ordinary hand, and then that hand with a few facts changed.
ValueGuide PatternGuide(const Rules& rules, const PatternTable& table) {
  using enum Fact;
  const auto value = [&](std::initializer_list<std::pair<Fact, int>> changes) {
    Facts facts;
    facts[kSets] = facts[kMelds] = 1;
    facts[kSuitCount] = rules.void_suit ? 2 : 3;
    facts[kLongestSuit] = 7;
    facts[kWilds] = CountWildKinds(rules) > 0;
    facts[rules.discard_wins ? kDiscard : kSelfDraw] = 1;
    facts[kTileRank] = 5;
    facts[kWildsUsed] = facts[kWilds];
    for (const auto& [fact, count] : changes) facts[fact] = count;
    return static_cast<float>(ValueOfCount(rules, table.Count(facts)));
  };
  ValueGuide guide;
  guide.plain = value({});
  const auto extra = [&](std::initializer_list<std::pair<Fact, int>> changes) {
    return std::max(value(changes) - guide.plain, 0.0F);
  };
  guide.robbed_kong = value({{kDiscard, 0}, {kSelfDraw, 0}, {kRobbedKong, 1}});
  if (extra({{kAllPungs, 1}, {kMelds, 4}}) > 0) {
    guide.all_pungs = value({{kAllPungs, 1}, {kMelds, 2}});
  }
  for (const Fact shape : {kThirteenOrphans, kUnconnected, kKnitted,
                           kKnittedStraight, kAnyFourteen}) {
    if (!NeededFor(rules, shape).empty()) continue;
    guide.rare_shapes = std::max(
        guide.rare_shapes,
        value({{kSets, 0}, {kMelds, 0}, {shape, 1}, {kNoOpenMeld, 1}}));
  }
  guide.seven_pairs =
      extra({{kSets, 0}, {kMelds, 0}, {kSevenPairs, 1}, {kNoOpenMeld, 1}});
  guide.pure_suit =
      extra({{kPureSuit, 1}, {kSuitCount, 1}, {kLongestSuit, 14}});
  guide.half_suit = extra(
      {{kHalfSuit, 1}, {kSuitCount, 1}, {kLongestSuit, 9}, {kHonours, 5}});
  guide.no_terminals = extra({{kNoTerminals, 1}});
  guide.sea = extra({{kSea, 1}});
  guide.self_draw = extra({{kDiscard, 0}, {kSelfDraw, 1}});
  guide.usual = guide.plain + 0.2F * extra({{kKongs, 1}}) +
                0.1F * (guide.seven_pairs + guide.pure_suit +
                        std::max(guide.all_pungs - guide.plain, 0.0F));
  return guide;
}

}  // namespace

ValueGuide MakeValueGuide(const Rules& rules, const PatternTable& table) {
  if (rules.scoring == Scoring::kPatterns) return PatternGuide(rules, table);
  ValueGuide guide =
      rules.scoring == Scoring::kZui ? ZuiGuide(rules)
      : rules.scoring == Scoring::kOfficial
          ? OfficialGuide()
          : LadderGuide(rules.raised ? rules.raised_ladder : rules.ladder);
  if (rules.cap == 0) return guide;
  const float cap = rules.cap;
  for (float* whole :
       {&guide.plain, &guide.usual, &guide.robbed_kong, &guide.all_pungs}) {
    *whole = std::min(*whole, cap);
  }
  for (float* extra :
       {&guide.seven_pairs, &guide.pure_suit, &guide.sea, &guide.self_draw}) {
    *extra = std::min(*extra, cap - guide.plain);
  }
  return guide;
}

}  // namespace zimo
