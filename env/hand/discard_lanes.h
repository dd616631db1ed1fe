// The hands that a seat's discards leave, one in each lane, lowest tile first.
// Each function does for all the lanes at once what one in hand.h, shapes.h or
// outlook.h does for a single hand, and must give the same results.

#ifndef ZIMO_ENV_HAND_DISCARD_LANES_H_
#define ZIMO_ENV_HAND_DISCARD_LANES_H_

#include "base/byte_vector.h"
#include "env/hand/hand.h"
#include "env/hand/kind_lanes.h"
#include "env/hand/sets_distance.h"
#include "env/rules/rules.h"
#include "env/tile.h"

namespace zimo {

struct DistanceLanes {
  Distance operator[](int lane) const { return {missing[lane], wanted[lane]}; }

  ByteVector missing = Splat(Distance::kNever);
  KindLanes wanted;
};

// An Outlook in each lane.
struct OutlookLanes {
  DistanceLanes win;
  DistanceLanes sets;
  DistanceLanes seven_pairs;
  DistanceLanes all_pungs;
  DistanceLanes pure_suit;
};

// Lanes past the last discard hold nothing of meaning.
class DiscardLanes {
 public:
  // `kinds` are all held. The hand must outlive this.
  DiscardLanes(const Hand& hand, KindSet kinds);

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
  DistanceLanes EachOf(Measure distance) const {
    SetsDistance::Distances each;
    for (int lane = 0; lane < size(); ++lane) {
      const Distance after = distance(tiles_.tiles()[lane]);
      each.missing[lane] = static_cast<std::int8_t>(after.missing);
      each.wanted[lane] = after.wanted;
    }
    return {LoadBytes(&each.missing), KindLanes::Of(each.wanted)};
  }

  // `sets` is the hand's own.
  OutlookLanes Outlooks(const Room& room, SetsDistance& sets) const;

 private:
  DistanceLanes WithWilds(const DistanceLanes& naturals) const;
  DistanceLanes SevenPairs(const Rules& rules) const;
  DistanceLanes AllPungs(const Rules& rules) const;

  const Hand& hand_;
  KindSet kinds_;
  TileLanes tiles_;
  ByteVector wilds_;
  KindLanes discarded_;
  KindLanes wild_kinds_;
  KindLanes all_four_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_HAND_DISCARD_LANES_H_
