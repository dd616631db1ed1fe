#include "training/rollout/head_targets.h"

namespace zimo {

OtherSeatsHands HiddenHandsAt(const Table& table, Prospects& prospects) {
  OtherSeatsHands hands;
  for (int steps = 1; steps < table.room().players(); ++steps) {
    const Seat seat = table.room().SeatAfter(table.seat_to_act(), steps);
    hands.push_back(
        {prospects.Of(table, seat).waits, table.ViewOf(seat).tiles()});
  }
  return hands;
}

void AddHeadTargets(const DecisionTruth& truth, const HeadSizes& sizes,
                    float points_per_unit,
                    std::array<HeadTargets, kHeads>& targets) {
  // Only the action that was played has a result.
  const int played = sizes[kPointsHead] == 1 ? 0 : truth.action;
  for (int action = 0; action < sizes[kPointsHead]; ++action) {
    targets[kPointsHead].Add(
        truth.lambda_return * points_per_unit,
        action == played ? 1 / (points_per_unit * points_per_unit) : 0);
  }
  for (int other = 0; other < kOpponents; ++other) {
    const bool is_seated = other < truth.hands.size();
    const HiddenHand hand = is_seated ? truth.hands[other] : HiddenHand{};
    const float weight = is_seated ? 1.0F / truth.hands.size() : 0;
    for (Tile kind = 0; kind < kKinds; ++kind) {
      if (sizes[kWaitsHead] > 0) {
        targets[kWaitsHead].Add(Contains(hand.waits, kind) ? 1 : 0, weight);
      }
      if (sizes[kTilesHead] > 0) {
        targets[kTilesHead].Add(static_cast<float>(hand.tiles.Count(kind)),
                                weight);
      }
    }
  }
}

}  // namespace zimo
