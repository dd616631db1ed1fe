#include "env/vector/history_json.h"

#include <algorithm>
#include <variant>
#include <vector>

#include "base/format_version.h"
#include "base/json.h"
#include "env/action_check.h"
#include "env/notation.h"
#include "env/query/hand_query_json.h"
#include "env/query/json_fields.h"
#include "env/query/snapshot_json.h"
#include "env/rules/rules_json.h"
#include "env/table/record.h"

namespace zimo {
namespace {

// A deal has a record's fields, without the dice, on which no play depends.
Json StartToJson(const Room& room, const HandStart& start) {
  if (const auto* sampled = std::get_if<SampledStart>(&start)) {
    Json hands = Json::array();
    for (const TileBag& hand : sampled->hands) hands.push_back(TilesText(hand));
    // A release that samples otherwise must not play on with other tiles.
    return {{"snapshot", SnapshotToStoredJson(room.rules(), sampled->snapshot)},
            {"seed", sampled->seed},
            {"hands", hands},
            {"undrawn", TilesText(StartTable(room, start)->undrawn())}};
  }
  const Deal& deal = std::get<Deal>(start);
  Json json = {{"dealer", deal.dealership.dealer},
               {"streak", deal.dealership.streak}};
  if (room.rules().jing) json["jing_roll"] = deal.jing_roll;
  if (room.rules().exchange) json["exchange_to"] = deal.exchange_to;
  if (room.rules().round_winds) json["round_wind"] = WindText(deal.round_wind);
  json["wall"] = TilesText(std::span(deal.wall).first(room.wall_size()));
  return json;
}

// Unlike a record's, a saved deal may leave out the rolls.
StatusOr<Deal> ReadDeal(const Room& room, const Json& json) {
  JsonFields fields(json);
  fields.Required("wall");
  const std::vector<Tile> wall = ReadTiles(fields, "wall");
  Dealership dealership;
  dealership.dealer = fields.Int("dealer", 0, room.players() - 1, 0);
  dealership.streak = fields.Int("streak", 1, kMaxStreak, 1);
  const int jing_roll = fields.Int("jing_roll", 0, 12, 0);
  const int exchange_to = fields.Int("exchange_to", 1, room.players() - 1, 1);
  const int round_wind = ReadWind(fields, "round_wind").value_or(0);
  ZIMO_RETURN_IF_ERROR(fields.status());
  return MakeDeal(room, wall, dealership, jing_roll, exchange_to, round_wind);
}

StatusOr<HandStart> ReadStart(const Room& room, const Json& json) {
  JsonFields fields(json);
  if (!fields.Has("snapshot")) {
    ZIMO_ASSIGN_OR_RETURN(const Deal deal, ReadDeal(room, json));
    return HandStart(deal);
  }
  // Format 1 has no hands, as it dealt them evenly.
  const HandStart start = SampledStart{
      fields.Take("snapshot",
                  SnapshotFromStoredJson(fields.Required("snapshot"))),
      fields.Unsigned("seed", 0),
      fields.Take("hands", ParseHiddenHands(fields.Strings("hands")))};
  const std::vector<Tile> undrawn = ReadTiles(fields, "undrawn");
  ZIMO_RETURN_IF_ERROR(fields.status());
  ZIMO_ASSIGN_OR_RETURN(const Table table, StartTable(room, start));
  if (!std::ranges::equal(table.undrawn(), undrawn)) {
    return BadInput("undrawn: the snapshot and the seed give other tiles");
  }
  return start;
}

Json LogToJson(const Room& room, const HandLog& log) {
  Json json = StartToJson(room, log.start());
  Json& actions = json["actions"] = Json::array();
  for (const Action action : log.actions()) {
    actions.push_back(ActionText(action));
  }
  return json;
}

// Fills `log`, and gives the table that its actions lead to.
StatusOr<Table> ReadLog(const Room& room, const Json& json, HandLog& log) {
  JsonFields fields(json);
  fields.Required("actions");
  const std::vector<std::string> texts = fields.Strings("actions");
  ZIMO_RETURN_IF_ERROR(fields.status());
  ZIMO_ASSIGN_OR_RETURN(const HandStart start, ReadStart(room, json));
  ZIMO_ASSIGN_OR_RETURN(Table table, StartTable(room, start));
  log.Restart(start);
  for (const std::string& text : texts) {
    const StatusOr<Action> action = ParseAction(text);
    Status legal = action.status();
    if (action.ok()) {
      legal = CheckLegal(action->id(), table.legal(), kMaxActions);
    }
    if (table.done()) legal = BadInput("the hand is already over");
    if (!legal.ok()) return legal.In(Cat("action ", log.actions().size() + 1));
    table.Apply(*action);
    log.Add(*action);
  }
  return table;
}

StatusOr<const Room*> FindRoom(std::span<const Room> rooms, const Json& json) {
  ZIMO_ASSIGN_OR_RETURN(const Rules rules, ReadRules(json));
  const auto room = std::ranges::find(rooms, rules, &Room::rules);
  if (room != rooms.end()) return &*room;
  return BadInput("this environment does not play its rules, ",
                  PrintJson(RulesToShortJson(rules)));
}

StatusOr<SavedTable> ReadTable(std::span<const Room> rooms,
                               std::string_view text) {
  ZIMO_ASSIGN_OR_RETURN(const Json json, ParseJson(text));
  ZIMO_RETURN_IF_ERROR(CheckFormatVersion(json, kSavedTableFormatVersion));
  ZIMO_ASSIGN_OR_RETURN(const Room* room, FindRoom(rooms, json));
  JsonFields fields(json);
  const auto number = [&fields](std::string_view name) {
    fields.Required(name);
    return fields.Unsigned(name, 0);
  };
  const HandAddress address = {number("seed"), number("table"), number("hand")};
  const Random random(number("random"));
  const bool scores_reported = fields.Flag("scores_reported");
  const int asked = fields.Int("asked", 0, (1 << kMaxPlayers) - 1, 0);
  const Json& current = fields.Required("current");
  ZIMO_RETURN_IF_ERROR(fields.status());

  History history;
  if (const Json* ended = fields.Find("ended")) {
    ZIMO_RETURN_IF_ERROR(
        ReadLog(*room, *ended, history.current()).status().In("ended"));
    history.EndHand();
  }
  ZIMO_ASSIGN_OR_RETURN(
      const Table table,
      ReadLog(*room, current, history.current()).In("current"));
  TableInPlay play(table, address);
  play.random = random;
  play.asked = asked;
  if (scores_reported) play.reported = table.scores();
  return SavedTable{play, history};
}

}  // namespace

StatusOr<std::string> RecordText(const Room& room, const History& history,
                                 WhichHand which) {
  const HandLog* log =
      which == WhichHand::kEnded ? history.ended() : &history.current();
  if (log == nullptr) return BadInput("no hand has ended yet");
  const Deal* deal = std::get_if<Deal>(&log->start());
  if (deal == nullptr) {
    return BadInput("the hand was set from a snapshot, so it has no deal to ",
                    "record");
  }
  Table table(room, *deal);
  for (const Action action : log->actions()) table.Apply(action);
  Json json = {{"format_version", kRecordFormatVersion},
               {"rules", RulesToShortJson(room.rules())}};
  json.update(LogToJson(room, *log));
  if (table.done()) {
    json.update(ResultToJson(
        room, {*deal, {log->actions().begin(), log->actions().end()}}));
  } else {
    json["complete"] = false;
  }
  return PrintJson(json);
}

StatusOr<std::string> ReplayUnfinished(std::string_view record) {
  ZIMO_ASSIGN_OR_RETURN(const Json json, ParseJson(record));
  ZIMO_RETURN_IF_ERROR(CheckFormatVersion(json, kRecordFormatVersion));
  ZIMO_ASSIGN_OR_RETURN(const Room room, ReadRoom(json));
  HandLog log;
  ZIMO_ASSIGN_OR_RETURN(const Table last, ReadLog(room, json, log));
  if (last.done()) {
    ZIMO_ASSIGN_OR_RETURN(const Json whole, AnswerReplay(json));
    return PrintJson(whole);
  }
  Json steps = Json::array();
  ZIMO_ASSIGN_OR_RETURN(Table table, StartTable(room, log.start()));
  for (const Action action : log.actions()) {
    steps.push_back(DecisionToJson(table));
    table.Apply(action);
  }
  const Scores& scores = last.scores();
  return PrintJson(WithIdOf(
      json,
      {{"steps", steps},
       {"scores", std::vector(scores.begin(), scores.begin() + room.players())},
       {"complete", false},
       {"next", DecisionToJson(last)}}));
}

std::string SaveTable(const TableInPlay& play, const History& history) {
  const Room& room = play.table.room();
  Json json = {{"format_version", kSavedTableFormatVersion},
               {"rules", RulesToShortJson(room.rules())},
               {"seed", play.address.seed},
               {"table", play.address.table},
               {"hand", play.address.hand},
               {"random", play.random.state()},
               {"scores_reported", play.reported == play.table.scores()},
               {"asked", play.asked},
               {"current", LogToJson(room, history.current())}};
  if (history.ended() != nullptr) {
    json["ended"] = LogToJson(room, *history.ended());
  }
  return PrintJson(json);
}

StatusOr<HiddenHands> ParseHiddenHands(std::span<const std::string> texts) {
  HiddenHands hands;
  if (texts.size() > hands.size()) return BadInput("there are too many hands");
  for (std::size_t seat = 0; seat < texts.size(); ++seat) {
    ZIMO_ASSIGN_OR_RETURN(const std::vector<Tile> tiles,
                          ParseTiles(texts[seat]));
    for (const Tile tile : tiles) {
      if (hands[seat].Count(tile) == kCopies) {
        return BadInput("seat ", seat, " cannot hold five ", TileText(tile));
      }
      hands[seat].Add(tile);
    }
  }
  return hands;
}

StatusOr<SavedTable> LoadTable(std::span<const Room> rooms,
                               std::string_view text) {
  return ReadTable(rooms, text).In("cannot load the saved table");
}

}  // namespace zimo
