#include "tests/fuzz/targets.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "agents/decide_json.h"
#include "agents/greedy.h"
#include "agents/roster.h"
#include "base/json.h"
#include "base/json_reader.h"
#include "env/notation.h"
#include "env/observation/features.h"
#include "env/query/hand_query_json.h"
#include "env/query/json_fields.h"
#include "env/query/position.h"
#include "env/query/snapshot_json.h"
#include "env/rules/presets.h"
#include "env/rules/rules_json.h"
#include "env/table/match.h"
#include "env/table/record.h"
#include "eval/invariants.h"
#include "logs/log_reader.h"
#include "proto/rules_file.h"
#include "proto/text_proto.h"
#include "tests/fuzz/expect.h"
#include "tests/fuzz/graph_target.h"
#include "tests/fuzz/http_target.h"
#include "tests/fuzz/seeds.h"
#include "tests/support/must.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

// The same input always gets the same play.
Random RandomFor(std::string_view input) {
  return Random(std::hash<std::string_view>()(input));
}

// `planner` is slow, so it is seldom picked.
const Agent& SomeAgent(Random& random) {
  static const auto* const kAgents = [] {
    const auto make = [](const char* name) {
      return Must(MakeAgent(name, DefaultPreset().rules));
    };
    return new std::array{make("pretrained"), make("greedy"), make("random"),
                          make("planner")};
  }();
  return *(*kAgents)[random.Below(16) == 0 ? 3 : random.Below(3)];
}

// `agent` takes one turn in four, and `greedy` most of the rest.
void PlayHand(const Room& room, const Agent& agent, Random& random) {
  std::vector<Payment> payments;
  const HandAddress address = {.seed = random.Below(1 << 30) + 0ULL};
  Table table(room, DealHand(room, Dealing::kSampled, address), &payments);
  while (!table.done()) {
    Must(CheckTurn(table));
    const int player = random.Below(8);
    const Action action = player < 2 ? agent.Decide(table.view(), random)
                          : player < 3
                              ? table.legal().Sample(random)
                              : GreedyAgent().Decide(table.view(), random);
    Expect(table.legal().Has(action), "an agent plays legally");
    if (player == 0) {
      Expect(
          Must(Position::From(room, TakeSnapshot(table.view()))).by_rules() ==
              table.legal(),
          "a real position's snapshot has its legal actions");
    }
    table.Apply(action);
  }
  Must(CheckTiles(table));
  Must(CheckEnd(table, payments));
}

Status FuzzNotation(std::string_view input) {
  const StatusOr<Action> action = ParseAction(input);
  if (action.ok()) {
    Expect(Must(ParseAction(ActionText(*action))) == *action,
           "an action prints as it reads");
  }
  if (const StatusOr<Meld> meld = ParseMeld(input); meld.ok()) {
    Must(ParseMeld(MeldText(*meld)));
  }
  std::ignore = ParseKinds(input);
  const StatusOr<std::vector<Tile>> tiles = ParseTiles(input);
  if (!tiles.ok()) return action.ok() ? Ok() : tiles.status();
  Expect(Must(ParseTiles(TilesText(*tiles))) == *tiles,
         "tiles print as they read");

  const StatusOr<TileBag> bag = ParseTileBag(input);
  if (!bag.ok() || tiles->empty()) return Ok();
  for (const Preset& preset : Presets()) {
    const Room& room = RoomOf(preset.name);
    const Tile indicator = preset.rules.jing ? tiles->front() : kNoTile;
    if (const auto hint = HintHand(room, {*bag, {}, indicator}); hint.ok()) {
      HintToJson(*hint);
    }
    std::ignore = ScoreHand(room, {bag->Without(tiles->back()), {}, indicator},
                            tiles->back(), {.self_draw = true});
  }
  return Ok();
}

Status FuzzRules(std::string_view input) {
  ZIMO_ASSIGN_OR_RETURN(const std::string text,
                        ReadSettings(StreamOf("rules", std::string(input))));
  StatusOr<Rules> rules = ParseRules(text);
  if (!rules.ok()) rules = RulesFromTextProto(text);
  ZIMO_RETURN_IF_ERROR(rules.status());
  Expect(Must(RulesFromJson(RulesToJson(*rules))) == *rules,
         "rules survive JSON");
  Expect(Must(RulesFromTextProto(RulesToTextProto(*rules))) == *rules,
         "rules survive a file");
  Random random = RandomFor(input);
  PlayHand(Must(Room::Create(*rules)), SomeAgent(random), random);
  return Ok();
}

Status FuzzSnapshot(std::string_view input) {
  ZIMO_ASSIGN_OR_RETURN(const Json request, ParseJson(input));
  std::ignore = AnswerScore(request);
  std::ignore = AnswerHint(request);
  ZIMO_ASSIGN_OR_RETURN(const Room room, ReadRoom(request));
  Random random = RandomFor(input);
  ZIMO_ASSIGN_OR_RETURN(const Json answer,
                        AnswerDecide(SomeAgent(random), room, request));
  PrintJson(answer);
  const Position position = Must(PositionFromJson(room, request));
  Expect(position.allowed().Has(
             Must(ParseAction(answer.at("action").get<std::string>()))),
         "the answer is in the host's list");
  Features features;
  EncodeFeatures(position.view(), features);
  return Ok();
}

