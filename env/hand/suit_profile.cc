#include "env/hand/suit_profile.h"

#include "base/wide_code.h"
#include "env/hand/rank_sweep.h"

namespace zimo {
namespace {

struct ProfileCell {
  static ProfileCell Start() {
    ProfileCell cell;
    cell.best.missing[0] = 0;
    return cell;
  }

  void Offer(const ProfileCell& from, ByteVector source_lanes, int lacking,
             int rank) {
    const ByteVector added = Splat(lacking);
    const ByteVector wants = added > 0;
    const int bit = 1 << rank;
    const ByteVector missing = Pick(from.best.missing, source_lanes) + added;
    const ByteVector low =
        Pick(from.best.wanted_low, source_lanes) | (wants & Splat(bit & 0xFF));
    const ByteVector high =
        Pick(from.best.wanted_high, source_lanes) | (wants & Splat(bit >> 8));
    // Equally near ways to a part pool the ranks they want.
    const ByteVector least = Min(best.missing, missing);
    const ByteVector keep = best.missing == least;
    const ByteVector take = missing == least;
    best = {least, (best.wanted_low & keep) | (low & take),
            (best.wanted_high & keep) | (high & take)};
  }

  SuitProfile best = {Splat(kOutOfReach), {}, {}};
};

}  // namespace

SuitProfile SearchSuit(const RankCounts& counts, const RankCounts& limits,
                       const SuitGroups& groups, int most_sets) {
  return RunWidest([&] {
    auto sweep = RankSweep<ProfileCell>::Start();
    for (int rank = 0; rank < kRanks; ++rank) {
      sweep = sweep.Next(rank, counts[rank], limits[rank], groups, most_sets);
    }
    return sweep.closed().best;
  });
}

}  // namespace zimo
