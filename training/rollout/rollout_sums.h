// What a rollout adds up to, over its threads and processes.

#ifndef ZIMO_TRAINING_ROLLOUT_ROLLOUT_SUMS_H_
#define ZIMO_TRAINING_ROLLOUT_ROLLOUT_SUMS_H_

#include <algorithm>
#include <cmath>
#include <functional>

#include "env/critic/draw_luck.h"

namespace zimo {

struct RolloutSums {
  RolloutSums& operator+=(const RolloutSums& other) {
    std::ranges::transform(luck.sums(), other.luck.sums(), luck.sums().begin(),
                           std::plus());
    decisions += other.decisions;
    unresolved += other.unresolved;
    squared_advantages += other.squared_advantages;
    returns += other.returns;
    squared_returns += other.squared_returns;
    td_errors += other.td_errors;
    squared_td_errors += other.squared_td_errors;
    waits += other.waits;
    hands += other.hands;
    drawn_hands += other.drawn_hands;
    anchored += other.anchored;
    anchor_distance += other.anchor_distance;
    return *this;
  }

  // The share of the lambda-returns' variance that the critic predicted.
  double ExplainedVariance() const {
    const auto spread = [&](double sum, double squares) {
      return squares - sum * sum / std::max(decisions, 1.0);
    };
    const double all = spread(returns, squared_returns);
    return all > 0 ? 1 - spread(td_errors, squared_td_errors) / all : 0;
  }

  // The loss of a waits head that gave every kind the true mean chance.
  double WaitsLossAtBaseRate() const {
    if (waits == 0) return 0;
    const double rate = waits / decisions / kKinds;
    return -kKinds * (rate * std::log(rate) + (1 - rate) * std::log1p(-rate));
  }

  // Over the decisions that are learnt from.
  LuckFit luck = {};
  double decisions = 0;
  // The rollout stopped before the seat's next turn and the hand's end.
  double unresolved = 0;
  double squared_advantages = 0;
  double returns = 0;
  double squared_returns = 0;
  double td_errors = 0;
  double squared_td_errors = 0;
  double waits = 0;  // The mean of the other seats', if the policy has heads.

  double hands = 0;  // Those that ended.
  double drawn_hands = 0;

  // Over the decisions at which the anchor was asked.
  double anchored = 0;
  double anchor_distance = 0;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_ROLLOUT_ROLLOUT_SUMS_H_
