// One rollout from one block of tables, and the targets learnt from it.
//
// Each seat has its own chain of decisions through a hand. Whatever the seat is
// paid between two of them, on anyone's turn, is the reward of the first.

#ifndef ZIMO_TRAINING_ROLLOUT_EXPERIENCE_H_
#define ZIMO_TRAINING_ROLLOUT_EXPERIENCE_H_

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "env/critic/draw_luck.h"
#include "training/losses/minibatch.h"
#include "training/networks/batch.h"
#include "training/rollout/head_targets.h"
#include "training/rollout/rollout_sums.h"
#include "training/rollout/shortlist.h"

namespace zimo {

// One decision, as a row of two batches: the policy's, which has every legal
// action, and the critic's, which has those of the shortlist.
struct Transition {
  const Shortlist& shortlist;
  int chosen;  // A place in the shortlist.
  // By slot: how many tiles further from a win it is than the best choice.
  std::span<const std::uint8_t> tiles_behind;
  const Batch& policy;
  const Batch& critic;
  std::int64_t row;
  std::span<const float> values;  // The critic's, for the shortlist.
  // By slot, or empty for none: what to take from its scaled advantage.
  std::span<const float> penalties = {};
  const OtherSeatsHands* hidden_hands = nullptr;  // If the policy has heads.
};

class Experience {
 public:
  // From an empty batch for each network.
  Experience(Batch policy, Batch critic, const HeadSizes& head_sizes = {})
      : head_sizes_(head_sizes),
        policy_(std::move(policy)),
        critic_(std::move(critic)) {}

  bool has_heads() const { return head_sizes_ != HeadSizes{}; }

  // The decisions to learn from.
  int size() const { return static_cast<int>(shortlists_.size()); }

  void Start(int tables);
  void Add(int table, Seat seat, const Transition& decision);
  void Pay(int table, const SeatValues& rewards);
  void AddLuck(int table, const DrawLuck& luck);
  void EndHand(int table);
  // For a winner who is out: it has no more decisions in this hand.
  void EndSeat(int table, Seat seat);
  // Later decisions only give values to earlier ones: see
  // StepsThatOnlyBootstrap.
  void StopLearning() { learning_ = false; }
  bool is_learning() const { return learning_; }

  // What the critic last expected each seat to be paid from now on.
  SeatValues ExpectedAt(int table) const;

  // Works out each decision's lambda-return, less those multiples of its luck.
  RolloutSums ComputeTargets(float lambda, const LuckWeights& luck_multiples);

  // Puts the decisions in a new order, of which Part gives equal parts.
  void Shuffle(Random& random);
  std::span<const int> Part(int part, int parts) const;
  // Adds decisions to a minibatch.
  void Gather(std::span<const int> decisions, const Objective& objective,
              Minibatch& minibatch) const;

 private:
  static constexpr int kNone = -1;
  static constexpr int kHandEnded = -2;

  struct Link {
    float expected;  // Over the shortlist, by the policy's probabilities.
    float chosen_value;
    bool on_policy;  // False for a choice that the policy would never make.
    float reward = 0;
    LuckWeights luck = {};
    int next = kNone;
    float td_error = 0;
  };

  struct StoredShortlist {
    int size;
    int chosen;
  };

  struct StoredChoice {
    float probability;
    float advantage;
    float tiles_behind;
    float penalty;
  };

  void TraceBack(float lambda, const LuckWeights& luck_multiples);

  HeadSizes head_sizes_;
  bool learning_ = true;
  std::vector<std::array<int, kMaxPlayers>> last_links_;  // By table and seat.
  std::vector<Link> links_;
  // Of the decisions to learn from.
  Batch policy_;
  Batch critic_;
  std::vector<StoredShortlist> shortlists_;
  std::vector<StoredChoice> choices_;
  std::vector<OtherSeatsHands> hidden_hands_;  // Empty with no heads.
  std::vector<int> order_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_ROLLOUT_EXPERIENCE_H_
