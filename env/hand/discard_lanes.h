// The hands that a seat's discards leave, one in each lane, lowest tile first.
// Each function does for all the lanes at once what one in hand.h, shapes.h or
// outlook.h does for a single hand, and must give the same results.

#ifndef ZIMO_ENV_HAND_DISCARD_LANES_H_
#define ZIMO_ENV_HAND_DISCARD_LANES_H_

#include <algorithm>

#include "base/byte_vector.h"
#include "env/hand/hand.h"
#include "env/hand/kind_lanes.h"
#include "env/hand/sets_distance.h"
#include "env/hand/shapes.h"
#include "env/rules/rules.h"
#include "env/tile.h"

namespace zimo {

struct DistanceLanes {
  static DistanceLanes Of(const SetsDistance::Distances& each) {
    return {LoadBytes(&each.missing), KindLanes::Of(each.wanted)};
  }

  Distance operator[](int lane) const { return {missing[lane], wanted[lane]}; }

  ByteVector missing = Splat(Distance::kNever);
  KindLanes wanted;
};

// The distance to whichever of two goals is nearer.
inline DistanceLanes Nearer(const DistanceLanes& a, const DistanceLanes& b) {
  const ByteVector least = Min(a.missing, b.missing);
  return {least, a.wanted.Where(a.missing == least) |
                     b.wanted.Where(b.missing == least)};
}

// For a goal that can be no nearer than `bound`, as it is a part of that one.
inline DistanceLanes NoNearerThan(const DistanceLanes& bound,
                                  const DistanceLanes& estimate) {
  const ByteVector too_near = estimate.missing < bound.missing;
  return {Max(bound.missing, estimate.missing),
          bound.wanted.Where(too_near) | estimate.wanted.Where(~too_near)};
}

// An Outlook in each lane.
struct OutlookLanes {
  DistanceLanes win;
  DistanceLanes sets;
  DistanceLanes seven_pairs;
  DistanceLanes all_pungs;
  DistanceLanes pure_suit;
};

// A hand has at most fourteen kinds, so this lane never has a discard. It holds
// the hand as it is.
inline constexpr int kWholeHandLane = kVectorLanes - 1;

// The other lanes past the last discard hold nothing of meaning.
class DiscardLanes {
 public:
  // `kinds` are all held. The hand must outlive this.
  DiscardLanes(const Hand& hand, KindSet kinds);

  // The same discards, from a part of the hand. A discard that is not among
  // that part's tiles leaves it as it is.
  DiscardLanes(const Hand& part, const DiscardLanes& whole)
      : DiscardLanes(part, whole.kinds_, whole.tiles_) {}

  const Hand& before() const { return hand_; }
  KindSet kinds() const { return kinds_; }
  int size() const { return CountKinds(kinds_); }
  const TileLanes& tiles() const { return tiles_; }
  ByteVector wilds() const { return wilds_; }

  // The natural kinds held just so often before the discard.
  KindSet Exactly(int copies) const {
    const TileBag& held = hand_.naturals;
    return held.AtLeast(copies) &
           (copies < kCopies ? ~held.AtLeast(copies + 1) : kAllKinds);
  }
  // The natural kinds held at least so often after it.
  KindLanes AtLeast(int copies) const {
    return KindLanes::Everywhere(hand_.naturals.AtLeast(copies)) ^
           discarded_.Where(tiles_.In(Exactly(copies)));
  }
  ByteVector CountAtLeast(int copies, KindSet among = kAllKinds) const {
    return Splat(CountKinds(hand_.naturals.AtLeast(copies) & among)) +
           tiles_.In(Exactly(copies) & among);
  }

  // For what has no vector form: distance(tile), for each discard.
  template <typename Measure>
  DistanceLanes EachOf(Measure distance, Distance whole = {}) const {
    SetsDistance::Distances each;
    each.missing[kWholeHandLane] = static_cast<std::int8_t>(whole.missing);
    each.wanted[kWholeHandLane] = whole.wanted;
    for (int lane = 0; lane < size(); ++lane) {
      const Distance after = distance(tiles_.tiles()[lane]);
      each.missing[lane] = static_cast<std::int8_t>(after.missing);
      each.wanted[lane] = after.wanted;
    }
    return DistanceLanes::Of(each);
  }

