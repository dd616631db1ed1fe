#include "env/hand/rare_shapes.h"

#include <algorithm>
#include <array>
#include <bit>

#include "base/bits.h"
#include "env/hand/knits.h"
#include "env/hand/sets_distance.h"

namespace zimo {
namespace {

constexpr int kWinningTiles = kDealtTiles + 1;

// To fourteen different tiles from among `kinds`, which has at least as many.
Distance ToSinglesOf(KindSet kinds, const Hand& hand) {
  const KindSet held = kinds & hand.naturals.kinds();
  return {kWinningTiles - CountKinds(held), kinds & ~held};
}

// Visits each set of fourteen that has all of `held` and the rest from `more`,
// if fits(kinds) holds all the way there.
template <typename Fits>
void AddSingles(KindSet held, KindSet more, const Fits& fits,
                const TargetVisitor& visit) {
  if (!fits(held)) return;
  if (CountKinds(held) == kWinningTiles) {
    return visit({TileBag::OneOfEach(held)});
  }
  for (const Tile tile : SetBits(more)) {
    more &= ~Kind(tile);
    AddSingles(held | Kind(tile), more, fits, visit);
  }
}

// Thirteen orphans (十三幺) ---------------------------------------------------

Distance OrphansDistance(const Room& /*room*/, const Hand& hand,
                         int /*farthest*/) {
  if (hand.sets_needed < kSetsInHand) return {};
  const KindSet lacking = kOrphanKinds & ~hand.naturals.kinds();
  const bool paired = (hand.naturals.AtLeast(2) & kOrphanKinds) != 0;
  return hand.WithWilds(CountKinds(lacking) + !paired,
                        paired ? lacking : kOrphanKinds);
}

void OrphansTargets(const Rules& /*rules*/, const Hand& /*hand*/,
                    const TargetVisitor& visit) {
  for (const Tile pair : SetBits(kOrphanKinds)) {
    visit({TileBag::OneOfEach(kOrphanKinds).With(pair)});
  }
}

// Unconnected (十三烂) --------------------------------------------------------

// The sets of two, and of three, ranks that are spaced out.
template <int kSize, int kCount>
constexpr auto kSpacedRanks = [] {
  std::array<KindSet, kCount> sets = {};
  auto next = sets.begin();
  for (KindSet ranks = 0; ranks < Kind(kRanks); ++ranks) {
    if (CountKinds(ranks) == kSize && IsSpacedOut(ranks)) *next++ = ranks;
  }
  return sets;
}();

// The seven honours leave seven tiles to the suits, so one suit has three and
// the others need only two. Here `missing` counts down from 0 for each tile
// held.
Distance UnconnectedDistance(const Room& /*room*/, const Hand& hand,
                             int /*farthest*/) {
  if (hand.sets_needed < kSetsInHand) return {};
  const KindSet held = hand.naturals.kinds();
  const auto nearest_of = [held](const auto& sets, int suit) {
    Distance nearest;
    for (const KindSet ranks : sets) {
      const KindSet kinds = ranks << (kRanks * suit);
      nearest = Nearer(nearest, {-CountKinds(kinds & held), kinds & ~held});
    }
    return nearest;
  };
  std::array<Distance, kSuits> three;
  std::array<Distance, kSuits> either;
  for (int suit = 0; suit < kSuits; ++suit) {
    three[suit] = nearest_of(kSpacedRanks<3, 10>, suit);
    either[suit] = Nearer(three[suit], nearest_of(kSpacedRanks<2, 21>, suit));
  }
  Distance nearest;
  for (int full = 0; full < kSuits; ++full) {
    Distance all = ToSinglesOf(kHonourKinds, hand);
    for (int suit = 0; suit < kSuits; ++suit) {
      const Distance& part = suit == full ? three[suit] : either[suit];
      all = {all.missing + part.missing, all.wanted | part.wanted};
    }
    nearest = Nearer(nearest, all);
  }
  return hand.WithWilds(nearest.missing, nearest.wanted);
}

void UnconnectedTargets(const Rules& /*rules*/, const Hand& hand,
                        const TargetVisitor& visit) {
  const KindSet held = hand.naturals.kinds();
  AddSingles(held, kAllKinds & ~held, IsSpacedOut, visit);
}

// Knitted (全不靠, 组合龙) ----------------------------------------------------

Distance KnittedDistance(const Room& /*room*/, const Hand& hand,
                         int /*farthest*/) {
  if (hand.sets_needed < kSetsInHand) return {};
  Distance nearest;
  for (const KindSet knit : kKnits) {
    nearest = Nearer(nearest, ToSinglesOf(knit | kHonourKinds, hand));
  }
  return hand.WithWilds(nearest.missing, nearest.wanted);
}

void KnittedTargets(const Rules& /*rules*/, const Hand& hand,
                    const TargetVisitor& visit) {
  const KindSet held = hand.naturals.kinds();
  for (const KindSet knit : kKnits) {
    const KindSet kinds = knit | kHonourKinds;
    AddSingles(
        held, kinds & ~held,
        [kinds](KindSet chosen) { return (chosen & ~kinds) == 0; }, visit);
  }
}

// The nine tiles are set aside as if they were melds, and the rest is measured
// as an ordinary hand.
Distance KnittedStraightDistance(const Room& room, const Hand& hand,
                                 int farthest) {
  if (hand.sets_needed < kKnittedSets) return {};
  Distance nearest;
  for (const KindSet knit : kKnits) {
    const KindSet lacking = knit & ~hand.naturals.kinds();
    if (CountKinds(lacking) >
            std::min(nearest.missing, farthest + hand.wilds) ||
        (!room.has_wilds() && (knit & hand.melded.AtLeast(kCopies)) != 0)) {
      continue;
    }
    Hand rest = hand;
    rest.naturals.RemoveKinds(knit);
    rest.melded.AddKinds(knit);
    rest.sets_needed -= kKnittedSets;
    rest.wilds = 0;
    const Distance groups = SetsDistance(room, rest).Now();
    nearest = Nearer(nearest, {CountKinds(lacking) + groups.missing,
                               lacking | groups.wanted});
  }
  if (nearest.missing == Distance::kNever) return {};
  return hand.WithWilds(nearest.missing, nearest.wanted);
}

void KnittedStraightTargets(const Rules& /*rules*/, const Hand& hand,
                            const TargetVisitor& visit) {
  for (const KindSet knit : kKnits) {
    visit({TileBag::OneOfEach(knit), hand.sets_needed - kKnittedSets, 1});
  }
}

// Any fourteen of some kinds (将将胡, 风一色) ---------------------------------

Distance ListedDistance(const Room& room, const Hand& hand, int /*farthest*/) {
  const KindSet listed = room.rules().any_fourteen;
  if ((hand.melded.kinds() & ~listed) != 0) return {};
  return hand.WithWilds(
      3 * hand.sets_needed + 2 - hand.naturals.CountIn(listed), listed);
}

void AddCopies(const TileBag& tiles, KindSet kinds, int copies,
               const TargetVisitor& visit) {
  if (copies == 0) return visit({tiles});
  for (kinds &= ~tiles.AtLeast(kCopies); kinds != 0; kinds &= kinds - 1) {
    AddCopies(tiles.With(std::countr_zero(kinds)), kinds, copies - 1, visit);
  }
}

void ListedTargets(const Rules& rules, const Hand& hand,
                   const TargetVisitor& visit) {
  AddCopies(hand.naturals, rules.any_fourteen, hand.wilds, visit);
}

constexpr auto kRareShapes = std::to_array<RareShape>({
    {Fact::kThirteenOrphans, false,
     [](const Rules& rules) { return rules.thirteen_orphans; }, OrphansDistance,
     OrphansTargets},
    {Fact::kUnconnected, true,
     [](const Rules& rules) { return rules.unconnected; }, UnconnectedDistance,
     UnconnectedTargets},
    {Fact::kKnitted, true, [](const Rules& rules) { return rules.knitted; },
     KnittedDistance, KnittedTargets},
    {Fact::kKnittedStraight, true,
     [](const Rules& rules) { return rules.knitted; }, KnittedStraightDistance,
     KnittedStraightTargets},
    {Fact::kAnyFourteen, true,
     [](const Rules& rules) { return rules.any_fourteen != 0; }, ListedDistance,
     ListedTargets},
});

static_assert(kRareShapes.size() <= kMostRareShapes);

}  // namespace

std::span<const RareShape> RareShapes() { return kRareShapes; }

Distance RareShapeDistance(const Room& room, const Hand& hand, int farthest) {
  Distance nearest;
  for (const RareShape& shape : kRareShapes) {
    if (!shape.allowed(room.rules())) continue;
    nearest = Nearer(nearest, shape.distance(room, hand, farthest));
  }
  return nearest;
}

}  // namespace zimo
