// The look-ahead: making a room's routes, and hints where they take longest.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <vector>

#include "agents/greedy.h"
#include "env/query/hand_query.h"
#include "env/table/match.h"
#include "eval/benchmarks/positions.h"
#include "eval/random_rooms.h"

namespace zimo {
namespace {

void BM_MakeRoom(benchmark::State& state) {
  const Rules& rules = PresetRoom(state).rules();
  while (state.KeepRunning()) benchmark::DoNotOptimize(Room::Create(rules));
}
BENCHMARK(BM_MakeRoom)
    ->ArgsProduct({EachPreset()})
    ->Unit(benchmark::kMicrosecond);

// Adds the milliseconds of a hint at each decision of some hands.
void TimeHints(const Room& room, int hands, std::vector<double>& times) {
  Random random;
  for (int hand = 0; hand < hands; ++hand) {
    Table table(room, DealHand(room, Dealing::kSampled,
                               {.hand = static_cast<std::uint64_t>(hand)}));
    for (; !table.done();
         table.Apply(GreedyAgent().Decide(table.view(), random))) {
      const auto start = std::chrono::steady_clock::now();
      benchmark::DoNotOptimize(HintView(table.view()));
      times.push_back(std::chrono::duration<double, std::milli>(
                          std::chrono::steady_clock::now() - start)
                          .count());
    }
  }
}

double Percentile(std::vector<double> times, int percent) {
  const auto place = times.begin() + std::ssize(times) * percent / 100;
  std::ranges::nth_element(times, place);
  return *place;
}

// In random rooms with a minimum or conditions. The counters are milliseconds.
void BM_HintWhereWinsAreBarred(benchmark::State& state) {
  constexpr int kRooms = 60;
  std::vector<Room> rooms;
  for (std::uint64_t seed = 0; std::ssize(rooms) < kRooms; ++seed) {
    Room room = OrExit(Room::Create(RandomRules(seed)));
    if (room.routes().bars_wins()) rooms.push_back(room);
  }
  std::vector<double> all;
  double slowest_room = 0;
  while (state.KeepRunning()) {
    for (const Room& room : rooms) {
      std::vector<double> times;
      TimeHints(room, 10, times);
      slowest_room = std::max(slowest_room, Percentile(times, 99));
      all.insert(all.end(), times.begin(), times.end());
    }
  }
  state.counters["median"] = Percentile(all, 50);
  state.counters["p99"] = Percentile(all, 99);
  state.counters["p99_in_slowest_room"] = slowest_room;
}
BENCHMARK(BM_HintWhereWinsAreBarred)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace zimo