  // `sets` is the hand's own.
  OutlookLanes Outlooks(const Room& room, SetsDistance& sets) const;

  // These three are of the natural tiles alone, which WithWilds then completes.
  // The last two use only the `usable` kinds.
  DistanceLanes ToSets(SetsDistance& sets) const;
  DistanceLanes ToPairs(KindSet usable, int pairs, int min_suit_tiles) const;
  DistanceLanes ToTriplets(KindSet usable, int pairs) const;
  DistanceLanes WithWilds(const DistanceLanes& naturals) const;

 private:
  DiscardLanes(const Hand& hand, KindSet kinds, const TileLanes& tiles);

  const Hand& hand_;
  KindSet kinds_;
  TileLanes tiles_;
  ByteVector wilds_;
  KindLanes discarded_;
  KindLanes wild_kinds_;
  KindLanes all_four_;
};

// As PairStock in shapes.h.
struct PairStockLanes {
  PairStockLanes(const DiscardLanes& discards, const KindLanes& all_odd,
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

  DistanceLanes Fill(int count, PairStockLanes* also = nullptr) const {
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

inline DiscardLanes::DiscardLanes(const Hand& hand, KindSet kinds,
                                  const TileLanes& tiles)
    : hand_(hand),
      kinds_(kinds),
      tiles_(tiles),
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

inline DistanceLanes DiscardLanes::ToSets(SetsDistance& sets) const {
  SetsDistance::Distances each;
  if (kinds_ != 0) sets.AfterEachDiscard(kinds_, each, nullptr);
  const Distance whole = sets.NaturalsNow();
  each.missing[kWholeHandLane] = static_cast<std::int8_t>(whole.missing);
  each.wanted[kWholeHandLane] = whole.wanted;
  return DistanceLanes::Of(each);
}

inline DistanceLanes DiscardLanes::ToPairs(KindSet usable, int pairs,
                                           int min_suit_tiles) const {
  const KindLanes odd = KindLanes::Everywhere(hand_.naturals.OddKinds()) ^
                        discarded_.Where(tiles_.In(hand_.naturals.kinds()));
  const PairStockLanes all(*this, odd, usable);
  if (min_suit_tiles == 0) return all.Fill(pairs);

  DistanceLanes nearest = {Splat(kOutOfReach), {}};
  for (int suit = 0; suit < kSuits; ++suit) {
    const KindSet kinds = usable & GroupKinds(suit);
    if (kinds == 0) continue;
    const int lacking = min_suit_tiles - hand_.melded.CountIn(GroupKinds(suit));
    const int share = std::max(lacking + 1, 0) / 2;
    if (share > pairs) continue;
    PairStockLanes rest = all;
    const DistanceLanes inside =
        PairStockLanes(*this, odd, kinds).Fill(share, &rest);
    const DistanceLanes outside = rest.Fill(pairs - share);
    nearest = Nearer(nearest, {inside.missing + outside.missing,
                               inside.wanted | outside.wanted});
  }
  return nearest;
}

inline DistanceLanes DiscardLanes::ToTriplets(KindSet usable, int pairs) const {
  // The last copy of a melded kind can make neither a triplet nor a pair.
  usable &= ~hand_.melded.kinds();
  const ByteVector ones = CountAtLeast(1, usable);
  const ByteVector twos = CountAtLeast(2, usable);
  const ByteVector threes = CountAtLeast(3, usable);
  const ByteVector sets = Splat(hand_.sets_needed);
  const ByteVector groups = sets + Splat(pairs);
  const ByteVector held =
      Min(ones, groups) + Min(twos, groups) + Min(threes, sets);
  const KindLanes any = KindLanes::Everywhere(usable);
  const KindLanes once = AtLeast(1);
  const KindLanes twice = AtLeast(2);
  const KindLanes wanted = any.Except(once).Where(ones < groups) |
                           once.Except(twice).Where(twos < groups) |
                           twice.Except(AtLeast(3)).Where(threes < sets);
  return {Splat(3 * hand_.sets_needed + 2 * pairs) - held, wanted & any};
}

}  // namespace zimo

#endif  // ZIMO_ENV_HAND_DISCARD_LANES_H_
