#include "agents/planner/chain.h"

#include <algorithm>

#include "base/random.h"

namespace zimo::planner {

const Curve& ChainOdds::Chance(std::uint64_t steps, bool wins_on_discards) {
  const std::uint64_t key = steps << 1 | (wins_on_discards ? 1 : 0);
  const auto slot = (key * kGoldenGamma) >> (64 - kSlotBits);
  Curve& chance = chances_[slot];
  if (keys_[slot] == key) return chance;
  keys_[slot] = key;

  for (int t = 0; t < kRounds; ++t) chance[t] = 1 + forecast_.further_wins[t];
  for (bool last = true; steps != 0; steps >>= 8, last = false) {
    const float share = 0.5F * (steps & 0xFF) * forecast_.per_tile;
    const float drawn = std::min(share, 0.9F);
    const float fed = last && wins_on_discards ? share * kWaitDiscardRate : 0;
    const Curve after = chance;
    chance.fill(0);
    for (int t = forecast_.rounds - 1; t >= 0; --t) {
      const float goes_on = forecast_.survival[t];
      float rate = drawn * forecast_.draws[t];
      if (fed > 0) {
        const float offers = fed * forecast_.discards[t];
        rate += (1 - rate) * offers * Saturation(offers);
      }
      chance[t] =
          goes_on * rate * after[t + 1] + goes_on * (1 - rate) * chance[t + 1];
    }
  }
  return chance;
}

}  // namespace zimo::planner
