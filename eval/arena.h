// Duplicate evaluation: one agent takes each seat in turn on the same wall,
// against copies of another. Most of the luck of the deal cancels, and an agent
// without randomness scores exactly 0 against itself.
//
//   ZIMO_ASSIGN_OR_RETURN(const PlayStats stats,
//                         Evaluate(room, bot, greedy, {.deals = 20000}));

#ifndef ZIMO_EVAL_ARENA_H_
#define ZIMO_EVAL_ARENA_H_

#include <cstdint>
#include <functional>
#include <span>

#include "agents/agent.h"
#include "base/status.h"
#include "env/critic/draw_luck.h"
#include "env/room.h"
#include "eval/play_stats.h"

namespace zimo {

// Each purpose hashes its seeds apart from the others', so that no choice of
// seeds can test a bot on walls that it was trained or selected on.
enum class WallsFor : std::uint8_t {
  kTraining = 1,
  kSelection = 2,
  kEvaluation = 3,
};
inline std::uint64_t WallSeed(WallsFor purpose, std::uint64_t seed) {
  return StreamSeed(purpose, seed);
}

inline constexpr std::int64_t kMaxDeals = 1'000'000'000;

// The agent's totals over the hands of one deal.
struct DealResult {
  Points points = 0;
  std::int64_t hands = 0;
  LuckWeights luck = {};  // Zeros, unless it is measured.
};

struct ArenaOptions {
  std::int64_t deals = 1000;
  // Each deal is a whole match under the real dealer rule, not one hand that
  // seat 0 deals at streak 1.
  bool matches = false;
  std::uint64_t seed = 0;
  WallsFor purpose = WallsFor::kEvaluation;
  int threads = 1;
  // Told now and then, on the calling thread, how many deals are done. An error
  // stops the evaluation.
  std::function<Status(std::int64_t done)> progress = {};

  // For playing a long evaluation a part at a time.
  std::int64_t first_deal = 0;
  // If not empty, it has a place for each deal.
  std::span<DealResult> results = {};
  bool measure_luck = false;
};

// If either agent fails, its error is the result.
StatusOr<PlayStats> Evaluate(const Room& room, const Agent& agent,
                             const Agent& against, const ArenaOptions& options);

// A thread plays this many deals in step, if a side is a policy.
inline constexpr int kDealsInBatch = 256;

// Where a decision comes from, for a policy that keeps memory.
struct TurnPlace {
  // No two games in progress share it, but a later game may have it again.
  std::int32_t table = 0;
  bool new_hand = true;  // It is the seat's first decision of the hand.
};

// Writes one action for each view. It is called from every thread in use.
using BatchPolicy = std::function<Status(std::span<const SeatView> views,
                                         std::span<const TurnPlace> places,
                                         std::span<Action> actions)>;

// An agent, or a policy that is quicker on many positions at once.
struct Player {
  Status status() const { return agent == nullptr ? Ok() : agent->status(); }

  // Exactly one is set.
  const Agent* agent = nullptr;
  BatchPolicy policy = {};
};

// The same arena, with a policy on either side or on both.
StatusOr<PlayStats> Evaluate(const Room& room, const Player& player,
                             const Player& against,
                             const ArenaOptions& options);

}  // namespace zimo

#endif  // ZIMO_EVAL_ARENA_H_
