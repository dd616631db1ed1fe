// Many tables stepped together, writing into buffers that the caller owns.
// Nothing allocates after construction, and the bytes written depend on the
// seed and the actions but not on the number of threads.
//
//   ZIMO_ASSIGN_OR_RETURN(auto env, VectorEnv::Create({.rooms = {rules}}));
//   StepStorage storage(*env);
//   const StepBuffers buffers = storage.buffers();
//   ZIMO_RETURN_IF_ERROR(env->Observe(buffers));
//   while (true) {
//     ChooseActions(buffers.observations, buffers.masks, actions);
//     ZIMO_RETURN_IF_ERROR(env->Step(actions, buffers));
//   }

#ifndef ZIMO_ENV_VECTOR_VECTOR_ENV_H_
#define ZIMO_ENV_VECTOR_VECTOR_ENV_H_

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/status.h"
#include "base/thread_pool.h"
#include "env/action.h"
#include "env/critic/prospects.h"
#include "env/observation/observation.h"
#include "env/query/snapshot.h"
#include "env/room.h"
#include "env/rules/rules.h"
#include "env/table/match.h"
#include "env/table/table.h"
#include "env/vector/ending.h"
#include "env/vector/half_queue.h"
#include "env/vector/history.h"

namespace zimo {

inline constexpr int kMaxTables = 1 << 20;
inline constexpr int kMostMoreObservations = 3;

// What Redeal gives the other seats. Even hands are far quicker to deal, but as
// far from a win as a first deal is.
enum class OtherHands : std::uint8_t { kLikely, kEven };

struct VectorEnvOptions {
  // Table i plays in rooms[i % rooms.size()].
  std::vector<Rules> rooms;
  int tables = 256;
  int threads = 1;
  std::uint64_t seed = 0;
  Observation observation = Observation::kPlanes;
  Dealing dealing = Dealing::kMatches;
  // Added to table numbers when dealing and choosing rooms, so that several
  // environments can each be a part of a larger one.
  std::uint64_t first_table = 0;
  // Of the `critic` buffer: 2 is HiddenInputs, and 3 is HiddenInputsAndTiles.
  int critic_version = 3;
  // Keeps each table's deal and actions, which records and saving need.
  bool keep_history = false;
  // Written by the same step, each to a buffer of its own.
  std::vector<Observation> more_observations = {};
  // A step plays on through decisions that have one legal action.
  bool skip_forced = false;
  // Starts the thread that Send needs.
  bool halves = false;
};

// The widths of a row of `masks`, and of `critic`.
int ActionCount(const VectorEnvOptions& options);
int CriticBytes(int critic_version);

// One row for each table. An empty span is not written.
struct StepBuffers {
  std::span<std::uint8_t> observations;  // [tables, ObservationBytes]
  std::span<std::uint8_t> masks;         // [tables, actions()]; 1 is legal.
  std::span<std::int32_t> seats;         // [tables]; the seat to act.
  // [tables, 4], by seat: what each gained since the last step. When `dones`
  // is 1 these close the finished hand, and the rest describes the next one.
  std::span<float> rewards;
  std::span<std::uint8_t> dones;   // [tables]
  std::span<std::uint8_t> critic;  // [tables, critic_bytes()]
  // [tables]: a uniformly random legal action. May be the next Step's input.
  std::span<std::int32_t> random_actions;
  // [tables]. A row is written only by a step that ends a hand at its table.
  std::span<Ending> endings = {};
  // In the order of the options' `more_observations`.
  std::array<std::span<std::uint8_t>, kMostMoreObservations> more_observations =
      {};
};

// One table's whole state. It belongs to the environment that made it.
class TableState {
 public:
  const Table& table() const { return play_.table; }
  std::uint64_t hand_number() const { return play_.address.hand; }

  // JSON text, for VectorEnv::Load in any process. It needs `keep_history`.
  StatusOr<std::string> Save() const;

 private:
  friend class VectorEnv;
  explicit TableState(const TableInPlay& play) : play_(play) {}

  TableInPlay play_;
  std::optional<History> history_;
};

// What the environment itself keeps for each table, without `keep_history`.
inline constexpr int kBytesPerTable = sizeof(TableInPlay) + sizeof(SeatView);

// Not for use by two threads at once.
class VectorEnv {
 public:
  static StatusOr<std::unique_ptr<VectorEnv>> Create(
      const VectorEnvOptions& options);

  int size() const { return static_cast<int>(states_.size()); }
  Observation observation() const { return observation_; }
  std::span<const Observation> more_observations() const {
    return more_observations_;
  }
  int actions() const { return actions_; }
  int critic_bytes() const { return CriticBytes(critic_version_); }
  const Table& table(int index) const { return states_[index].table; }
  std::span<const Room> rooms() const { return rooms_; }
  // Whether the seat to act has yet to be asked anything in this hand.
  bool IsNewHand(int index) const {
    return !states_[index].HasBeenAsked(table(index).seat_to_act());
  }

  // Describes every table as it stands, with no rewards. Call it before the
  // first step, and after any of the resets below.
  Status Observe(const StepBuffers& out);

  // Plays one action at each table; a table that finishes deals its next hand.
  // If any action is illegal, no table changes and nothing is written.
  Status Step(std::span<const std::int32_t> actions, const StepBuffers& out);

