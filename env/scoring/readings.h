// Lists the readings of a winning hand: what each wild tile stands for, and
// how the concealed tiles then fall into sets and a pair, seven pairs or a rare
// shape.

#ifndef ZIMO_ENV_SCORING_READINGS_H_
#define ZIMO_ENV_SCORING_READINGS_H_

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>

#include "base/bits.h"
#include "env/hand/completion.h"
#include "env/hand/hand.h"
#include "env/hand/rare_shapes.h"
#include "env/hand/shapes.h"
#include "env/room.h"
#include "env/rules/rules.h"
#include "env/scoring/win.h"
#include "env/tile.h"

namespace zimo {

struct Reading {
  int LongestSuit() const {
    return std::max({group_tiles[0], group_tiles[1], group_tiles[2]});
  }

  Groups groups;
  // The concealed tiles as read, so a kind can pass four.
  std::array<std::uint8_t, kKinds> counts = {};
  // Tiles in each suit and in the honours, melds included.
  std::array<std::uint8_t, kGroups> group_tiles = {};
  Fact shape = Fact::kSets;
  KindSet singles = 0;  // A rare shape's tiles that are in no group.
  KindSet kinds = 0;
  KindSet stood_for = 0;  // The kinds that wild tiles stand for.
};

// With the winning tile, which is wild only if the seat drew it.
inline Hand CompleteHand(const Win& win) {
  if (win.way.self_draw) {
    return {win.hand.With(win.tile), win.melds, win.wild_kinds, win.void_kinds};
  }
  Hand hand(win.hand, win.melds, win.wild_kinds, win.void_kinds);
  hand.naturals.Add(win.tile);
  return hand;
}

// What a reading that is under way has still to place.
struct Unplaced {
  TileBag naturals;
  int wilds;
  int sets;
  int pairs;
  // Groups made only of wild tiles are tried in one order, not in all.
  Group least_free = {};
};

// Calls visit(reading) for each, some more than once, until it returns false.
// It gives up on a start for which promising(reading, unplaced) is false.
template <typename Visit, typename Promising>
class ReadingSearch {
 public:
  ReadingSearch(const Room& room, const Hand& hand, Visit visit,
                Promising promising)
      : rules_(room.rules()),
        visit_(visit),
        promising_(promising),
        usable_(rules_.tiles & ~hand.void_kinds) {
    for (int group = 0; group < kGroups; ++group) {
      reading_.group_tiles[group] = hand.melded.CountIn(GroupKinds(group));
    }
    if (hand.sets_needed == kSetsInHand && rules_.seven_pairs &&
        CountKinds(hand.naturals.OddKinds()) <= hand.wilds) {
      reading_.shape = Fact::kSevenPairs;
      Extend({hand.naturals, hand.wilds, 0, kPairsInHand});
    }
    pair_kinds_ = PairKinds(rules_);
    if (room.has_rare_shapes()) ReadRareShapes(room, hand);
    reading_.shape = Fact::kSets;
    Extend({hand.naturals, hand.wilds, hand.sets_needed, 1});
  }

 private:
  [[gnu::noinline]] void ReadRareShapes(const Room& room, const Hand& hand) {
    const auto place = [&](const ShapeTarget& target) {
      PlaceTarget(target, hand);
    };
    for (const RareShape& shape : RareShapes()) {
      if (shape.allowed(rules_) && shape.distance(room, hand, 0).missing == 0) {
        reading_.shape = shape.fact;
        shape.targets(rules_, hand, std::ref(place));
      }
    }
  }

  void PlaceTarget(const ShapeTarget& target, const Hand& hand) {
    const TileBag& tiles = target.tiles;
    const TileBag lacking = tiles - hand.naturals;
    if (lacking.size() > hand.wilds) return;
    const Reading before = reading_;
    for (const Tile tile : SetBits(tiles.kinds())) {
      const int copies = tiles.Count(tile);
      reading_.counts[tile] = copies;
      reading_.group_tiles[GroupOf(tile)] += copies;
      for (int pair = 0; pair < copies / 2; ++pair) {
        reading_.groups.push_back({Group::kPair, tile});
      }
    }
    reading_.singles = tiles.OddKinds();
    reading_.kinds = tiles.kinds();
    reading_.stood_for = lacking.kinds();
    Extend({hand.naturals - tiles, hand.wilds - lacking.size(), target.sets,
            target.pairs});
    reading_ = before;
  }

  void Extend(const Unplaced& rest) {
    const int places = 3 * rest.sets + 2 * rest.pairs;
    if (stopped_ || reading_.LongestSuit() + places < rules_.min_suit_tiles) {
      return;
    }
    if (places == 0) {
      const auto& sizes = reading_.group_tiles;
      if (rules_.void_suit && sizes[0] > 0 && sizes[1] > 0 && sizes[2] > 0) {
        return;
      }
      stopped_ = !visit_(reading_);
    } else if (!promising_(reading_, rest)) {
      return;
    } else if (rest.naturals.kinds() != 0) {
      PlaceLowestNatural(rest);
    } else {
      PlaceFreeGroup(rest);
    }
  }

