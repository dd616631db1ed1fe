// What the C library costs its host: time a decision, time to load, and memory.

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/file.h"
#include "base/json.h"
#include "benchmark/benchmark.h"
#include "env/query/snapshot_json.h"
#include "env/rules/presets.h"
#include "eval/sdk/positions.h"
#include "sdk/c_api/structs.h"
#include "sdk/c_api/zimo.h"

namespace zimo {
namespace {

constexpr int kPositions = 10'000;

const Preset& PresetOf(benchmark::State& state) {
  const Preset& preset = Presets()[state.range(0)];
  state.SetLabel(std::string(preset.name));
  return preset;
}

std::string BotPath(const Preset& preset) {
  return absl::StrCat("models/", preset.name, ".zimo");
}

std::vector<Snapshot> Snapshots(const Preset& preset, int count) {
  std::vector<Snapshot> snapshots;
  VisitPositions(*Room::Create(preset.rules), count, [&](const SeatView& view) {
    snapshots.push_back(TakeSnapshot(view));
  });
  return snapshots;
}

// Times each call by itself, going round the requests.
template <typename Request, typename Call>
void TimeEach(benchmark::State& state, const std::vector<Request>& requests,
              const Call& call) {
  std::vector<double> micros;
  zimo_error error;
  for (auto _ : state) {  // NOLINT(readability-identifier-naming)
    const Request& request = requests[micros.size() % requests.size()];
    const auto start = std::chrono::steady_clock::now();
    const zimo_status status = call(request, &error);
    const std::chrono::duration<double, std::micro> taken =
        std::chrono::steady_clock::now() - start;
    if (status != ZIMO_OK) {
      state.SkipWithError(error.message);
      return;
    }
    micros.push_back(taken.count());
  }
  std::ranges::sort(micros);
  state.counters["p50_us"] = micros[micros.size() / 2];
  state.counters["p99_us"] = micros[micros.size() * 99 / 100];
}

void BM_DecideStruct(benchmark::State& state) {
  const Preset& preset = PresetOf(state);
  std::vector<zimo_snapshot> requests;
  for (const Snapshot& snapshot : Snapshots(preset, kPositions)) {
    requests.push_back(ToC(snapshot, TileCodes()));
  }
  zimo_bot* bot = nullptr;
  zimo_room* room = nullptr;
  zimo_bot_load_file(BotPath(preset).c_str(), 0, &bot, nullptr);
  zimo_room_create(bot, std::string(preset.name).c_str(), nullptr, &room,
                   nullptr);
  zimo_decision decision = {};
  decision.size = sizeof(decision);
  TimeEach(state, requests, [&](const zimo_snapshot& asked, zimo_error* error) {
    return zimo_decide(room, &asked, &decision, error);
  });
  zimo_room_free(room);
  zimo_bot_free(bot);
}

void BM_DecideJson(benchmark::State& state) {
  const Preset& preset = PresetOf(state);
  std::vector<std::string> requests;
  for (const Snapshot& snapshot : Snapshots(preset, kPositions)) {
    requests.push_back(PrintJson(SnapshotToJson(preset.rules, snapshot)));
  }
  zimo_bot* bot = nullptr;
  zimo_bot_load_file(BotPath(preset).c_str(), 0, &bot, nullptr);
  std::string answer(4096, '\0');
  TimeEach(state, requests, [&](const std::string& asked, zimo_error* error) {
    return zimo_decide_json(bot, asked.c_str(), answer.data(), answer.size(),
                            nullptr, error);
  });
  zimo_bot_free(bot);
}

// A fresh process each time, as look-up tables last for the life of one.
void BM_ColdStart(benchmark::State& state) {
  const Preset& preset = PresetOf(state);
  const zimo_snapshot snapshot = ToC(Snapshots(preset, 1)[0], TileCodes());
  const std::string input = std::filesystem::temp_directory_path() /
                            absl::StrCat("zimo-snapshot-", getpid());
  const Status written = WriteFile(
      input, {reinterpret_cast<const char*>(&snapshot), sizeof(snapshot)});
  const std::string command =
      absl::StrCat("eval/sdk/cold_start sdk/c_api/libzimo.so ", BotPath(preset),
                   " ", preset.name, " < '", input, "'");
  for (auto _ : state) {  // NOLINT(readability-identifier-naming)
    double seconds = 0;
    double bytes = 0;
    // NOLINTBEGIN(bugprone-*): the command and its output are our own.
    std::FILE* output = popen(command.c_str(), "r");
    const int read = std::fscanf(output, "%lf %lf", &seconds, &bytes);
    // NOLINTEND(bugprone-*)
    if (pclose(output) != 0 || read != 2 || !written.ok()) {
      state.SkipWithError("cold_start failed");
      break;
    }
    state.SetIterationTime(seconds);
    state.counters["resident_MB"] = bytes / 1e6;
  }
  std::remove(input.c_str());
}

int LastPreset() { return static_cast<int>(Presets().size()) - 1; }

BENCHMARK(BM_DecideStruct)
    ->DenseRange(0, LastPreset())
    ->Iterations(3 * kPositions)
    ->Unit(benchmark::kMicrosecond);
BENCHMARK(BM_DecideJson)
    ->DenseRange(0, LastPreset())
    ->Iterations(kPositions)
    ->Unit(benchmark::kMicrosecond);
BENCHMARK(BM_ColdStart)
    ->DenseRange(0, LastPreset())
    ->Iterations(20)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace zimo
