// Generalized advantage estimation for a table of several seats.
//
// The critic values every seat at every step, whoever acts. So a payment made
// on another seat's turn needs no special handling: it is that step's reward
// for the seats that it touches.

#ifndef ZIMO_TRAINING_ADVANTAGE_H_
#define ZIMO_TRAINING_ADVANTAGE_H_

#include "training/batch.h"

namespace zimo {

// Walks one table's steps from last to first. Seats are absolute.
class AdvantageTrace {
 public:
  // `tail` is the critic's values after the last step.
  AdvantageTrace(const SeatValues& tail, float lambda)
      : lambda_(lambda), later_values_(tail) {}

  // Returns each seat's advantage at the step before those seen so far.
  SeatValues StepBack(const SeatValues& values, const SeatValues& rewards,
                      bool hand_ended) {
    for (int seat = 0; seat < kMaxPlayers; ++seat) {
      const float later =
          hand_ended ? 0 : later_values_[seat] + lambda_ * advantages_[seat];
      advantages_[seat] = rewards[seat] + later - values[seat];
    }
    later_values_ = values;
    return advantages_;
  }

 private:
  float lambda_;
  SeatValues later_values_;
  SeatValues advantages_ = {};
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_ADVANTAGE_H_