Status FuzzScript(std::string_view input) {
  ZIMO_ASSIGN_OR_RETURN(const Json script, ParseJson(input));
  ZIMO_ASSIGN_OR_RETURN(const Json answer, AnswerReplay(script));
  const Room room = Must(ReadRoom(script));
  const Record record = Must(RecordFromJson(room, script));
  Expect(Must(AnswerReplay(RecordToJson(room, record))).at("scores") ==
             answer.at("scores"),
         "a script's record replays to the same scores");
  std::vector<Payment> payments;
  Table table(room, record.deal, &payments);
  for (const Action action : record.actions) table.Apply(action);
  Must(CheckTiles(table));
  Must(CheckEnd(table, payments));
  return Ok();
}

Status FuzzLog(std::string_view input) {
  const LogOptions options;
  const LoggedHand hand = HandReader(options).Read(input);
  const Verdict& verdict = hand.verdict;
  if (verdict.disagreement) return BadInput(verdict.disagreement->why);
  Table table(*hand.room, verdict.record.deal);
  ForEachExample(*hand.room, verdict, kEverySeat, [&](const Example& example) {
    Expect(example.view.legal().Has(example.action), "an example is legal");
    table.Apply(example.action);
  });
  Must(CheckTiles(table));
  Expect(table.done() || !verdict.complete, "a complete log ends its hand");
  return Ok();
}

// Each entry's line, and its JSON unless it is bad; and then any damage.
std::vector<std::string> EntriesOf(Stream file, const std::string& encoding) {
  JsonReader reader(std::move(file), encoding);
  std::vector<std::string> entries;
  while (const auto entry = reader.Next()) {
    const StatusOr<Json> json = ParseJson(entry->text);
    entries.push_back(
        Cat(entry->line, ": ", json.ok() ? PrintJson(*json) : ""));
  }
  entries.push_back(reader.status().message());
  return entries;
}

Status FuzzFile(std::string_view input) {
  Random random = RandomFor(input);
  const std::string encoding = random.Below(4) == 0 ? "GBK" : "";
  const std::vector<std::string> entries =
      EntriesOf(StreamOf("file", std::string(input)), encoding);
  // How much a library unpacks before it meets damage may depend on the pieces.
  if (!entries.back().empty()) return BadInput(entries.back());
  std::string_view rest = input;
  std::size_t size = 1024;  // The first must hold an archive's signature.
  const auto next_piece = [&]() -> StatusOr<std::string> {
    std::string piece(rest.substr(0, size));
    rest.remove_prefix(piece.size());
    size = 1 + random.Below(64);
    return piece;
  };
  const auto piped = EntriesOf({"file", next_piece}, encoding);
  Expect(piped == entries || !piped.back().empty(),
         "a pipe gives what a file does");
  return Ok();
}

Status FuzzBot(std::string_view input) {
  std::ignore = ParseBotFile(input);
  // A mutation never keeps the checksum right, so it is put right here.
  ZIMO_ASSIGN_OR_RETURN(Safetensors container, ParseSafetensors(input));
  container.metadata["checksum"] = ChecksumOf(container);
  ZIMO_ASSIGN_OR_RETURN(const BotFile file,
                        ParseBotFile(SerializeSafetensors(container)));
  Expect(Must(ParseBotFile(SerializeBotFile(file))).network == file.network,
         "a bot survives saving");
  const Bot bot = Must(Bot::Create(file));
  Random random = RandomFor(input);
  const std::vector<Rules> rooms = file.rooms.Rooms();
  const Room room =
      Must(Room::Create(rooms[random.Below(static_cast<int>(rooms.size()))]));
  // A general bot covers what it has learnt, whichever room it was measured in.
  if (!file.rooms.is_general()) Must(bot.Covers(room.rules()));
  const Table table(room, DealHand(room, Dealing::kFixed, {}));
  for (const RankedAction& ranked : bot.Rank(table.view(), random)) {
    Expect(std::isfinite(ranked.probability), "probabilities are finite");
  }
  PlayHand(room, bot, random);
  return Ok();
}

}  // namespace

std::span<const FuzzTarget> FuzzTargets() {
  static constexpr auto kTargets = std::to_array<FuzzTarget>({
      {"notation", FuzzNotation, NotationSeeds},
      {"rules", FuzzRules, RulesSeeds},
      {"snapshot", FuzzSnapshot, SnapshotSeeds},
      {"script", FuzzScript, ScriptSeeds},
      {"log", FuzzLog, LogSeeds},
      {"file", FuzzFile, FileSeeds},
      {"bot", FuzzBot, BotSeeds},
      {"graph", FuzzGraph, GraphSeeds},
      {"http", FuzzHttp, HttpSeeds},
  });
  return kTargets;
}

}  // namespace zimo
