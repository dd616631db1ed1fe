#include "env/rules/facts.h"

#include <algorithm>
#include <vector>

#include "base/text.h"

namespace zimo {

StatusOr<Fact> FindFact(std::string_view word, FactScope scope) {
  const auto found =
      std::ranges::find(kFactWords, Lowercase(Trim(word)), &FactWord::name);
  if (found != kFactWords.end() && scope.Has(found->topic)) {
    return static_cast<Fact>(found - kFactWords.begin());
  }
  std::vector<std::string_view> known;
  for (const FactWord& other : kFactWords) {
    if (scope.Has(other.topic)) known.push_back(other.name);
  }
  return BadInput(found == kFactWords.end()
                      ? Cat("unknown test ", Quoted(word))
                      : Cat(found->name, " is not known at this point of play"),
                  "; choose from ", Join(known, ", "));
}

std::string_view NeededFor(const Rules& rules, Fact fact) {
  const auto unless = [](bool present, std::string_view rule) {
    return present ? std::string_view() : rule;
  };
  switch (fact) {
    case Fact::kSevenPairs:
      return unless(rules.seven_pairs, "seven_pairs=true");
    case Fact::kThirteenOrphans:
      return unless(rules.thirteen_orphans, "thirteen_orphans=true");
    case Fact::kHalfSuit:
    case Fact::kHonours:
    case Fact::kHonourFaces:
      return unless((rules.tiles & kHonourKinds) != 0,
                    "honours among the tiles");
    case Fact::kAllHonours:
      return unless(CountKinds(rules.tiles & kHonourKinds) >= 4,
                    "four kinds of honours among the tiles");
    case Fact::kDragonPair:
    case Fact::kDragonTriplets:
      return unless((rules.tiles & kDragonKinds) != 0,
                    "dragons among the tiles");
    case Fact::kWindPair:
    case Fact::kWindTriplets:
    case Fact::kSeatWindTriplet:
      return unless((rules.tiles & kWindKinds) != 0, "winds among the tiles");
    case Fact::kStraight:
    case Fact::kOnlyTerminals:
      return unless((rules.tiles & kTerminalKinds) != 0,
                    "1s and 9s among the tiles");
    case Fact::kKongs:
      return unless(AllowsKongs(rules), "some sort of kong");
    case Fact::kReplacement:
      return unless(AllowsKongs(rules) || rules.jing, "some sort of kong");
    case Fact::kAfterKong:
      return unless(
          AllowsKongs(rules) && (rules.discard_wins || rules.rob_kongs),
          "kongs, and discard_wins=true");
    case Fact::kConcealedKongs:
      return unless(rules.concealed_kong, "concealed_kong=true");
    case Fact::kWilds:
    case Fact::kWinsOnWild:
    case Fact::kWildsUsed:
    case Fact::kWildsDiscarded:
    case Fact::kAnyWait:
    case Fact::kAnyWaitShape:
      return unless(CountWildKinds(rules) > 0, "wild_tiles or jing");
    case Fact::kDiscard:
    case Fact::kFirstDiscard:
      return unless(rules.discard_wins, "discard_wins=true");
    case Fact::kRobbedKong:
      return unless(rules.rob_kongs, "rob_kongs=true");
    case Fact::kSea:
      return unless(rules.sea_zone > 0, "a sea_zone");
    case Fact::kUnconnected:
      return unless(rules.unconnected, "unconnected=true");
    case Fact::kKnitted:
    case Fact::kKnittedStraight:
      return unless(rules.knitted, "knitted=true");
    case Fact::kAnyFourteen:
      return unless(rules.any_fourteen != 0, "the kinds of any_fourteen");
    case Fact::kRoundWindTriplet:
      return unless(rules.round_winds, "round_winds=true");
    case Fact::kMarked:
    case Fact::kMarkedTriplets:
      return unless(rules.marked_tiles != 0, "marked_tiles");
    case Fact::kChows:
      return unless(rules.chow, "chow=true");
    case Fact::kDeclared:
    case Fact::kDeclaredFirstTurn:
      return unless(rules.ready_call != ReadyCall::kNever, "a ready_call");
    case Fact::kDeclaredAtDeal:
      return unless(rules.ready_at_deal, "ready_at_deal=true");
    case Fact::kMainJingDiscarded:
    case Fact::kSecondJingDiscarded:
      return unless(rules.jing, "jing=true");
    case Fact::kFedKong:
      return unless(rules.direct_kong, "direct_kong=true");
    case Fact::kHits:
      return unless(rules.bonus_tiles > 0, "bonus_tiles");
    case Fact::kHoldsVoid:
      return unless(rules.void_suit, "void_suit=true");
    default:
      return {};
  }
}

}  // namespace zimo
