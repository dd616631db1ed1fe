// What a policy's heads should have said at a decision.

#ifndef ZIMO_TRAINING_ROLLOUT_HEAD_TARGETS_H_
#define ZIMO_TRAINING_ROLLOUT_HEAD_TARGETS_H_

#include <array>

#include "agents/network/graph_check.h"
#include "base/small_vector.h"
#include "env/critic/prospects.h"
#include "env/observation/features.h"
#include "env/table/table.h"
#include "training/losses/minibatch.h"

namespace zimo {

struct HiddenHand {
  KindSet waits = 0;
  TileBag tiles = {};
};
// Of the other seats, in the order of play from the seat to act.
using OtherSeatsHands = SmallVector<HiddenHand, kOpponents>;

OtherSeatsHands HiddenHandsAt(const Table& table, Prospects& prospects);

struct DecisionTruth {
  const OtherSeatsHands& hands;
  int action;           // The one that was played.
  float lambda_return;  // In the critic's units.
};

// Each head's weights are such that its loss is a mean over the other seats, or
// is in the critic's units.
void AddHeadTargets(const DecisionTruth& truth, const HeadSizes& sizes,
                    float points_per_unit,
                    std::array<HeadTargets, kHeads>& targets);

}  // namespace zimo

#endif  // ZIMO_TRAINING_ROLLOUT_HEAD_TARGETS_H_
