// A step, each observation, the vector environment and the agents' decisions.

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "agents/roster.h"
#include "base/random.h"
#include "benchmark/benchmark.h"
#include "env/critic/hidden_inputs.h"
#include "env/observation/observation.h"
#include "env/vector/vector_env.h"
#include "eval/benchmarks/positions.h"
#include "training/networks/architecture.h"

namespace zimo {
namespace {

// Random play at one table, with its share of dealing and no observation.
void BM_Step(benchmark::State& state) {
  const Room& room = PresetRoom(state);
  Random random;
  Table table(room, ShuffleDeal(room, random));
  while (state.KeepRunning()) {
    table.Apply(table.legal().Sample(random));
    if (table.done()) table = Table(room, ShuffleDeal(room, random));
  }
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK(BM_Step)->ArgsProduct({EachPreset()});

void BM_Observe(benchmark::State& state, Observation observation) {
  std::array<std::uint8_t, kMaxRowBytes> bytes;
  ForEachPosition(state, PresetRoom(state), [&](const Table& table) {
    EncodeObservation(observation, table.view(), bytes.data());
    benchmark::DoNotOptimize(bytes);
  });
}
BENCHMARK_CAPTURE(BM_Observe, planes, Observation::kPlanes)
    ->ArgsProduct({EachPreset()});
BENCHMARK_CAPTURE(BM_Observe, features, Observation::kFeatures)
    ->ArgsProduct({EachPreset()});
BENCHMARK_CAPTURE(BM_Observe, tensor, Observation::kTensor)
    ->ArgsProduct({EachPreset()});

void BM_ObserveForCritic(benchmark::State& state) {
  HiddenInputsAndTiles inputs;
  ForEachPosition(state, PresetRoom(state), [&](const Table& table) {
    Prospects prospects;
    EncodeHiddenInputs(table, prospects, inputs);
    benchmark::DoNotOptimize(inputs);
  });
}
BENCHMARK(BM_ObserveForCritic)->ArgsProduct({EachPreset()});

// One batch of random play. An item is a step.
void BM_VectorEnv(benchmark::State& state, Observation observation) {
  const std::unique_ptr<VectorEnv> env =
      OrExit(VectorEnv::Create({.rooms = {PresetRoom(state).rules()},
                                .tables = static_cast<int>(state.range(1)),
                                .threads = static_cast<int>(state.range(2)),
                                .observation = observation}));
  StepStorage storage(*env, {.critic = false, .random_actions = true});
  const StepBuffers buffers = storage.buffers();
  OrExit(env->Observe(buffers));
  while (state.KeepRunning()) {
    OrExit(env->Step(buffers.random_actions, buffers));
  }
  state.SetItemsProcessed(state.iterations() * env->size());
}
BENCHMARK_CAPTURE(BM_VectorEnv, planes, Observation::kPlanes)
    ->ArgNames({"preset", "tables", "threads"})
    ->ArgsProduct({EachPreset(), {256}, {1}})
    ->Args({0, 1024, 1})
    ->Args({0, 2048, 2})
    ->Args({0, 65536, 1})
    ->UseRealTime();
BENCHMARK_CAPTURE(BM_VectorEnv, features, Observation::kFeatures)
    ->ArgNames({"preset", "tables", "threads"})
    ->ArgsProduct({EachPreset(), {256}, {1}})
    ->UseRealTime();
BENCHMARK_CAPTURE(BM_VectorEnv, tensor, Observation::kTensor)
    ->ArgNames({"preset", "tables", "threads"})
    ->ArgsProduct({EachPreset(), {256}, {1}})
    ->UseRealTime();

// For a bot, that is its features and its network.
void BM_Decide(benchmark::State& state, const char* name) {
  const Room& room = PresetRoom(state);
  const std::unique_ptr<Agent> agent = OrExit(MakeAgent(name, room.rules()));
  Random random;
  ForEachPosition(state, room, [&](const Table& table) {
    benchmark::DoNotOptimize(agent->Decide(table.view(), random));
  });
}
BENCHMARK_CAPTURE(BM_Decide, greedy, "greedy")->ArgsProduct({EachPreset()});
BENCHMARK_CAPTURE(BM_Decide, pretrained, "pretrained")
    ->ArgsProduct({EachPreset()});

// A network alone.
void RunInference(benchmark::State& state, const Room& room,
                  const BotFile& file) {
  const Bot bot = OrExit(Bot::Create(file));
  std::vector<std::pair<std::vector<std::uint8_t>, ActionSet>> inputs;
  for (const Table& table : GreedyPositions(room)) {
    inputs.emplace_back(bot.encoder().bytes, table.legal());
    bot.encoder().encode(table.view(), inputs.back().first.data());
  }
  for (std::size_t next = 0; state.KeepRunning(); ++next) {
    if (next == inputs.size()) next = 0;
    const auto& [row, legal] = inputs[next];
    benchmark::DoNotOptimize(bot.network().Evaluate(row.data(), legal));
  }
  state.SetItemsProcessed(state.iterations());
}

void BM_Inference(benchmark::State& state) {
  const Room& room = PresetRoom(state);
  RunInference(state, room, OrExit(FindBotFile("pretrained", room.rules())));
}
BENCHMARK(BM_Inference)->ArgsProduct({EachPreset()});

void BM_ResnetInference(benchmark::State& state) {
  const Room& room = PresetRoom(state);
  proto::NetworkConfig config;
  config.set_depth(static_cast<int>(state.range(1)));
  config.set_width(static_cast<int>(state.range(2)));
  const Encoder* encoder = OrExit(FindEncoder("tensor"));
  Random random;
  const Network network =
      OrExit(OrExit(FindArchitecture("resnet"))
                 .make({config, *encoder, room.actions(), random}));
  for (const auto& [name, tensor] : network.tensors) {
    state.counters["weights"] += static_cast<double>(tensor.values.size());
  }
  RunInference(state, room, {RoomFamily(room.rules()), encoder, network});
}
BENCHMARK(BM_ResnetInference)
    ->ArgNames({"preset", "depth", "width"})
    ->Args({0, 4, 32})
    ->Args({0, 8, 128});

}  // namespace
}  // namespace zimo
