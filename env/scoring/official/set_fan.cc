#include "env/scoring/official/set_fan.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>
#include <optional>

#include "base/bits.h"
#include "base/small_vector.h"
#include "env/meld.h"

namespace zimo {
namespace {

using MaybeFan = std::optional<Fan>;
using SetTiles = SmallVector<Tile, kSetsInHand>;  // In rising order.

// Three suited sets, if their ranks rise by equal steps in one suit or in
// three.
struct Ladder {
  bool is_pure;
  int step;
};

std::optional<Ladder> LadderOf(Tile a, Tile b, Tile c) {
  if (IsHonour(c)) return std::nullopt;
  const int suits = CountSuits(Kind(a) | Kind(b) | Kind(c));
  const auto [low, high] = std::minmax({RankOf(a), RankOf(b), RankOf(c)});
  const int middle = RankOf(a) + RankOf(b) + RankOf(c) - low - high;
  if (suits == 2 || middle - low != high - middle) return std::nullopt;
  return Ladder{suits == 1, middle - low};
}

MaybeFan OfTwoChows(Tile a, Tile b) {
  using enum Fan;
  if (GroupOf(a) != GroupOf(b)) {
    return RankOf(a) == RankOf(b) ? MaybeFan(kMixedDoubleChow) : std::nullopt;
  }
  switch (std::abs(a - b)) {
    case 0:
      return kPureDoubleChow;
    case 3:
      return kShortStraight;
    case 6:
      return kTwoTerminalChows;
    default:
      return std::nullopt;
  }
}

MaybeFan OfThreeChows(Tile a, Tile b, Tile c) {
  using enum Fan;
  const std::optional<Ladder> ladder = LadderOf(a, b, c);
  if (!ladder) return std::nullopt;
  // By step.
  constexpr std::array<MaybeFan, 4> kPure = {kPureTripleChow, kPureShiftedChows,
                                             kPureShiftedChows, kPureStraight};
  constexpr std::array<MaybeFan, 4> kMixed = {
      kMixedTripleChow, kMixedShiftedChows, std::nullopt, kMixedStraight};
  return (ladder->is_pure ? kPure : kMixed)[ladder->step];
}

MaybeFan OfFourChows(const SetTiles& chows, Tile pair) {
  using enum Fan;
  const auto [a, b, c, d] = chows.slots();
  const bool is_pure = GroupOf(a) == GroupOf(d);
  if (is_pure && b - a == c - b && c - b == d - c) {
    return a == b ? kQuadrupleChow : kFourPureShiftedChows;
  }
  if (IsHonour(pair) || RankOf(pair) != 4) return std::nullopt;
  const auto are_ends = [](Tile low, Tile high) {
    return RankOf(low) == 0 && high == low + 6;
  };
  if (a == b && c == d && are_ends(a, c) && pair == a + 4) {
    return kPureTerminalChows;
  }
  if (are_ends(a, b) && are_ends(c, d) &&
      CountSuits(Kind(a) | Kind(c) | Kind(pair)) == kSuits) {
    return kThreeSuitedTerminalChows;
  }
  return std::nullopt;
}

MaybeFan OfTwoPungs(Tile a, Tile b) {
  using enum Fan;
  if (std::min(a, b) >= kRedDragon) return kTwoDragonPungs;
  if (!IsHonour(std::max(a, b)) && RankOf(a) == RankOf(b)) return kDoublePung;
  return std::nullopt;
}

MaybeFan OfThreePungs(Tile a, Tile b, Tile c) {
  using enum Fan;
  if (a >= kRedDragon) return kBigThreeDragons;
  if (a >= kEast && c < kRedDragon) return kBigThreeWinds;
  const std::optional<Ladder> ladder = LadderOf(a, b, c);
  if (!ladder || ladder->step > 1) return std::nullopt;
  if (ladder->step == 0) return kTriplePung;
  return ladder->is_pure ? kPureShiftedPungs : kMixedShiftedPungs;
}

// Adds a fan of three sets, and the first in the list that the fourth makes
// with one of them. False if there is none of three.
template <typename OfThree, typename OfTwo>
bool AddFanOfThree(const SetTiles& sets, OfThree of_three, OfTwo of_two,
                   FanTally& tally) {
  if (sets.size() < 3) return false;
  for (int spare = kSetsInHand - 1; spare >= 0; --spare) {
    SetTiles three;
    for (int i = 0; i < sets.size(); ++i) {
      if (i != spare) three.push_back(sets[i]);
    }
    const MaybeFan fan = three.size() == 3
                             ? of_three(three[0], three[1], three[2])
                             : std::nullopt;
    if (!fan) continue;
    tally.Add(*fan);
    if (spare >= sets.size()) return true;
    MaybeFan extra;
    for (const Tile set : three) {
      const MaybeFan own = of_two(set, sets[spare]);
      if (own && (!extra || *own < *extra)) extra = own;
    }
    if (extra) tally.Add(*extra);
    return true;
  }
  return false;
}

// Chows that are joined in a ring have one fan too many, which goes from the
// end of the list: a repeat if there is one.
void AddFanOfTwoChows(const SetTiles& chows, FanTally& tally) {
  using enum Fan;
  constexpr std::array kList = {kPureDoubleChow, kMixedDoubleChow,
                                kShortStraight, kTwoTerminalChows};
  std::array<int, kList.size()> found = {};
  // Chows with the same number are joined already.
  std::array chain = {0, 1, 2, 3};
  int allowed = 0;
  for (int second = 1; second < chows.size(); ++second) {
    for (int first = 0; first < second; ++first) {
      const MaybeFan fan = OfTwoChows(chows[first], chows[second]);
      if (!fan) continue;
      ++found[std::ranges::find(kList, *fan) - kList.begin()];
      allowed += chain[first] != chain[second];
      std::ranges::replace(chain, int{chain[second]}, int{chain[first]});
    }
  }
  for (const bool repeats : {false, true}) {
    for (std::size_t i = 0; i < kList.size(); ++i) {
      const int times = std::clamp(
          repeats ? found[i] - 1 : std::min(found[i], 1), 0, allowed);
      tally.Add(kList[i], times);
      allowed -= times;
    }
  }
}

}  // namespace

void AddChowFan(const TileBag& runs, Tile pair, FanTally& tally) {
  SetTiles chows;
  for (const Tile run : SetBits(runs.kinds())) {
    for (int copy = 0; copy < runs.Count(run); ++copy) chows.push_back(run);
  }
  if (const MaybeFan fan =
          chows.full() ? OfFourChows(chows, pair) : std::nullopt) {
    tally.Add(*fan);
  } else if (!AddFanOfThree(chows, OfThreeChows, OfTwoChows, tally)) {
    AddFanOfTwoChows(chows, tally);
  }
}

void AddPungFan(KindSet kinds, Tile pair, FanTally& tally) {
  using enum Fan;
  SetTiles pungs;
  for (const Tile pung : SetBits(kinds)) pungs.push_back(pung);
  if (kinds == kWindKinds) return tally.Add(kBigFourWinds);
  if (pungs.full() && !IsHonour(pungs[3]) &&
      GroupOf(pungs[0]) == GroupOf(pungs[3]) && pungs[3] == pungs[0] + 3) {
    return tally.Add(kFourPureShiftedPungs);
  }
  if (IsHonour(pair)) {
    const KindSet alike = pair < kRedDragon ? kWindKinds : kDragonKinds;
    if (((kinds | Kind(pair)) & alike) == alike) {
      tally.Add(pair < kRedDragon ? kLittleFourWinds : kLittleThreeDragons);
    }
  }
  if (AddFanOfThree(pungs, OfThreePungs, OfTwoPungs, tally)) return;
  for (int second = 1; second < pungs.size(); ++second) {
    for (int first = 0; first < second; ++first) {
      if (const MaybeFan fan = OfTwoPungs(pungs[first], pungs[second])) {
        tally.Add(*fan);
      }
    }
  }
}

}  // namespace zimo
