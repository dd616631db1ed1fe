// Every way to share a hand's sets and its pair among the four groups, laid
// out so that sixteen ways are costed at once.

#ifndef ZIMO_ENV_HAND_SPLITS_H_
#define ZIMO_ENV_HAND_SPLITS_H_

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "base/bits.h"
#include "base/byte_vector.h"
#include "env/hand/hand.h"
#include "env/hand/suit_profile.h"
#include "env/meld.h"

namespace zimo {

struct Splits {
  static constexpr int kMostBlocks = 9;  // Four sets have 140 splits.
  static constexpr int kSpareLane = 15;  // Always out of reach.

  // The part that each group plays in one split.
  using Parts = std::array<std::uint8_t, kGroups>;

  // lanes[group][i] is the part that the group plays in the block's split i.
  struct Block {
    alignas(16) std::array<std::array<std::int8_t, 16>, kGroups> lanes;

    ByteVector Lanes(int group) const {
      return std::bit_cast<ByteVector>(lanes[group]);
    }
  };

  static constexpr Splits Of(int sets, int pairs) {
    Splits splits;
    for (Block& block : splits.blocks) {
      for (auto& lanes : block.lanes) lanes.fill(kSpareLane);
    }
    int count = 0;
    for (int code = 0; code < 5 * 5 * 5; ++code) {
      std::array<int, kGroups> share = {code % 5, code / 5 % 5, code / 25};
      share[3] = sets - share[0] - share[1] - share[2];
      if (share[3] < 0) continue;
      const int pair_places = pairs == 0 ? 1 : kGroups;
      for (int pair_group = 0; pair_group < pair_places;
           ++pair_group, ++count) {
        for (int group = 0; group < kGroups; ++group) {
          const int part =
              PartLane(share[group], group == pair_group ? pairs : 0);
          splits.blocks[count / 16].lanes[group][count % 16] =
              static_cast<std::int8_t>(part);
          splits.parts[count][group] = part;
        }
      }
    }
    splits.size = (count + 15) / 16;
    return splits;
  }

  std::array<Block, kMostBlocks> blocks = {};
  std::array<Parts, 16 * std::size_t{kMostBlocks}> parts = {};
  int size = 0;
};

// By the part that the whole hand is.
inline constexpr auto kSplits = [] {
  std::array<Splits, kParts> splits;
  for (int part = 0; part < kParts; ++part) {
    splits[part] = Splits::Of(part / 2, part % 2);
  }
  return splits;
}();

// The tiles missing for each split of one hand.
class SplitCosts {
 public:
  SplitCosts(const Hand& hand, int pairs, int min_suit_tiles,
             const std::array<ByteVector, kGroups>& missing)
      : splits_(kSplits[PartLane(hand.sets_needed, pairs)]) {
    std::array<ByteVector, kSuits> too_short = {};
    if (min_suit_tiles > 0) {
      constexpr ByteVector kTiles = {0, 2, 3, 5, 6, 8, 9, 11, 12, 14};
      for (int suit = 0; suit < kSuits; ++suit) {
        too_short[suit] = kTiles < Splat(min_suit_tiles -
                                         hand.melded.CountIn(GroupKinds(suit)));
      }
    }
    costs_.fill(Splat(-1));
    ByteVector least = Splat(kOutOfReach);
    for (int i = 0; i < splits_.size; ++i) {
      const Splits::Block& block = splits_.blocks[i];
      ByteVector cost =
          Pick(missing[0], block.Lanes(0)) + Pick(missing[1], block.Lanes(1)) +
          Pick(missing[2], block.Lanes(2)) + Pick(missing[3], block.Lanes(3));
      if (min_suit_tiles > 0) {
        const ByteVector barred = Pick(too_short[0], block.Lanes(0)) &
                                  Pick(too_short[1], block.Lanes(1)) &
                                  Pick(too_short[2], block.Lanes(2));
        cost = Max(cost, barred & (2 * kOutOfReach));
      }
      costs_[i] = cost;
      least = Min(least, cost);
    }
    least_ = SmallestLane(least);
  }

  int least() const { return least_; }

  // Calls visit(parts) for each split of the given cost.
  template <typename Visit>
  void ForEach(int cost, Visit visit) const {
    for (int first = 0; first < splits_.size; first += 4) {
      std::uint64_t found = 0;
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i) {
        found |= std::uint64_t{LaneBits(costs_[first + i] == Splat(cost))}
                 << (16 * i);
      }
      const Splits::Parts* parts = &splits_.parts[16 * first];
      for (const int bit : SetBits(found)) visit(parts[bit]);
    }
  }

 private:
  const Splits& splits_;
  // Read four blocks at a time. Those past the last match no cost.
  std::array<ByteVector, (Splits::kMostBlocks + 3) / 4 * std::size_t{4}> costs_;
  int least_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_HAND_SPLITS_H_
