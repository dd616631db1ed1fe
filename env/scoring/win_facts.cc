#include "env/scoring/win_facts.h"

#include <algorithm>
#include <array>

#include "env/hand/hand.h"
#include "env/hand/suit_profile.h"
#include "env/hand/suit_table.h"

namespace zimo {
namespace {

// Whether runs start at the 1, the 4 and the 7 of some suit.
bool HasStraight(KindSet run_starts) {
  return (run_starts & run_starts >> 3 & run_starts >> 6 & InEverySuit(1)) != 0;
}

// The tiles that the natural ones lack for all the hand's sets, with no pair.
int MissingForSets(const Room& room, const Hand& hand) {
  std::array<int, kSetsInHand + 1> missing;
  missing.fill(kOutOfReach);
  missing[0] = 0;
  for (int group = 0; group < kGroups; ++group) {
    const ByteVector own = room.suit_table(group, hand.void_kinds)
                               .Missing(SuitTable::Key(hand.naturals, group));
    for (int sets = hand.sets_needed; sets > 0; --sets) {
      for (int here = 1; here <= sets; ++here) {
        missing[sets] = std::min(missing[sets],
                                 missing[sets - here] + own[PartLane(here, 0)]);
      }
    }
  }
  return missing[hand.sets_needed];
}

}  // namespace

void SetWayFacts(const WinWay& way, Facts& facts) {
  using enum Fact;
  facts[kSelfDraw] = way.self_draw;
  facts[kDiscard] = !way.self_draw && !way.rob;
  facts[kRobbedKong] = way.rob;
  facts[kReplacement] = way.replacement;
  facts[kAfterKong] = way.after_kong;
  facts[kLastTile] = way.last || way.last_discard;
  facts[kSea] = way.sea;
  facts[kHeavenly] = way.heavenly;
  facts[kEarthly] = way.earthly;
  facts[kFirstTurn] = way.first_turn || way.heavenly || way.earthly;
  facts[kFirstDiscard] = way.first_discard;
  facts[kLastCopy] = way.last_copy;
  facts[kNoRivalWilds] = way.no_rival_wilds;
}

void SetSeatFacts(const Melds& melds, const SeatSetting& setting,
                  Facts& facts) {
  using enum Fact;
  int chows = 0;
  int kongs = 0;
  int concealed = 0;
  for (const Meld& meld : melds) {
    chows += meld.kind == MeldKind::kChow;
    kongs += meld.IsKong();
    concealed += meld.kind >= MeldKind::kConcealedKong;
  }
  facts[kMelds] = melds.size();
  facts[kChows] = chows;
  facts[kKongs] = kongs;
  facts[kConcealedKongs] = concealed;
  facts[kOpenMelds] = melds.size() - concealed;
  facts[kNoOpenMeld] = melds.size() == concealed;
  facts[kDealer] = setting.seat_wind == 0;
  facts[kStreak] = setting.streak;
  facts[kDeclared] = setting.declared != Declared::kNo;
  facts[kDeclaredAtDeal] = setting.declared == Declared::kAtDeal;
  facts[kDeclaredFirstTurn] = setting.declared == Declared::kFirstTurn;
  facts[kWildsDiscarded] = setting.wilds_discarded;
  facts[kMainJingDiscarded] = setting.main_jing_discarded;
  facts[kSecondJingDiscarded] = setting.second_jing_discarded;
}

WinFacts::WinFacts(const Room& room, const Win& win, KindSet discard_waits)
    : room_(room), win_(win) {
  using enum Fact;
  for (const Meld& meld : win.melds) {
    (meld.kind == MeldKind::kChow ? chows_ : melded_triplets_) |=
        Kind(meld.tile);
    if (!meld.IsKong()) outside_kongs_ += meld.Tiles();
  }
  melded_ = melded_triplets_ | outside_kongs_.kinds();
  if (discard_waits != 0) {
    live_waits_ =
        discard_waits & ~(win.hand + win.melds.Tiles()).AtLeast(kCopies);
  }
  SetWayFacts(win.way, facts_);
  SetSeatFacts(win.melds, win.setting, facts_);
  facts_[kHonourFaces] =
      CountKinds((win.hand.kinds() | Kind(win.tile) | melded_) & kHonourKinds);
  const TileBag concealed = win.hand.With(win.tile);
  facts_[kNaturalFours] = CountKinds(concealed.AtLeast(kCopies));
  if (const KindSet marked = room.rules().marked_tiles; marked != 0) {
    facts_[kMarked] = (concealed + win.melds.Tiles()).CountIn(marked);
  }
  if (win.wild_kinds == 0) return;

  facts_[kWinsOnWild] = Contains(win.wild_kinds, win.tile);
  const bool drew_wild = win.way.self_draw && facts_[kWinsOnWild] != 0;
  facts_[kWilds] = win.hand.CountIn(win.wild_kinds) + drew_wild;
  place_matters_ =
      drew_wild && (room.Reads(kSingleWait) || room.Reads(kWinsOnFour) ||
                    room.Reads(kTileRank) || room.Reads(kClosedWait) ||
                    room.Reads(kEdgeWait) || room.Reads(kPairWait));
  if (!room.Reads(kAnyWait) && !room.Reads(kAnyWaitShape)) return;
  if (!win.way.heavenly) {
    FindAnyWaits(win.hand);
    return;
  }
  // The dealer's tiles come all at once, so any natural one may be the last.
  for (const Tile last : SetBits(concealed.kinds() & ~win.wild_kinds)) {
    FindAnyWaits(concealed.Without(last));
  }
}

// One wild tile is kept for the pair, and the other tiles must make the rest.
void WinFacts::FindAnyWaits(const TileBag& concealed) {
  const Hand hand(concealed, win_.melds, win_.wild_kinds, win_.void_kinds);
  const int spare = hand.wilds - 1;
  if (spare < 0) return;
  const TileBag& tiles = hand.naturals;
  const bool sets = MissingForSets(room_, hand) <= spare;
  any_waits_.sets |= sets;
  any_waits_.all_pungs |=
      sets && CountKinds(tiles.kinds()) + CountKinds(tiles.AtLeast(kCopies)) <=
                  hand.sets_needed;
  any_waits_.seven_pairs |= room_.rules().seven_pairs && win_.melds.empty() &&
                            CountKinds(tiles.OddKinds()) <= spare;
  facts_[Fact::kAnyWait] = any_waits_.sets || any_waits_.seven_pairs;
}

void WinFacts::SetReadingFacts(const Reading& reading) {
  using enum Fact;
  Facts& facts = facts_;
  KindSet triplets = melded_triplets_;
  KindSet runs = 0;
  KindSet lone_runs = 0;
  KindSet pairs = 0;
  facts[kConcealedTriplets] = facts[kConcealedKongs];
  facts[kTwinRuns] = 0;
  for (const Group& group : reading.groups) {
    const KindSet kind = Kind(group.tile);
    if (group.shape == Group::kPair) {
      pairs |= kind;
    } else if (group.shape == Group::kTriplet) {
      triplets |= kind;
      ++facts[kConcealedTriplets];
    } else {
      runs |= kind;
      facts[kTwinRuns] += (lone_runs & kind) != 0;
      lone_runs ^= kind;
    }
  }
  run_middles_ = (runs & kSuitKinds) << 1;
  run_edges_ = (runs & InEverySuit(1)) << 2 | (runs & InEverySuit(1 << 6));
  pairs_ = pairs;
  runs |= chows_;

  const bool sets = reading.shape == kSets;
  facts[shape_] = 0;
  shape_ = reading.shape;
  facts[shape_] = 1;
  facts[kAllPungs] = sets && runs == 0;
  facts[kAllRuns] = sets && triplets == 0;
  facts[kStraight] = HasStraight(runs);
  facts[kPair258] = sets && (pairs & k258Kinds) != 0;
  facts[kDragonPair] = sets && (pairs & kDragonKinds) != 0;
  facts[kWindPair] = sets && (pairs & kWindKinds) != 0;
  facts[kDragonTriplets] = CountKinds(triplets & kDragonKinds);
  facts[kWindTriplets] = CountKinds(triplets & kWindKinds);
  facts[kMarkedTriplets] = CountKinds(triplets & room_.rules().marked_tiles);
  constexpr KindSet kInnerRuns = InEverySuit(0x03E);  // 234 to 678.
  facts[kTerminalInEveryGroup] =
      (runs & kInnerRuns) == 0 &&
      ((triplets | pairs | reading.singles) & ~kOrphanKinds) == 0;

  const KindSet kinds = reading.kinds | melded_;
  const auto only = [kinds](KindSet allowed) {
    return (kinds & ~allowed) == 0;
  };
  const int suits = CountSuits(kinds);
  facts[kSuitCount] = suits;
  facts[kLongestSuit] = reading.LongestSuit();
  facts[kHonours] = reading.group_tiles[kSuits];
  facts[kPureSuit] = suits == 1 && only(kSuitKinds);
  facts[kHalfSuit] = suits == 1 && !only(kSuitKinds);
  facts[kAllHonours] = suits == 0;
  facts[kNoTerminals] = only(~kOrphanKinds);
  facts[kOnlyTerminals] = only(kTerminalKinds);
  facts[kOnlyOrphans] = only(kOrphanKinds);
  facts[kOnly258] = only(k258Kinds);
  facts[kSeatWindTriplet] = Contains(triplets, kEast + win_.setting.seat_wind);
  facts[kRoundWindTriplet] =
      Contains(triplets, kEast + win_.setting.round_wind);

  int fours = 0;
  for (const Tile tile : SetBits(room_.Reads(kFourAlikes) ? kinds : 0)) {
    int copies = reading.counts[tile];
    if (Contains(melded_, tile)) copies += outside_kongs_.Count(tile);
    fours += copies / kCopies;
  }
  facts[kFourAlikes] = fours;
  if (facts[kWilds] == 0) return;

  int as_themselves = 0;
  for (const Tile tile : SetBits(win_.wild_kinds)) {
    const bool newest = tile == win_.tile;
    // Another seat's tile is never wild.
    const int natural = newest && !win_.way.self_draw;
    as_themselves += std::min(reading.counts[tile] - natural,
                              win_.hand.Count(tile) + newest - natural);
  }
  facts[kWildsUsed] = facts[kWilds] - as_themselves;
  facts[kAnyWaitShape] = facts[kAllPungs] != 0 ? any_waits_.all_pungs
                         : sets
                             ? any_waits_.sets
                             : shape_ == kSevenPairs && any_waits_.seven_pairs;
}

}  // namespace zimo