  void PlaceLowestNatural(const Unplaced& rest) {
    const KindSet held = rest.naturals.kinds();
    const Tile tile = std::countr_zero(held);
    const int copies = rest.naturals.Count(tile) + rest.wilds;
    if (rest.sets > 0) {
      if (copies >= 3) Place({Group::kTriplet, tile}, rest);
      const KindSet usable = rest.wilds > 0 ? usable_ : usable_ & held;
      for (const Tile start : SetBits(RunsThrough(tile, usable))) {
        Place({Group::kRun, start}, rest);
      }
      if (rules_.honour_runs) {
        for (const Tile name : SetBits(HonourRunsThrough(tile, usable_))) {
          Place({Group::kHonourRun, name}, rest);
        }
      }
    }
    if (rest.pairs > 0 && copies >= 2) Place({Group::kPair, tile}, rest);
  }

  void PlaceFreeGroup(Unplaced rest) {
    const Group least = rest.least_free;
    for (const auto shape :
         {Group::kPair, Group::kTriplet, Group::kRun, Group::kHonourRun}) {
      if (shape < least.shape || (shape == Group::kPair) != (rest.pairs > 0)) {
        continue;
      }
      KindSet tiles = shape == Group::kRun ? RunsIn(usable_) : usable_;
      if (shape == Group::kHonourRun) {
        tiles = rules_.honour_runs ? kHonourRunNames : 0;
      }
      if (shape == least.shape) tiles &= ~(Kind(least.tile) - 1);
      for (const Tile tile : SetBits(tiles)) {
        rest.least_free = {shape, tile};
        Place(rest.least_free, rest);
      }
    }
  }

  // Natural tiles go in first: which group gets one does not alter a reading.
  void Place(Group group, Unplaced rest) {
    if (group.shape == Group::kPair && !Contains(pair_kinds_, group.tile)) {
      return;
    }
    const int size = group.size();
    const KindSet kinds = group.kinds();
    const KindSet stood_for = Take(group, rest);
    if (rest.wilds < 0 || !MayFillGroups(rest)) return;
    --(group.shape == Group::kPair ? rest.pairs : rest.sets);

    const KindSet kinds_before = reading_.kinds;
    const KindSet stood_for_before = reading_.stood_for;
    reading_.groups.push_back(group);
    const bool fifth_copy = Tally(group, 1) > kCopies;
    reading_.group_tiles[GroupOf(group.tile)] += size;
    reading_.kinds |= kinds;
    reading_.stood_for |= stood_for;
    if (!fifth_copy || rules_.fifth_copies) Extend(rest);

    reading_.groups.pop_back();
    Tally(group, -1);
    reading_.group_tiles[GroupOf(group.tile)] -= size;
    reading_.kinds = kinds_before;
    reading_.stood_for = stood_for_before;
  }

  // Gives the kinds that wild tiles stand for.
  static KindSet Take(Group group, Unplaced& rest) {
    const KindSet kinds = group.kinds();
    KindSet stood_for = 0;
    for (int copy = 0; copy < (group.is_run() ? 1 : group.size()); ++copy) {
      const KindSet lacking = kinds & ~rest.naturals.kinds();
      stood_for |= lacking;
      rest.wilds -= CountKinds(lacking);
      rest.naturals.RemoveKinds(kinds);
    }
    return stood_for;
  }

  bool MayFillGroups(const Unplaced& rest) const {
    HandOutline outline(rest.naturals, /*wild_kinds=*/0);
    outline.wilds = rest.wilds;
    return outline.MayBeGrouped(rules_.honour_runs ? kSuitKinds : kAllKinds);
  }

  // Counts the group in or out, and gives the most copies of one of its kinds.
  int Tally(Group group, int sign) {
    if (!group.is_run()) {
      return reading_.counts[group.tile] += sign * group.size();
    }
    int most = 0;
    for (const Tile tile : SetBits(group.kinds())) {
      most = std::max<int>(most, reading_.counts[tile] += sign);
    }
    return most;
  }

  const Rules& rules_;
  Visit visit_;
  Promising promising_;
  KindSet usable_;
  KindSet pair_kinds_ = kAllKinds;
  Reading reading_;
  bool stopped_ = false;
};

template <typename Visit, typename Promising>
void ForEachReading(const Room& room, const Hand& hand, Visit visit,
                    Promising promising) {
  const ReadingSearch<Visit, Promising> search(room, hand, visit, promising);
}

template <typename Visit>
void ForEachReading(const Room& room, const Hand& hand, Visit visit) {
  ForEachReading(room, hand, visit,
                 [](const Reading&, const Unplaced&) { return true; });
}

}  // namespace zimo

#endif  // ZIMO_ENV_SCORING_READINGS_H_