  // With `halves`, starts a step of half 0 or 1, and returns at once. There is
  // an action for each of its tables, and only their rows of `out` are written.
  // Until it is received, its tables and those rows must be left alone, and all
  // calls but these two and Reset are refused.
  Status Send(int half, std::span<const std::int32_t> actions,
              const StepBuffers& out);
  // Waits for the half that was sent first, and says which it is.
  StatusOr<int> Receive();
  ThreadPool::Range TablesOf(int half) const {
    return {size() * half / kHalves, size() * (half + 1) / kHalves};
  }
  Status CheckNoHalfIsAway() const;

  // Starts every table afresh, as if just created with this seed.
  void Reset(std::uint64_t seed);
  // Replaces a table's current hand. MakeDeal gives a deal from a wall.
  Status ResetTable(int index, const Deal& deal);
  // Replaces it with one at the snapshot's decision, under the table's rules.
  // `seed` deals the tiles that the snapshot does not show.
  Status ResetFromSnapshot(int index, const Snapshot& snapshot,
                           std::uint64_t seed);
  // Goes to a hand of the table's own stream and plays `actions`, which must
  // not finish it. The dealer of an earlier hand is not carried over.
  Status ReplayTable(int index, std::uint64_t hand_number,
                     std::span<const Action> actions);
  // The same in another of the rooms, where the table then stays, and from
  // `start` if there is one.
  Status ReplayTable(int index, std::uint64_t hand_number, const Room& room,
                     const std::optional<HandStart>& start,
                     std::span<const Action> actions);

  StatusOr<TableState> Clone(int index) const;
  // Into any table of this environment, which then repeats the clone's future.
  Status Restore(int index, const TableState& state);
  // The same for many tables. Restore gives the nth of them states[which[n]].
  // Here and in Redeal, a call that is refused changes nothing.
  Status Clone(std::span<const std::int32_t> tables,
               std::span<TableState> states) const;
  Status Restore(std::span<const std::int32_t> tables,
                 std::span<const TableState> states,
                 std::span<const std::int32_t> which);
  // Deals anew all that the seat to act cannot see, as ResetFromSnapshot does
  // with its snapshot. Each table gets tiles and random actions of its own.
  Status Redeal(std::span<const std::int32_t> tables, std::uint64_t seed,
                OtherHands hands = OtherHands::kLikely);
  // Makes a clone of this environment's from what any with those rules saved.
  StatusOr<TableState> Load(std::string_view saved) const;

  // A hand's record, as JSON text. It needs `keep_history`.
  StatusOr<std::string> RecordOf(int index, WhichHand which) const;

 private:
  VectorEnv(const VectorEnvOptions& options, std::vector<Room> rooms);

  // A step that has been sent.
  struct SentStep {
    std::vector<std::int32_t> actions;
    StepBuffers out = {};
  };

  bool Owns(const Room& room) const;
  Status CheckTable(int index) const;
  Status CheckTables(std::span<const std::int32_t> tables) const;
  void StartAfresh(int index, std::uint64_t seed);
  Status CheckSizes(const StepBuffers& out) const;
  Status CheckActions(std::span<const std::int32_t> actions);
  Status CheckEachAction(ThreadPool::Range tables,
                         std::span<const std::int32_t> actions) const;
  TableState StateOf(int index) const;
  void Put(int index, const TableInPlay& play);
  Status ResetTo(int index, const HandStart& start);
  void DealNextHand(int index);
  void StepTables(ThreadPool::Range tables,
                  std::span<const std::int32_t> actions,
                  const StepBuffers& out);
  void FollowUp(int index, Action action);
  void Report(int begin, int end, const StepBuffers& out);
  void ReportResult(int index, const StepBuffers& out);
  void Describe(int begin, int end, const StepBuffers& out);
  void DescribeToCritic(int index, std::uint8_t* row);

  const std::vector<Room> rooms_;
  const Observation observation_;
  const std::vector<Observation> more_observations_;
  const bool skip_forced_;
  const Dealing dealing_;
  const std::uint64_t first_table_;
  const int actions_;
  const int critic_version_;
  std::vector<TableInPlay> states_;
  std::vector<History> histories_;  // Empty without `keep_history`.
  // Only for version 2. Most environments never write their `critic` buffer, so
  // the default version keeps nothing for it.
  std::vector<Prospects> prospects_;
  // Of each seat to act. They lie close together, so that checking a batch does
  // not pull in every table.
  std::vector<SeatView> views_;
  ThreadPool pool_;
  std::array<SentStep, kHalves> sent_;
  // Last, so that its thread ends before anything that it uses.
  std::optional<HalfQueue> halves_;
};

// Buffers for callers that have none of their own.
class StepStorage {
 public:
  struct Extras {
    bool critic;
    bool random_actions;
  };
  explicit StepStorage(const VectorEnv& env, Extras extras = {});

  StepBuffers buffers();

 private:
  std::vector<std::uint8_t> observations_;
  std::vector<std::uint8_t> masks_;
  std::vector<std::int32_t> seats_;
  std::vector<float> rewards_;
  std::vector<std::uint8_t> dones_;
  std::vector<std::uint8_t> critic_;
  std::vector<std::int32_t> random_actions_;
  std::vector<Ending> endings_;
  std::vector<std::vector<std::uint8_t>> more_observations_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_VECTOR_VECTOR_ENV_H_
