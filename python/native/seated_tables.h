// Tables at which agents hold some seats and the caller plays the rest. Unlike
// VectorEnv, a finished hand stays until the caller deals again, as Gymnasium
// and PettingZoo expect.

#ifndef ZIMO_PYTHON_NATIVE_SEATED_TABLES_H_
#define ZIMO_PYTHON_NATIVE_SEATED_TABLES_H_

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "agents/agent.h"
#include "base/random.h"
#include "base/status.h"
#include "base/thread_pool.h"
#include "env/table/match.h"
#include "env/table/table.h"
#include "env/vector/vector_env.h"

namespace zimo {

class SeatedTables {
 public:
  // One for each seat; null where the caller plays.
  using Agents = std::vector<std::shared_ptr<const Agent>>;

  // Plays in the first of the options' rooms. Nothing is dealt yet.
  static StatusOr<std::unique_ptr<SeatedTables>> Create(
      const VectorEnvOptions& options, Agents agents);

  int size() const { return static_cast<int>(games_.size()); }
  const Table& table(int index) const { return games_[index].table; }

  // Makes each table's next deal the first of this seed.
  void Seed(std::uint64_t seed);

  // Deals at the chosen tables, and plays up to the caller's first decision. A
  // hand that ends before then is passed over. Writes those tables' rows.
  void Deal(std::span<const std::uint8_t> chosen, const StepBuffers& out);

  // Plays each action, and then the agents' up to the caller's next decision.
  // A finished table ignores its action. An illegal one is an error that
  // changes nothing, unless `forgive` plays a random legal action in its place.
  Status Step(std::span<const std::int32_t> actions, bool forgive,
              const StepBuffers& out);

  // A seat with nothing to decide gets its planes, and no look-ahead.
  void Observe(int index, Seat seat, std::uint8_t* observation) const;

 private:
  struct Game {
    Table table;
    HandAddress next_hand;
    Random random;
    Scores reported = {};
  };

  SeatedTables(const VectorEnvOptions& options, Room room, Agents agents);

  void PlayAgents(Game& game) const;
  void Describe(int index, const StepBuffers& out) const;

  const Room room_;
  const Agents agents_;
  const Observation observation_;
  const Dealing dealing_;
  // Whose view a finished table shows.
  const Seat first_own_seat_;
  std::vector<Game> games_;
  ThreadPool pool_;
};

}  // namespace zimo

#endif  // ZIMO_PYTHON_NATIVE_SEATED_TABLES_H_
