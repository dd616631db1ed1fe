#include "env/scoring/official/official_scorer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "base/bits.h"
#include "env/hand/completion.h"
#include "env/scoring/official/set_fan.h"

namespace zimo {
namespace {

constexpr KindSet kGreenKinds =
    KindSet{0b010101110} << (2 * kRanks) | Kind(kRedDragon + 1);

// Each of these holds for a hand that has no other kinds.
constexpr auto kFanOfKinds = std::to_array<std::pair<Fan, KindSet>>({
    {Fan::kAllGreen, kGreenKinds},
    {Fan::kAllTerminals, kTerminalKinds},
    {Fan::kAllHonours, kHonourKinds},
    {Fan::kAllTerminalsAndHonours, kOrphanKinds},
    {Fan::kUpperTiles, InEverySuit(0b111000000)},
    {Fan::kMiddleTiles, InEverySuit(0b000111000)},
    {Fan::kLowerTiles, InEverySuit(0b000000111)},
    {Fan::kUpperFour, kUpperFourKinds},
    {Fan::kLowerFour, kLowerFourKinds},
    {Fan::kReversibleTiles, kReversibleKinds},
    {Fan::kAllSimples, kSuitKinds & ~kTerminalKinds},
    {Fan::kNoHonours, kSuitKinds},
});

// 1112345678999 of one suit, before the winning tile.
bool IsNineGates(const TileBag& hand) {
  const KindSet suit = GroupKinds(GroupOf(std::countr_zero(hand.kinds())));
  return hand.size() == kDealtTiles && hand.kinds() == (suit & kSuitKinds) &&
         hand.AtLeast(3) == (suit & kTerminalKinds);
}

bool AreSevenInARow(KindSet kinds) {
  const Tile lowest = std::countr_zero(kinds);
  return kinds >> lowest == 0b1111111 && !IsHonour(lowest) &&
         RankOf(lowest) < 3;
}

bool CompletesShape(const Room& room, Hand hand, Tile tile) {
  const TileBag held = hand.naturals;
  if (held.Count(tile) < kCopies) {
    hand.naturals.Add(tile);
    return IsComplete(room, hand);
  }
  // A bag cannot hold a fifth copy, so the set that it would be in is set
  // aside.
  --hand.sets_needed;
  hand.naturals = held.Without(tile).Without(tile);
  bool completes = IsComplete(room, hand);
  for (const Tile run : SetBits(RunsThrough(tile, held.kinds()))) {
    hand.naturals = held;
    hand.naturals.RemoveKinds(RunKinds(Kind(run)) & ~Kind(tile));
    completes = completes || IsComplete(room, hand);
  }
  return completes;
}

void AddKongFan(const Melds& melds, FanTally& tally) {
  using enum Fan;
  const int open = melds.Count(MeldKind::kKong);
  const int concealed = melds.Count(MeldKind::kConcealedKong);
  constexpr std::array kTwo = {kTwoMeldedKongs, kConcealedAndMeldedKong,
                               kTwoConcealedKongs};
  switch (open + concealed) {
    case 1:
      return tally.Add(open == 1 ? kMeldedKong : kConcealedKong);
    case 2:
      return tally.Add(kTwo[concealed]);
    case 3:
      return tally.Add(kThreeKongs);
    case 4:
      return tally.Add(kFourKongs);
    default:
      return;
  }
}

}  // namespace

OfficialScorer::OfficialScorer(const Room& room, const Win& win)
    : room_(room),
      win_(win),
      tiles_(win.hand.With(win.tile) + win.melds.Tiles()),
      is_nine_gates_(IsNineGates(win.hand)) {
  AddWayFan();
  AddTileFan();
  AddKongFan(win.melds, common_);
}

void OfficialScorer::AddWayFan() {
  using enum Fan;
  const WinWay& way = win_.way;
  const int open =
      win_.melds.size() - win_.melds.Count(MeldKind::kConcealedKong);
  common_.Add(kSelfDrawn, way.self_draw);
  common_.Add(way.self_draw ? kFullyConcealed : kConcealedHand, open == 0);
  common_.Add(kMeldedHand, open == kSetsInHand && !way.self_draw);
  common_.Add(kLastTileDraw, way.self_draw && way.last);
  common_.Add(kLastTileClaim, !way.self_draw && way.last_discard);
  // A way that the hand's own tiles rule out does not score.
  const int melded = win_.melds.Tiles().Count(win_.tile);
  const bool is_held = Contains(win_.hand.kinds(), win_.tile);
  common_.Add(
      kReplacementTile,
      way.replacement && std::ranges::any_of(win_.melds, &Meld::IsKong));
  common_.Add(kRobbingTheKong, way.rob && !is_held && melded == 0);
  common_.Add(kLastTile, (way.last_copy && !is_held) || melded == kCopies - 1);
}

void OfficialScorer::AddTileFan() {
  using enum Fan;
  const KindSet kinds = tiles_.kinds();
  for (const auto& [fan, allowed] : kFanOfKinds) {
    common_.Add(fan, (kinds & ~allowed) == 0);
  }
  const int suits = CountSuits(kinds);
  common_.Add((kinds & kHonourKinds) != 0 ? kHalfFlush : kFullFlush,
              suits == 1);
  common_.Add(kOneVoidedSuit, suits == 2);
  common_.Add(kAllTypes, suits == kSuits && (kinds & kWindKinds) != 0 &&
                             (kinds & kDragonKinds) != 0);
  common_.Add(kNineGates, is_nine_gates_);
  common_.Add(kTileHog, CountKinds(tiles_.AtLeast(kCopies)) -
                            static_cast<int>(std::ranges::count_if(
                                win_.melds, &Meld::IsKong)));
}

// What each pung scores by itself.
void OfficialScorer::AddLonePungFan(KindSet pungs, FanTally& tally) const {
  using enum Fan;
  const KindSet seat = Kind(kEast + win_.setting.seat_wind);
  const KindSet round = Kind(kEast + win_.setting.round_wind);
  tally.Add(kDragonPung, (pungs & kDragonKinds) != 0);
  tally.Add(kSeatWind, (pungs & seat) != 0);
  tally.Add(kPrevalentWind, (pungs & round) != 0);
  // A pung that is a part of some dearer fan is not counted again.
  const KindSet winds =
      CountKinds(pungs & kWindKinds) >= 3 ? 0 : kWindKinds & ~seat & ~round;
  tally.Add(kPungOfTerminals,
            CountKinds(pungs & (kTerminalKinds | winds)) - is_nine_gates_);
}

void OfficialScorer::AddSetFan(const Reading& reading, FanTally& tally) const {
  using enum Fan;
  TileBag runs;
  KindSet triplets = 0;
  Tile pair = kNoTile;
  for (const Group& group : reading.groups) {
    if (group.shape == Group::kPair) pair = group.tile;
    if (group.shape == Group::kTriplet) triplets |= Kind(group.tile);
    if (group.shape == Group::kRun) runs.Add(group.tile);
  }
  // A pung that another seat's tile completes is not concealed.
  KindSet concealed_pungs = triplets;
  if (!win_.way.self_draw) {
    concealed_pungs &=
        RunKinds(runs.kinds()) | reading.singles | ~Kind(win_.tile);
  }
  for (const Meld& meld : win_.melds) {
    if (meld.kind == MeldKind::kChow) {
      runs.Add(meld.tile);
    } else {
      triplets |= Kind(meld.tile);
    }
    if (meld.kind == MeldKind::kConcealedKong) {
      concealed_pungs |= Kind(meld.tile);
    }
  }
  AddChowFan(runs, pair, tally);
  AddPungFan(triplets, pair, tally);
  AddLonePungFan(triplets, tally);
  constexpr std::array kConcealed = {kTwoConcealedPungs, kThreeConcealedPungs,
                                     kFourConcealedPungs};
  if (const int count = CountKinds(concealed_pungs); count >= 2) {
    tally.Add(kConcealed[count - 2]);
  }
  // A knitted straight counts as three chows here, and nowhere else.
  tally.Add(kAllChows, triplets == 0 && !IsHonour(pair));
  if (reading.shape != Fact::kSets) return;

  const auto all_within = [&](KindSet run_starts, KindSet kinds) {
    return (runs.kinds() & ~run_starts) == 0 &&
           ((triplets | Kind(pair)) & ~kinds) == 0;
  };
  tally.Add(kAllPungs, runs.kinds() == 0);
  tally.Add(kAllEvenPungs, all_within(0, InEverySuit(0b010101010)));
  tally.Add(kAllFives,
            all_within(InEverySuit(0b0011100), InEverySuit(0b000010000)));
  tally.Add(kOutsideHand, all_within(InEverySuit(0b1000001), kOrphanKinds));
}

// By shape alone: a kind is a wait even if the seat holds all four of it.
bool OfficialScorer::HasOneWait() const {
  if (!has_one_wait_) {
    const Hand hand(win_.hand, win_.melds, 0);
    const KindSet held = win_.hand.kinds();
    has_one_wait_ = true;
    for (const Tile tile :
         SetBits((held | RunPartners(held)) & ~Kind(win_.tile))) {
      if (CompletesShape(room_, hand, tile)) has_one_wait_ = false;
    }
  }
  return *has_one_wait_;
}

void OfficialScorer::AddWaitFan(const Reading& reading, FanTally& tally) const {
  using enum Fan;
  const Tile tile = win_.tile;
  FanSet places;
  for (const Group& group : reading.groups) {
    if (group.shape == Group::kPair && group.tile == tile) {
      places.Add(kSingleWait);
    }
    if (group.shape != Group::kRun) continue;
    const int rank = RankOf(group.tile);
    if (tile == group[1]) places.Add(kClosedWait);
    if ((rank == 0 && tile == group[2]) || (rank == 6 && tile == group[0])) {
      places.Add(kEdgeWait);
    }
  }
  if (!places.empty() && HasOneWait()) tally.Add(places.TakeDearest());
}

FanList OfficialScorer::FanOf(const Reading& reading) const {
  using enum Fan;
  FanTally tally = common_;
  switch (reading.shape) {
    case Fact::kSevenPairs:
      tally.Add(AreSevenInARow(tiles_.kinds()) ? kSevenShiftedPairs
                                               : kSevenPairs);
      break;
    case Fact::kThirteenOrphans:
      tally.Add(kThirteenOrphans);
      break;
    case Fact::kKnitted:
      tally.Add(CountKinds(reading.singles & kHonourKinds) == 7
                    ? kGreaterHonoursAndKnitted
                    : kLesserHonoursAndKnitted);
      tally.Add(kKnittedStraight,
                CountKinds(reading.singles & kSuitKinds) == 9);
      break;
    default:
      tally.Add(kKnittedStraight, reading.shape == Fact::kKnittedStraight);
      AddSetFan(reading, tally);
      AddWaitFan(reading, tally);
  }
  return tally.Scored();
}

int PointsOf(const FanList& fans) {
  int points = 0;
  for (const Fan fan : fans) points += RowOf(fan).points;
  return points;
}

int CountOfficial(const Room& room, const Win& win) {
  const OfficialScorer scorer(room, win);
  int most = 0;
  ForEachReading(room, CompleteHand(win), [&](const Reading& reading) {
    most = std::max(most, PointsOf(scorer.FanOf(reading)));
    return true;
  });
  return most;
}

}  // namespace zimo
