#include "env/hand/honour_runs.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/bits.h"
#include "env/meld.h"
#include "env/tile.h"

namespace zimo {
namespace {

constexpr int kWinds = 4;
constexpr int kDragons = 3;

// For each part, the tiles missing and the ranks that are wanted.
struct PartDistances {
  PartDistances() { missing.fill(kOutOfReach); }

  void Offer(int lane, int lacking, unsigned ranks) {
    if (lacking < missing[lane]) wanted[lane] = 0;
    missing[lane] = std::min(missing[lane], lacking);
    if (lacking == missing[lane]) wanted[lane] |= ranks;
  }

  std::array<int, kParts> missing;
  std::array<unsigned, kParts> wanted = {};
};

// Tries each mix of sets, with and without a pair, among the winds alone or the
// dragons alone.
class HonourSearch {
 public:
  HonourSearch(KindSet kinds, const RankCounts& counts,
               const RankCounts& limits, unsigned pair_ranks)
      : ranks_(RanksIn(kinds, kSuits)),
        counts_(counts),
        limits_(limits),
        pair_ranks_(pair_ranks) {
    AddSets(0, 0);
  }

  const PartDistances& parts() const { return parts_; }

 private:
  // Set 2r is the triplet of rank r, and set 2r + 1 the run that r names. They
  // are added in rising order, so that each mix comes once.
  void AddSets(int first, int sets) {
    Measure(PartLane(sets, 0));
    for (const int rank : SetBits(ranks_ & pair_ranks_)) {
      used_[rank] += 2;
      Measure(PartLane(sets, 1));
      used_[rank] -= 2;
    }
    if (sets == kSetsInHand) return;
    for (const int rank : SetBits(ranks_)) {
      const Tile tile = kEast + rank;
      for (const int run : {0, 1}) {
        if (2 * rank + run < first) continue;
        if (run == 1 && !Contains(kHonourRunNames, tile)) continue;
        const RankCounts before = used_;
        if (run == 0) used_[rank] += 3;
        for (const Tile member : SetBits(run == 1 ? RunNamed(tile) : 0)) {
          ++used_[RankOf(member)];
        }
        AddSets(2 * rank + run, sets + 1);
        used_ = before;
      }
    }
  }

  void Measure(int lane) {
    int lacking = 0;
    unsigned wanted = 0;
    for (const int rank : SetBits(ranks_)) {
      if (used_[rank] > limits_[rank]) return;
      if (used_[rank] <= counts_[rank]) continue;
      lacking += used_[rank] - counts_[rank];
      wanted |= 1U << rank;
    }
    parts_.Offer(lane, lacking, wanted);
  }

  unsigned ranks_;
  const RankCounts& counts_;
  const RankCounts& limits_;
  unsigned pair_ranks_;
  RankCounts used_ = {};
  PartDistances parts_;
};

// Shares each part out between the winds and the dragons in every way.
SuitProfile Combined(const PartDistances& winds, const PartDistances& dragons) {
  PartDistances both;
  for (int a = 0; a < kParts; ++a) {
    for (int b = 0; a + b < kParts; ++b) {
      if (a % 2 + b % 2 > 1) continue;  // Two pairs.
      both.Offer(a + b, winds.missing[a] + dragons.missing[b],
                 winds.wanted[a] | dragons.wanted[b]);
    }
  }
  SuitProfile profile = {Splat(kOutOfReach), {}, {}};
  for (int lane = 0; lane < kParts; ++lane) {
    profile.missing[lane] = static_cast<std::int8_t>(both.missing[lane]);
    profile.wanted_low[lane] = static_cast<std::int8_t>(both.wanted[lane]);
  }
  return profile;
}

// For each count of `size` kinds from `first`, as a number in base 5.
std::vector<PartDistances> EveryCountOf(Tile first, int size, int copies,
                                        unsigned pair_ranks) {
  RankCounts limits;
  limits.fill(copies);
  RankCounts counts = {};
  const int low = RankOf(first);
  std::vector<PartDistances> all;
  while (counts[low + size] == 0) {
    all.push_back(HonourSearch(Kind(first + size) - Kind(first), counts, limits,
                               pair_ranks)
                      .parts());
    for (int rank = low; ++counts[rank] > kCopies; ++rank) counts[rank] = 0;
  }
  return all;
}

}  // namespace

SuitProfile SearchHonours(const RankCounts& counts, const RankCounts& limits,
                          unsigned pair_ranks) {
  return Combined(
      HonourSearch(kWindKinds, counts, limits, pair_ranks).parts(),
      HonourSearch(kDragonKinds, counts, limits, pair_ranks).parts());
}

std::vector<ByteVector> EveryHonourDistance(int copies, unsigned pair_ranks) {
  const auto winds = EveryCountOf(kEast, kWinds, copies, pair_ranks);
  std::vector<ByteVector> distances;
  for (const PartDistances& dragons :
       EveryCountOf(kRedDragon, kDragons, copies, pair_ranks)) {
    for (const PartDistances& one : winds) {
      distances.push_back(Combined(one, dragons).missing);
    }
  }
  return distances;
}

}  // namespace zimo
