// Plays one thread's block of tables, as the stage's behaviour says. The loop
// of learner.cc runs the networks between the parts of each step:
//
//   actor.StartRollout(update, luck_multiples, batched);
//   for (int step = 0; step < config.rollout_steps(); ++step) {
//     actor.FindTurns();
//     Answer(actor.queries(NetworkRole::kPolicy));
//     ZIMO_RETURN_IF_ERROR(actor.Play());
//     Answer(actor.queries(NetworkRole::kCritic));
//     ZIMO_RETURN_IF_ERROR(actor.Record());
//   }
//   actor.FinishRollout();

#ifndef ZIMO_TRAINING_ROLLOUT_ACTOR_H_
#define ZIMO_TRAINING_ROLLOUT_ACTOR_H_

#include <chrono>
#include <cstdint>
#include <memory>
#include <set>
#include <span>
#include <vector>

#include "base/status.h"
#include "env/critic/prospects.h"
#include "env/vector/vector_env.h"
#include "proto/checkpoint.pb.h"
#include "training/networks/stored_network.h"
#include "training/rollout/behaviour.h"
#include "training/rollout/experience.h"
#include "training/rollout/hand_plan.h"
#include "training/rollout/observer.h"
#include "training/rollout/rollout_sums.h"

namespace zimo {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// What an actor asks of one network at a step.
struct Query {
  std::span<const float> OutputsOf(std::int64_t decision) const {
    if (outputs.empty()) return {};
    const std::int64_t first = batch.FirstChoice(decision);
    return outputs.subspan(first, batch.FirstChoice(decision + 1) - first);
  }

  Batch batch;
  // If not, the network only learns from the batch later.
  bool needs_outputs = true;
  std::span<const float> outputs = {};  // One for each choice.
};

// The checkpoint, the behaviour and any logs must outlive the actor.
struct ActorSetup {
  const proto::Checkpoint& checkpoint;
  const LoadedNetworks& networks;
  const Behaviour& behaviour;
  const Minibatch& kept;  // It has the columns that the experience must keep.
  const std::vector<Rules>& room_list;
  const LoggedHands* logs;
};

class Actor {
 public:
  // Picks up each of its tables where the checkpoint left it.
  static StatusOr<std::unique_ptr<Actor>> Create(const ActorSetup& setup,
                                                 int first_table, int tables);

  // The update's number picks the random stream. The advisers in `batched` are
  // asked through queries, and any others one decision at a time.
  void StartRollout(std::int64_t update, const LuckWeights& luck_multiples,
                    std::span<const Adviser* const> batched);
  // Settles the tables where nobody has a choice, and puts every legal action
  // of the others in the policy's query, or in an opponent's.
  void FindTurns();
  // Chooses the actions, puts each shortlist in the critic's query, and steps
  // the tables.
  Status Play();
  Status Record();
  void FinishRollout();

  // After the policy's comes one for each batched adviser.
  std::span<Query> queries(NetworkRole network) {
    return network == NetworkRole::kPolicy ? std::span(players_)
                                           : std::span(&critic_, 1);
  }
  void ShuffleExperience() { experience_.Shuffle(random_); }
  const Experience& experience() const { return experience_; }
  // Of this rollout.
  const RolloutSums& sums() const { return sums_; }
  Seconds stepping_time() const { return stepping_time_; }

  void SaveTables(proto::TableHistories& out) const;

 private:
  Actor(const ActorSetup& setup, const VectorEnvOptions& options,
        std::unique_ptr<VectorEnv> env);

  // Where an adviser's logits will be. With no query, nowhere.
  struct Advice {
    std::span<const float> logits() const {
      return query == nullptr ? std::span<const float>()
                              : query->OutputsOf(decision);
    }

    const Query* query = nullptr;
    std::int64_t decision = 0;
  };

  struct OpponentsTurn {
    int table;
    const Adviser* opponent;
    Advice advice;
  };

  // A table where the learner is to act.
  struct Turn {
    int table;
    Seat seat;
    bool against_opponents;
    Advice advice;
    Choice choice = {};
    OtherSeatsHands hidden_hands = {};  // Only if the policy has heads.
  };

  Status LoadTables(const proto::Checkpoint& checkpoint);
  Status SetUpTable(int index, bool new_hand);
  HandAddress AddressOf(int index) const;
  Situation SituationAt(int index) const;
  LookAheadRow LookAheadAt(int row) const;
  Observed ObservedAt(int row);
  bool NeedsValue(const Table& table) const;
  Advice Ask(const Adviser* adviser, const Table& table);
  void Choose();
  Status StepTables();
  Status NoteResults(int index);
  Status StartNextHand(int index);

  const proto::TrainConfig& config_;
  const Behaviour& behaviour_;
  const Behaviour::Traits traits_;
  const std::shared_ptr<const Observer> policy_observer_;
  const std::shared_ptr<const Observer> critic_observer_;
  const LookAheadLayout look_ahead_;
  const bool counts_plain_wins_;
  const float value_scale_;
  const float reward_unit_;
  const std::vector<float> room_spreads_;  // Empty where all count alike.
  const std::uint64_t wall_seed_;
  const std::uint64_t first_table_;
  std::unique_ptr<VectorEnv> env_;
  HandStarts starts_;
  std::set<int> rooms_played_;

  // By table.
  std::vector<proto::TableHistory> histories_;
  std::vector<Prospects> prospects_;
  std::vector<int> rooms_;  // Places in the room list.
  std::vector<const ScriptedHand*> scripts_;
  std::vector<std::int32_t> actions_;
  std::vector<float> rewards_;
  std::vector<std::uint8_t> dones_;
  std::vector<Ending> endings_;
  std::vector<SeatValues> style_rewards_;  // Empty with no style.

  // For the rollout in progress.
  Random random_;
  LuckWeights luck_multiples_ = {};
  std::span<const Adviser* const> batched_;
  int steps_left_ = 0;
  Seconds stepping_time_ = {};
  RolloutSums sums_;
  Experience experience_;

  // For the step in progress, by row of the batches.
  std::vector<Turn> turns_;
  std::vector<std::uint8_t> look_aheads_;
  std::vector<DistanceLanes> wins_;
  std::vector<OpponentsTurn> opponents_turns_;
  std::vector<Query> players_;
  Query critic_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_ROLLOUT_ACTOR_H_
