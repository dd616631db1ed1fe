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

// The hand and the room must outlive it.
class SetsDistance {
 public:
  SetsDistance(const Room& room, const Hand& hand);

  Distance Now();
  Distance AfterDiscard(Tile tile);

  // The same with every tile in one suit. These ignore the limit that the
  // seat's melds put on copies.
  Distance PureNow() const;
  Distance PureAfterDiscard(Tile tile) const;

 private:
  // Profile bits of all groups in one word: kinds, and above them doubts.
  using Wants = std::uint64_t;
  struct Result {
    int missing;
    Wants wants;
  };

  SuitProfile LookUp(const TileBag& naturals, int group) const;
  SuitProfile Search(const TileBag& naturals, int group) const;
  void RankSplits();
  void RemoveDoubts();
  Result Best(const SuitProfile& profile, int group) const;
  Result NaturalsNow();
  Distance Pure(const Hand& hand, int changed_group) const;

  const Room& room_;
  const Hand& hand_;
  // Melded kinds limit copies only where no wild tile can be a fifth.
  KindSet limited_;
  std::array<SuitProfile, kGroups> profiles_;

  bool searched_ = false;

  int best_cost_;
  // For each group and part: how much dearer than the best is the cheapest
  // split in which the group plays that part. It is 0, 1 or out of reach.
  std::array<std::array<std::int8_t, 16>, kGroups> extras_;
  // What the splits of each extra cost want, by group and part.
  std::array<std::array<std::array<Wants, kParts>, kGroups>, 2> wants_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_HAND_SETS_DISTANCE_H_
