#include "eval/soak.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <utility>
#include <vector>

#include "agents/greedy.h"
#include "base/json.h"
#include "base/thread_pool.h"
#include "env/table/match.h"
#include "env/table/record.h"
#include "eval/invariants.h"

namespace zimo {
namespace {

// One room plays this many hands in a row, under the real dealer rule.
constexpr std::int64_t kHandsInBlock = 32;
// Random seats call and discard anything; greedy ones win, and cost more.
constexpr int kOneSeatIsGreedyIn = 4;
// Counting every tile costs several steps, so most hands do it only at the end,
// by when a lost or doubled tile is still lost or doubled.
constexpr int kCountAtEveryStepOneHandIn = 32;

// Plays hands one after another, reusing its buffers.
class Soaker {
 public:
  const Tally& tally() const { return tally_; }

  Status PlayBlock(const Room& room, HandAddress address, std::uint64_t hands) {
    Dealership next;
    for (; address.hand < hands; ++address.hand) {
      record_.deal = DealHand(room, Dealing::kMatches, address, next);
      record_.actions.clear();
      payments_.clear();
      Table table(room, record_.deal, &payments_);
      Random random(StreamSeed(address.seed, address.table, address.hand,
                               /*apart from walls*/ 0));
      if (const Status status = Play(table, random); !status.ok()) {
        return Failure(status.message(), ", after ",
                       PrintJson(RecordToJson(room, record_)));
      }
      tally_.AddHand(table, record_.actions, payments_);
      next = table.outcome().next;
    }
    return Ok();
  }

 private:
  Status Play(Table& table, Random& random) {
    std::array<bool, kMaxPlayers> is_greedy = {};
    for (bool& seat : is_greedy) seat = random.Below(kOneSeatIsGreedyIn) == 0;
    const bool thorough = random.Below(kCountAtEveryStepOneHandIn) == 0;
    while (!table.done()) {
      ZIMO_RETURN_IF_ERROR(CheckTurn(table));
      if (thorough) ZIMO_RETURN_IF_ERROR(CheckTiles(table));
      const Action action = is_greedy[table.seat_to_act()]
                                ? greedy_.Decide(table.view(), random)
                                : table.legal().Sample(random);
      if (!table.legal().Has(action)) return Failure("greedy played illegally");
      table.Apply(record_.actions.emplace_back(action));
    }
    ZIMO_RETURN_IF_ERROR(CheckTiles(table));
    return CheckEnd(table, payments_);
  }

  GreedyAgent greedy_;
  Record record_;
  std::vector<Payment> payments_;
  Tally tally_;
};

}  // namespace

StatusOr<Tally> Soak(const RoomFamily& family, const SoakOptions& options) {
  std::vector<Room> rooms;
  for (Rules& rules : family.Rooms()) {
    ZIMO_ASSIGN_OR_RETURN(Room room, Room::Create(std::move(rules)));
    rooms.push_back(std::move(room));
  }
  ThreadPool pool(options.threads);
  std::vector<Tally> tallies(pool.size());
  std::vector<Status> statuses(pool.size());
  std::atomic<std::int64_t> next = 0;
  pool.Run([&](int worker) {
    Soaker soaker;
    Status status;
    while (status.ok()) {
      const std::int64_t first = next.fetch_add(kHandsInBlock);
      if (first >= options.hands) break;
      const std::uint64_t block = first / kHandsInBlock;
      status =
          soaker.PlayBlock(rooms[block % rooms.size()], {options.seed, block},
                           std::min(kHandsInBlock, options.hands - first));
      if (worker == 0 && options.progress) options.progress(first);
    }
    if (!status.ok()) next = options.hands;
    tallies[worker] = soaker.tally();
    statuses[worker] = status;
  });

  Tally total;
  for (int worker = 0; worker < pool.size(); ++worker) {
    ZIMO_RETURN_IF_ERROR(statuses[worker]);
    total += tallies[worker];
  }
  return total;
}

}  // namespace zimo
