#include "eval/benchmarks/positions.h"

#include <cstddef>
#include <map>

#include "agents/greedy.h"
#include "base/random.h"
#include "env/rules/presets.h"

namespace zimo {

std::vector<std::int64_t> EachPreset() {
  return benchmark::CreateDenseRange(0, std::ssize(Presets()) - 1, 1);
}

const Room& PresetRoom(benchmark::State& state) {
  static auto* const kRooms = new std::map<std::int64_t, Room>;
  const Rules& rules = Presets()[state.range(0)].rules;
  state.SetLabel(rules.preset);
  return kRooms->try_emplace(state.range(0), OrExit(Room::Create(rules)))
      .first->second;
}

std::vector<Table> GreedyPositions(const Room& room) {
  constexpr std::size_t kPositions = 4096;
  const GreedyAgent greedy;
  Random random;
  std::vector<Table> positions;
  while (positions.size() < kPositions) {
    Table table(room, ShuffleDeal(room, random));
    while (!table.done()) {
      positions.push_back(table);
      table.Apply(greedy.Decide(table.view(), random));
    }
  }
  return positions;
}

}  // namespace zimo
