// The choices that the policy might make at one decision. It soon rules out
// most of them, and leaving those out of the critic's work and of the gradient
// makes training much quicker.

#ifndef ZIMO_TRAINING_ROLLOUT_SHORTLIST_H_
#define ZIMO_TRAINING_ROLLOUT_SHORTLIST_H_

#include <algorithm>
#include <cmath>
#include <span>

#include "base/random.h"
#include "base/small_vector.h"
#include "env/observation/features.h"

namespace zimo {

struct Candidate {
  int slot = 0;
  float probability = 0;
};
using Shortlist = SmallVector<Candidate, Features::kSlots>;

// Keeps the choices at least `least_odds` times as likely as the favourite, and
// scales their probabilities to add up to 1. NaN logits keep them all.
inline Shortlist ShortlistOf(std::span<const float> logits, float least_odds) {
  const float highest = std::ranges::max(logits);
  const float lowest = highest + std::log(least_odds);
  Shortlist shortlist;
  float total = 0;
  for (int slot = 0; slot < std::ssize(logits); ++slot) {
    if (logits[slot] < lowest) continue;
    const float odds = std::exp(logits[slot] - highest);
    shortlist.push_back({slot, odds});
    total += odds;
  }
  for (Candidate& candidate : shortlist) candidate.probability /= total;
  return shortlist;
}

// The slot that a bot plays, which is the first of any that tie. Choices that
// look the same may have been rounded apart by a learner.
inline int FavouriteOf(std::span<const float> logits) {
  constexpr float kRounding = 1e-4F;
  const float lowest = std::ranges::max(logits) - kRounding;
  int slot = 0;
  while (logits[slot] < lowest) ++slot;
  return slot;
}

// Returns a place in the list.
inline int SampleFrom(const Shortlist& shortlist, Random& random) {
  float point = random.Uniform();
  int place = 0;
  for (; place + 1 < shortlist.size(); ++place) {
    point -= shortlist[place].probability;
    if (point < 0) break;
  }
  return place;
}

}  // namespace zimo

#endif  // ZIMO_TRAINING_ROLLOUT_SHORTLIST_H_
