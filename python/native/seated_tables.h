// Tables at which opponents hold some seats and the caller plays the rest.
// Unlike VectorEnv, a finished hand stays until the caller deals again, as
// Gymnasium and PettingZoo expect.

#ifndef ZIMO_PYTHON_NATIVE_SEATED_TABLES_H_
#define ZIMO_PYTHON_NATIVE_SEATED_TABLES_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/status.h"
#include "base/thread_pool.h"
#include "env/table/match.h"
#include "env/table/table.h"
#include "env/vector/history.h"
#include "env/vector/history_json.h"
#include "env/vector/vector_env.h"
#include "eval/arena.h"

namespace zimo {

class SeatedTables {
 public:
  // For each seat, its opponent's place among those that Deal and Step are
  // given, or nothing where the caller plays. Seat 0 is the caller's.
  using Seating = std::vector<std::optional<int>>;
  // A policy among them must give only legal actions.
  using Opponents = std::span<const Player>;

  // Plays in the first of the options' rooms. Nothing is dealt yet.
  static StatusOr<std::unique_ptr<SeatedTables>> Create(
      const VectorEnvOptions& options, Seating seating);

  int size() const { return static_cast<int>(games_.size()); }
  const Table& table(int index) const { return games_[index].play.table; }

  // Makes each table's next deal the first of this seed.
  void Seed(std::uint64_t seed);

  // Deals at the chosen tables, and plays up to the caller's first decision. A
  // hand that ends before then is passed over. Writes those tables' rows.
  Status Deal(std::span<const std::uint8_t> chosen, Opponents opponents,
              const StepBuffers& out);

  // Plays the action at each chosen table, and then the opponents' up to the
  // caller's next decision. Other tables, and finished ones, ignore theirs. An
  // illegal action is an error that changes nothing, unless `forgive` plays a
  // random legal one instead.
  Status Step(std::span<const std::uint8_t> chosen,
              std::span<const std::int32_t> actions, bool forgive,
              Opponents opponents, const StepBuffers& out);

  // An opponent that fails leaves the tables part of the way through a call.
  // Undo goes back to the last Mark.
  void Mark() { marked_ = games_; }
  void Undo(const StepBuffers& out);

  // A seat with nothing to decide gets no look-ahead.
  void Observe(int index, Seat seat, std::uint8_t* observation) const;

  StatusOr<std::string> RecordOf(int index, WhichHand which) const;
  std::string Save(int index) const;
  Status Load(int index, const std::string& saved, const StepBuffers& out);

 private:
  // Its address is that of its next deal.
  using Game = SavedTable;

  SeatedTables(const VectorEnvOptions& options, Room room, Seating seating);

  Status CheckOpponents(Opponents opponents) const;
  // Null if the hand is over, or it is the caller's turn.
  const Player* OpponentToAct(const Game& game, Opponents opponents) const;
  void PlayAgents(Game& game, Opponents opponents) const;
  Status PlayPolicies(Opponents opponents);
  void Describe(int index, const StepBuffers& out) const;

  template <typename Job>
  void ForEachTable(const Job& job);

  const Room room_;
  const Seating seating_;
  const Observation observation_;
  const Dealing dealing_;
  std::vector<Game> games_;
  std::vector<Game> marked_;
  ThreadPool pool_;
};

}  // namespace zimo

#endif  // ZIMO_PYTHON_NATIVE_SEATED_TABLES_H_
