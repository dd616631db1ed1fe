// The dynamic program behind suit profiles. It sweeps the ranks upward, and
// all it must remember is how many runs began at each of the last two.

#ifndef ZIMO_ENV_HAND_RANK_SWEEP_H_
#define ZIMO_ENV_HAND_RANK_SWEEP_H_

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/byte_vector.h"
#include "env/hand/suit_profile.h"
#include "env/meld.h"

namespace zimo {

// Three identical runs are also three triplets, so two are enough.
inline constexpr int kMostEqualRuns = 2;

// A Cell holds the best found for every part. It starts out of reach, and has
//   static Cell Start();
//   void Offer(const Cell& from, ByteVector source_lanes, int lacking,
//              int rank);
template <typename Cell>
class RankSweep {
 public:
  static RankSweep Start() {
    RankSweep sweep;
    sweep.cells_[0][0] = Cell::Start();
    return sweep;
  }

  // The result, once no run is left open.
  const Cell& closed() const { return cells_[0][0]; }

  // Parts of more than `most_sets` sets are not worked out.
  RankSweep Next(int rank, int count, int limit, const SuitGroups& groups,
                 int most_sets = kSetsInHand) const {
    const bool run_may_start = ((groups.runs >> rank) & 1) != 0;
    const bool may_pair = ((groups.pairs >> rank) & 1) != 0;
    const int most_triplets = ((groups.triplets >> rank) & 1) != 0 ? 2 : 0;
    RankSweep next;
    next.most_older_ = most_newer_;
    next.most_newer_ = run_may_start ? std::min(kMostEqualRuns, limit) : 0;
    const int most_runs = std::min(limit, most_sets);
    for (int newer = 0; newer <= most_newer_; ++newer) {
      for (int runs = 0; runs <= next.most_newer_; ++runs) {
        Cell best;
        for (int older = 0; older <= most_older_; ++older) {
          const int in_runs = older + newer + runs;
          if (in_runs > most_runs) break;
          // Alike tiles make 0-2 triplets and 0-1 pairs, listed by size.
#pragma GCC unroll 6
          for (int alike = 0; alike < PartLane(3, 0); ++alike) {
            const int used = in_runs + PartTiles(alike);
            if (used > limit || in_runs + alike / 2 > most_sets) break;
            if (alike / 2 > most_triplets) break;
            if (alike % 2 == 1 && !may_pair) continue;
            best.Offer(cells_[older][newer],
                       LoadBytes(&kSourceLanes[PartLane(runs, 0) + alike]),
                       std::max(used - count, 0), rank);
          }
        }
        next.cells_[newer][runs] = best;
      }
    }
    return next;
  }

 private:
  // A part is a number of sets, with or without the pair, and has one lane.
  // kSourceLanes[gain][part] is the part that adding `gain` turns into `part`:
  // one set and the pair come from the pair alone by gaining a set. Where there
  // is none, it is a spare lane that stays out of reach.
  static constexpr auto kSourceLanes = [] {
    std::array<std::array<std::int8_t, kVectorLanes>, kParts> sources = {};
    for (int gain = 0; gain < kParts; ++gain) {
      sources[gain].fill(kVectorLanes - 1);
      for (int part = gain; part < kParts; ++part) {
        if (part % 2 >= gain % 2) sources[gain][part] = part - gain;
      }
    }
    return sources;
  }();

  std::array<std::array<Cell, kMostEqualRuns + 1>, kMostEqualRuns + 1> cells_;
  int most_older_ = 0;
  int most_newer_ = 0;
  // Leaves no padding, so that sweeps can be compared as bytes.
  [[maybe_unused]] std::array<int, 2> unused_ = {};
};

}  // namespace zimo

#endif  // ZIMO_ENV_HAND_RANK_SWEEP_H_
