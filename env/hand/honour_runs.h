// Suit profiles for the honours, in rooms where any three winds or the three
// dragons are a run. Those runs do not follow the ranks' order, so the sweep of
// rank_sweep.h cannot find them. But there are so few honours that every mix of
// sets can be tried.

#ifndef ZIMO_ENV_HAND_HONOUR_RUNS_H_
#define ZIMO_ENV_HAND_HONOUR_RUNS_H_

#include <vector>

#include "base/byte_vector.h"
#include "env/hand/suit_profile.h"

namespace zimo {

// As SearchSuit, with ranks 0 to 6 for E S W N C F P.
SuitProfile SearchHonours(const RankCounts& counts, const RankCounts& limits,
                          unsigned pair_ranks);

// SuitProfile::missing for every count of the honours, in the order of
// SuitTable's keys.
std::vector<ByteVector> EveryHonourDistance(int copies, unsigned pair_ranks);

}  // namespace zimo

#endif  // ZIMO_ENV_HAND_HONOUR_RUNS_H_
