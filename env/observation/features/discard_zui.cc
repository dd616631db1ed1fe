// The zui fields after each discard, from one vector of counts for each kind.

#include <array>

#include "base/wide_code.h"
#include "env/observation/features/discard_features.h"

namespace zimo {
namespace {

using SuitLanes = std::array<ByteVector, kRanks>;

// One suit's counts after each discard, by rank.
struct Suit {
  SuitLanes held;
  SuitLanes unseen;
  SuitLanes reachable;
};

// For each run, the tiles held toward `kStack` copies of it.
template <int kStack>
class RunStacksByDiscard {
 public:
  explicit RunStacksByDiscard(const std::array<Suit, kSuits>& suits)
      : suits_(suits) {
    for (int suit = 0; suit < kSuits; ++suit) {
      const Suit& counts = suits[suit];
      const auto capped = [&](int rank) {
        return Min(counts.held[rank], Splat(kStack));
      };
      const auto live = [&](int rank) {
        return counts.reachable[rank] > Splat(kStack - 1);
      };
#pragma GCC unroll 7
      for (int run = 0; run < kRunsInSuit; ++run) {
        held_[suit][run] = (capped(run) + capped(run + 1) + capped(run + 2)) &
                           live(run) & live(run + 1) & live(run + 2);
        most_ = Max(most_, held_[suit][run]);
      }
    }
  }

  ByteVector most() const { return most_; }

  ByteVector RunsHolding(int tiles) const {
    ByteVector runs = {};
    for (const auto& suit : held_) {
      for (const ByteVector held : suit) runs -= held == Splat(tiles);
    }
    return runs;
  }

  // The unseen tiles that the fullest runs lack.
  ByteVector Outs() const {
    ByteVector outs = {};
    for (int suit = 0; suit < kSuits; ++suit) {
      const auto fullest = [&](int run) {
        return run >= 0 && run < kRunsInSuit ? held_[suit][run] == most_
                                             : ByteVector{};
      };
#pragma GCC unroll 9
      for (int rank = 0; rank < kRanks; ++rank) {
        outs += suits_[suit].unseen[rank] &
                (suits_[suit].held[rank] < Splat(kStack)) &
                (fullest(rank) | fullest(rank - 1) | fullest(rank - 2));
      }
    }
    return outs;
  }

 private:
  const std::array<Suit, kSuits>& suits_;
  std::array<std::array<ByteVector, kRunsInSuit>, kSuits> held_;
  ByteVector most_ = {};
};

void DescribeSuitSizes(const TileBag& all, const TileBag& unseen,
                       const DiscardLanes& discards, HandLanes& out) {
  std::array<ByteVector, kSuits> sizes;
  for (int suit = 0; suit < kSuits; ++suit) {
    sizes[suit] = Splat(all.CountIn(GroupKinds(suit))) +
                  discards.tiles().In(discards.before().naturals.kinds() &
                                      GroupKinds(suit));
  }
  const ByteVector longest = Max(Max(sizes[0], sizes[1]), sizes[2]);
  const ByteVector shortest = Min(Min(sizes[0], sizes[1]), sizes[2]);
  out.suit_sizes = {
      longest, sizes[0] + sizes[1] + sizes[2] - longest - shortest, shortest};
  out.long_suit_outs = ByteVector{};
  for (int suit = 0; suit < kSuits; ++suit) {
    out.long_suit_outs =
        Max(out.long_suit_outs,
            Splat(unseen.CountIn(GroupKinds(suit))) & (sizes[suit] == longest));
  }
}

void DescribeRanks(const TileBag& all, ByteVector gone, HandLanes& out) {
  KindBytes counts;
  EncodeCounts(all, counts);
  const ByteVector by_rank = LoadBytes(&counts[0]) +
                             LoadBytes(&counts[kRanks]) +
                             LoadBytes(&counts[2 * kRanks]);
  const ByteVector rank_gone =
      gone - ((gone >= kRanks) & kRanks) - ((gone >= 2 * kRanks) & kRanks);
  out.longest_rank = out.rank_excess = ByteVector{};
#pragma GCC unroll 9
  for (int rank = 0; rank < kRanks; ++rank) {
    const ByteVector tiles =
        Pick(by_rank, Splat(rank)) + (rank_gone == Splat(rank));
    out.longest_rank = Max(out.longest_rank, tiles);
    out.rank_excess += Max(tiles - 4, ByteVector{});
  }
}

// The kinds held `copies` times of which one more can be had.
ByteVector CountLive(const TileBag& unseen, const DiscardLanes& discards,
                     int copies) {
  const KindSet spare = unseen.kinds();
  const ByteVector by_draws = discards.CountAtLeast(copies, spare) +
                              discards.CountAtLeast(copies + 1, ~spare);
  return discards.wilds() > 0 ? discards.CountAtLeast(copies) : by_draws;
}

}  // namespace

void DescribeZuiAfterDiscards(const HandSetting& setting,
                              const KindBytes& unseen,
                              const DiscardLanes& discards, HandLanes& out) {
  RunWidest([&] {
    const Hand& hand = discards.before();
    const TileLanes& tiles = discards.tiles();
    const ByteVector gone = tiles.tiles() | tiles.In(hand.wild_kinds);
    const TileBag all = hand.naturals + hand.melded;
    DescribeSuitSizes(all, setting.unseen, discards, out);
    DescribeRanks(all, gone, out);

    KindBytes held;
    EncodeCounts(hand.naturals, held);
    // A hand with a wild tile can reach one more copy of each kind. The
    // comparison gives -1 for true, so it is subtracted below.
    const ByteVector has_wild = discards.wilds() > 0;
    std::array<Suit, kSuits> suits;
    for (int suit = 0; suit < kSuits; ++suit) {
      const int first = suit * kRanks;
      const ByteVector held_by_rank = LoadBytes(&held[first]);
      const ByteVector unseen_by_rank = LoadBytes(&unseen[first]);
      const ByteVector rank_gone = gone - Splat(first);
      Suit& counts = suits[suit];
#pragma GCC unroll 9
      for (int rank = 0; rank < kRanks; ++rank) {
        counts.held[rank] =
            Pick(held_by_rank, Splat(rank)) + (rank_gone == Splat(rank));
        counts.unseen[rank] = Pick(unseen_by_rank, Splat(rank));
        counts.reachable[rank] =
            counts.held[rank] + counts.unseen[rank] - has_wild;
      }
    }

    const RunStacksByDiscard<2> twins(suits);
    out.twin_held = twins.most();
    out.twin_outs = twins.Outs();
    out.twins = twins.RunsHolding(6);
    out.near_twins = twins.RunsHolding(5);
    const RunStacksByDiscard<3> linked(suits);
    out.linked_held = linked.most();
    out.linked_outs = linked.Outs();
    out.live_triplets = CountLive(setting.unseen, discards, 2);
    out.live_fours = CountLive(setting.unseen, discards, 3);
  });
}

}  // namespace zimo
