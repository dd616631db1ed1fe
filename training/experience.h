// One rollout from one block of tables, and the targets learnt from it.

#ifndef ZIMO_TRAINING_EXPERIENCE_H_
#define ZIMO_TRAINING_EXPERIENCE_H_

#include <cstdint>
#include <span>
#include <vector>

#include "training/batch.h"
#include "training/draw_luck.h"

namespace zimo {

struct Transition {
  Seat seat = 0;
  std::uint8_t players = kMaxPlayers;
  // By absolute seat.
  SeatValues values = {};
  SeatValues rewards = {};
  bool hand_ended = false;
  int slot = 0;
  float log_probability = 0;

  DrawLuck luck = {};  // Of the draw that followed the action.
};

// From the critic's order, which starts at the seat to act.
SeatValues ByAbsoluteSeat(const SeatValues& values, Seat seat, int players);

class Experience {
 public:
  int size() const { return static_cast<int>(transitions_.size()); }

  void Clear();
  // One step of every table, in table order.
  void AddStep(const Batch& batch, std::span<const Transition> transitions);
  // `tails` are each table's values, by absolute seat, after its last step.
  void ComputeTargets(std::span<const SeatValues> tails, float lambda);

  void Gather(std::span<const int> decisions, Batch& batch,
              std::vector<Target>& targets) const;

 private:
  // Calls visit(decision, advantages), for each table from its last step back.
  template <typename Visit>
  void ForEachAdvantage(std::span<const SeatValues> tails, float lambda,
                        const LuckWeights& luck_weights, Visit visit) const;
  std::span<const ChoiceFeatures> ChoicesAt(int decision) const;

  std::vector<StateInputs> states_;
  std::vector<ChoiceFeatures> choices_;
  std::vector<std::int64_t> choice_ends_;
  std::vector<Transition> transitions_;
  std::vector<Target> targets_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_EXPERIENCE_H_
