// Keeps the policy near a bot's. The distance is the mean KL divergence of the
// policy from the anchor over the decisions of a rollout. It is charged to each
// choice's advantage, times a Lagrange multiplier that rises while the distance
// is too great.

#ifndef ZIMO_TRAINING_ROLLOUT_ANCHOR_H_
#define ZIMO_TRAINING_ROLLOUT_ANCHOR_H_

#include <algorithm>
#include <cmath>
#include <span>

#include "agents/agent.h"
#include "proto/checkpoint.pb.h"
#include "training/rollout/shortlist.h"

namespace zimo {

inline double AnchorMultiplierOf(const proto::Checkpoint& checkpoint) {
  constexpr double kFirst = 0.3;
  return checkpoint.has_anchor_multiplier() ? checkpoint.anchor_multiplier()
                                            : kFirst;
}

inline void UpdateAnchorMultiplier(double distance,
                                   proto::Checkpoint& checkpoint) {
  constexpr double kPace = 0.1;
  const double excess =
      std::min(distance / checkpoint.config().anchor().distance() - 1, 2.0);
  checkpoint.set_anchor_multiplier(std::clamp(
      AnchorMultiplierOf(checkpoint) * std::exp(kPace * excess), 1e-4, 100.0));
}

// Writes each candidate's penalty, by slot, and returns the distance here.
inline float ChargeForDistance(const Ranking& anchors, float multiplier,
                               const Shortlist& shortlist,
                               std::span<float> penalties) {
  // So that what the anchor never does is dear, and not infinitely so.
  constexpr float kLeastProbability = 1e-4F;
  Ranking by_slot = anchors;
  std::ranges::sort(by_slot, {}, [](const RankedAction& ranked) {
    return ranked.action.id();
  });
  float distance = 0;
  for (const auto [slot, probability] : shortlist) {
    penalties[slot] =
        std::log(std::max(probability, kLeastProbability) /
                 std::max(by_slot[slot].probability, kLeastProbability));
    distance += probability * penalties[slot];
  }
  for (const Candidate& candidate : shortlist) {
    penalties[candidate.slot] =
        multiplier * (penalties[candidate.slot] - distance);
  }
  return distance;
}

}  // namespace zimo

#endif  // ZIMO_TRAINING_ROLLOUT_ANCHOR_H_
