// The exact distance to four sets and a pair, before and after each discard.
//
// A "split" shares the sets and the pair out among the four groups; there are
// at most 140. Its cost is the sum of four profile lanes, so all are costed in
// a few vector instructions. A discard raises any cost by at most one, so only
// the splits within one of the best matter afterwards.

#ifndef ZIMO_ENV_HAND_SETS_DISTANCE_H_
#define ZIMO_ENV_HAND_SETS_DISTANCE_H_

#include <array>
#include <cstdint>

#include "base/byte_vector.h"
#include "env/hand/hand.h"
#include "env/hand/suit_profile.h"
#include "env/room.h"

namespace zimo {

// Whether the hand, wild tiles and all, is four sets and a pair.
bool FormsSets(const Room& room, const Hand& hand);

// What a hand's natural tiles are to become, beside its `sets_needed`.
struct SetsGoal {
  const SuitTables& tables;
  int min_suit_tiles;
  int pairs = 1;  // 0 where the pair is set aside already.
  // A hand that is further than this may count on a copy that is in its melds.
  int exact_within = kOutOfReach;
  // Of a hand that is further than this, only least_missing() may be asked.
  int farthest = kOutOfReach - 1;
  bool every_suit = false;  // Melds included.
  // Without it only the hand as it is may be asked about, which is quicker.
  bool for_discards = true;
};

// The hand and the room must outlive it.
class SetsDistance {
 public:
  SetsDistance(const Room& room, const Hand& hand, bool for_discards = true)
      : SetsDistance(room, hand,
                     {.tables = room.suit_tables(),
                      .min_suit_tiles = room.rules().min_suit_tiles,
                      .for_discards = for_discards}) {}
  // The hand's natural tiles are all of kinds that the goal's tables have.
  SetsDistance(const Room& room, const Hand& hand, const SetsGoal& goal);

  Distance Now();
  Distance AfterDiscard(Tile tile);

  // The same with every tile in one suit. These are estimates: they may ignore
  // the limit that the seat's melds put on copies.
  Distance PureNow() const;
  Distance PureAfterDiscard(Tile tile) const;

  // Of the natural tiles alone, before Hand::WithWilds.
  struct Distances {
    std::array<std::int8_t, kVectorLanes> missing = {};
    std::array<KindSet, kVectorLanes> wanted = {};
  };
  Distance NaturalsNow();
  // No more than its `missing`, and known without any search.
  int least_missing() const { return best_cost_; }
  // One entry for each of `kinds`, lowest first. `pure` may be null.
  void AfterEachDiscard(KindSet kinds, Distances& sets, Distances* pure);

 private:
  // Sixteen bits for each group: a profile's wanted ranks and its doubt.
  using Wants = std::uint64_t;
  struct Result {
    int missing;
    Wants wants;
  };

  // `gone` is the kind of a natural tile that has left the group, if any has.
  SuitProfile LookUp(int group, KindSet gone) const;
  ByteVector DoubtfulParts(int group, KindSet gone, ByteVector missing) const;
  SuitProfile Search(int group, KindSet gone, int most_sets) const;
  Result WithoutDoubts(int group, KindSet gone, Wants doubts);
  Distance Naturals(const SuitProfile& profile, int group, KindSet gone);
  Distance Pure(const SuitProfile& profile, int group) const;
  void RankSplits(int farthest = kOutOfReach - 1);
  Result Best(const SuitProfile& profile, int group) const;

  const Hand& hand_;
  SuitTables tables_;
  int min_suit_tiles_;
  int pairs_;
  bool every_suit_;
  bool for_discards_;
  // Melded kinds limit copies only where there are no wild tiles.
  KindSet limited_;
  std::array<std::uint32_t, kGroups> keys_;
  std::array<SuitProfile, kGroups> profiles_;
  std::array<bool, kGroups> searched_ = {};

  int best_cost_;
  // For each group and part: how much dearer than the best is the cheapest
  // split in which the group plays that part. It is 0, 1 or out of reach.
  std::array<std::array<std::int8_t, kVectorLanes>, kGroups> extras_;
  // What those cheapest splits want.
  std::array<std::array<Wants, kParts>, kGroups> wants_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_HAND_SETS_DISTANCE_H_
