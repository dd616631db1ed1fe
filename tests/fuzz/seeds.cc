#include "tests/fuzz/seeds.h"

#include <cstdint>
#include <functional>

#include "agents/roster.h"
#include "base/json.h"
#include "env/query/snapshot_json.h"
#include "env/rules/presets.h"
#include "env/rules/rules_json.h"
#include "env/table/match.h"
#include "env/table/record.h"
#include "env/table/table.h"
#include "logs/log_writer.h"
#include "proto/rules_file.h"
#include "tests/support/must.h"
#include "tests/support/packed.h"
#include "tests/support/play.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

std::vector<const Room*> SeedRooms() {
  std::vector<const Room*> rooms = CustomRooms();
  for (const Preset& preset : Presets()) rooms.push_back(&RoomOf(preset.name));
  rooms.push_back(&RoomOf("ningdu:players=2,bonus_tiles=2,raised=true"));
  return rooms;
}

// Calls `visit` before each decision.
Record Play(const Room& room, Style style,
            const std::function<void(const Table&)>& visit) {
  const auto number = static_cast<std::uint64_t>(style);
  Record record = {DealHand(room, Dealing::kSampled, {.hand = number}), {}};
  Table table(room, record.deal);
  Random random(number);
  while (!table.done()) {
    visit(table);
    table.Apply(
        record.actions.emplace_back(ChooseAction(table.view(), style, random)));
  }
  return record;
}

// One unit in each layer, so that mutations mostly hit the header.
FloatTensors Narrowed(FloatTensors tensors) {
  for (auto& [name, tensor] : tensors) {
    if (name.ends_with(".mean") || name.ends_with(".scale")) continue;
    const bool reads_bytes =
        name == "context.weight" || name == "choice.weight";
    tensor.shape.front() = 1;
    if (!reads_bytes) tensor.shape.back() = 1;
    tensor.values.resize(tensor.shape.back());
  }
  return tensors;
}

}  // namespace

std::vector<std::string> NotationSeeds() {
  return {"123m456p789s11122z",
          "1m 1m 1m 2m 3m 4m 5m 6m 7m 8m 9m 9m 9m",
          "2234m，５５６ｐ 东 南 白板 红中 發 一万",
          "🀇🀈🀉🀙🀚🀛🀐🀑🀒🀀🀀🀄🀄",
          "234m 567m 22P E",
          "pung 5m",
          "chow 3s",
          "discard E",
          "win"};
}

std::vector<std::string> RulesSeeds() {
  std::vector<std::string> seeds;
  for (const Room* room : SeedRooms()) {
    const Rules& rules = room->rules();
    seeds.push_back(PrintJson(RulesToJson(rules)));
    seeds.push_back(RulesToTextProto(rules));
    seeds.push_back(PresetText(rules).value_or(rules.preset));
  }
  seeds.emplace_back(
      "preset: 'xian' tiles: '2345678m 2345678p ESWN' "
      "players: 2 dice: 'none' sea_zone: 1 zui { win: 9 }");
  return seeds;
}

std::vector<std::string> SnapshotSeeds() {
  std::vector<std::string> seeds;
  for (const Room* room : SeedRooms()) {
    int step = 0;
    Play(*room, Style::kPatient, [&](const Table& table) {
      const bool unusual = table.legal().Has(Action::Win()) ||
                           table.view().offered() || table.view().in_sea();
      if (step++ % (unusual ? 3 : 20) != 0) return;
      Json json = SnapshotToJson(room->rules(), TakeSnapshot(table.view()));
      json["level"] = 1 + step % kHighestLevel;
      if (step % 2 == 0) json.erase("legal");
      seeds.push_back(PrintJson(json));
    });
  }
  return seeds;
}

std::vector<std::string> ScriptSeeds() {
  std::vector<std::string> seeds;
  for (const Room* room : SeedRooms()) {
    for (const Style style : {Style::kEager, Style::kPatient}) {
      const Record record = Play(*room, style, [](const Table&) {});
      Json script = RecordToJson(*room, record);
      for (const auto result = ResultToJson(*room, record);
           const auto& field : result.items()) {
        script.erase(field.key());
      }
      seeds.push_back(PrintJson(script));
    }
  }
  return seeds;
}

std::vector<std::string> LogSeeds() {
  std::vector<std::string> seeds;
  for (const Room* room : SeedRooms()) {
    for (const Style style : {Style::kEager, Style::kPatient}) {
      const Record record = Play(*room, style, [](const Table&) {});
      seeds.push_back(PrintJson(RecordToLog(*room, record)));
    }
  }
  return seeds;
}

std::vector<std::string> FileSeeds() {
  const std::string lines = "# 东\r\n{\"a\": [1, {}]}\n\n{\"b\": \"}\"}\n";
  std::vector<std::string> seeds = {
      lines, "[\n  {\n    \"a\": 1\n  },\n  // b\n  {\"b\": {}}\n]\n",
      "{\n \"a\": [\n{\n \"b\": 1\n}\n{\"c\": 2},\n",
      std::string("\xFF\xFE{\0}\0\n\0", 8)};
  for (const char* filter : {"gzip", "bzip2", "xz", "zstd", "lz4"}) {
    seeds.push_back(Packed({{"a", lines}}, "raw", filter));
  }
  for (const char* format : {"pax", "zip"}) {
    seeds.push_back(Packed({{"a", lines}, {"b/c", seeds.back()}}, format));
  }
  return seeds;
}

std::vector<std::string> BotSeeds() {
  std::vector<std::string> seeds;
  for (const Preset& preset : Presets()) {
    if (DefaultAgentFor(preset.rules) != "pretrained") continue;
    const BotFile shipped = Must(FindBotFile("pretrained", preset.rules));
    const Network small = {shipped.network.graph,
                           Narrowed(shipped.network.tensors)};
    BotFile bot = {shipped.rooms, shipped.encoder, small};
    if (seeds.size() % 2 == 0) bot.values = small;
    seeds.push_back(SerializeBotFile(bot));
  }
  return seeds;
}

}  // namespace zimo
