#include "env/hand/discard_lanes.h"

#include <array>

#include "base/bits.h"
#include "base/wide_code.h"
#include "env/hand/rare_shapes.h"
#include "env/hand/shapes.h"

namespace zimo {
namespace {

ByteVector InOrder(KindSet kinds) {
  std::array<Tile, kVectorLanes> tiles;
  tiles.fill(kNoTile);
  int lane = 0;
  for (const Tile tile : SetBits(kinds)) tiles[lane++] = tile;
  return LoadBytes(&tiles);
}

DistanceLanes Gathered(const SetsDistance::Distances& each) {
  return {LoadBytes(&each.missing), KindLanes::Of(each.wanted)};
}

DistanceLanes Nearer(const DistanceLanes& a, const DistanceLanes& b) {
  const ByteVector least = Min(a.missing, b.missing);
  return {least, a.wanted.Where(a.missing == least) |
                     b.wanted.Where(b.missing == least)};
}

DistanceLanes NoNearerThan(const DistanceLanes& sets,
                           const DistanceLanes& estimate) {
  const ByteVector too_near = estimate.missing < sets.missing;
  return {Max(sets.missing, estimate.missing),
          sets.wanted.Where(too_near) | estimate.wanted.Where(~too_near)};
}

struct PairStock {
  PairStock(const DiscardLanes& discards, const KindLanes& all_odd,
            KindSet among)
      : kinds(KindLanes::Everywhere(among)), odd(all_odd & kinds) {
    const TileBag& held = discards.before().naturals;
    const shapes_internal::PairStock before(held, among);
    const ByteVector breaks_pair =
        discards.tiles().In(held.kinds() & among & ~before.odd);
    pairs = Splat(before.pairs) + breaks_pair;
    halves =
        Splat(before.halves) - breaks_pair + discards.tiles().In(before.odd);
  }

  DistanceLanes Fill(int count, PairStock* also = nullptr) const {
    const ByteVector places = Splat(count);
    const ByteVector whole = Min(pairs, places);
    const ByteVector open = places - whole;
    const ByteVector half = Min(halves, open);
    if (also != nullptr) {
      also->pairs -= whole;
      also->halves -= half;
    }
    return {open + open - half, odd.Where(open > 0) | kinds.Where(open > half)};
  }

  KindLanes kinds;
  KindLanes odd;
  ByteVector pairs;
  ByteVector halves;
};

}  // namespace

DiscardLanes::DiscardLanes(const Hand& hand, KindSet kinds)
    : hand_(hand),
      kinds_(kinds),
      tiles_(InOrder(kinds)),
      wilds_(Splat(hand.wilds) + tiles_.In(hand.wild_kinds)),
      discarded_(tiles_.AsKinds()),
      wild_kinds_(KindLanes::Everywhere(hand.wild_kinds)),
      all_four_(KindLanes::Everywhere(hand.all_four).Except(discarded_)) {}

inline DistanceLanes DiscardLanes::WithWilds(
    const DistanceLanes& naturals) const {
  const ByteVector possible = naturals.missing < kOutOfReach;
  return {possible ? naturals.missing - wilds_ : Splat(Distance::kNever),
          (naturals.wanted | wild_kinds_)
              .Except(all_four_)
              .Where(possible & (naturals.missing > wilds_))};
}

inline DistanceLanes DiscardLanes::SevenPairs(const Rules& rules) const {
  if (hand_.sets_needed < kSetsInHand || !rules.seven_pairs) return {};
  const KindLanes odd = KindLanes::Everywhere(hand_.naturals.OddKinds()) ^
                        discarded_.Except(wild_kinds_);
  const KindSet usable = rules.tiles & ~hand_.void_kinds;
  const PairStock all(*this, odd, usable);
  if (rules.min_suit_tiles == 0) return WithWilds(all.Fill(kPairsInHand));
  const int share = (rules.min_suit_tiles + 1) / 2;
  DistanceLanes nearest = {Splat(kOutOfReach), {}};
  for (int suit = 0; suit < kSuits; ++suit) {
    const KindSet kinds = usable & GroupKinds(suit);
    if (kinds == 0) continue;
    PairStock rest = all;
    const DistanceLanes inside =
        PairStock(*this, odd, kinds).Fill(share, &rest);
    const DistanceLanes outside = rest.Fill(kPairsInHand - share);
    nearest = Nearer(nearest, {inside.missing + outside.missing,
                               inside.wanted | outside.wanted});
  }
  return WithWilds(nearest);
}

inline DistanceLanes DiscardLanes::AllPungs(const Rules& rules) const {
  if (hand_.has_chow) return {};
  const KindSet usable =
      rules.tiles & ~hand_.melded.kinds() & ~hand_.void_kinds;
  const ByteVector ones = CountAtLeast(1, usable);
  const ByteVector twos = CountAtLeast(2, usable);
  const ByteVector threes = CountAtLeast(3, usable);
  const ByteVector sets = Splat(hand_.sets_needed);
  const ByteVector groups = sets + 1;
  const ByteVector held =
      Min(ones, groups) + Min(twos, groups) + Min(threes, sets);
  const KindLanes any = KindLanes::Everywhere(usable);
  const KindLanes once = AtLeast(1);
  const KindLanes twice = AtLeast(2);
  const KindLanes wanted = any.Except(once).Where(ones < groups) |
                           once.Except(twice).Where(twos < groups) |
                           twice.Except(AtLeast(3)).Where(threes < sets);
  return WithWilds({Splat(3 * hand_.sets_needed + 2) - held, wanted & any});
}

OutlookLanes DiscardLanes::Outlooks(const Room& room,
                                    SetsDistance& sets) const {
  return RunWidest([&] {
    const Rules& rules = room.rules();
    const bool pure_matters = rules.scoring != Scoring::kLadder;
    SetsDistance::Distances each_sets;
    SetsDistance::Distances each_pure;
    sets.AfterEachDiscard(kinds_, each_sets,
                          pure_matters ? &each_pure : nullptr);
    const DistanceLanes to_sets = WithWilds(Gathered(each_sets));
    const DistanceLanes seven_pairs = SevenPairs(rules);
    DistanceLanes win = Nearer(to_sets, seven_pairs);
    if (room.has_rare_shapes()) {
      win = Nearer(win, EachOf([&](Tile tile) {
                     return RareShapeDistance(room, hand_.Without(tile));
                   }));
    }
    return OutlookLanes{
        win, to_sets, seven_pairs, NoNearerThan(to_sets, AllPungs(rules)),
        pure_matters ? NoNearerThan(to_sets, WithWilds(Gathered(each_pure)))
                     : DistanceLanes{}};
  });
}

}  // namespace zimo
