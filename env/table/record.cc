#include "env/table/record.h"

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "base/format_version.h"
#include "base/json.h"
#include "env/notation.h"
#include "env/query/hand_query_json.h"
#include "env/query/json_fields.h"
#include "env/rules/rules_json.h"
#include "env/scoring/scorer.h"
#include "env/table/table.h"

namespace zimo {
namespace {

struct NamedRoll {
  std::string_view name;
  Roll Deal::* roll;
};
constexpr auto kRolls = std::to_array<NamedRoll>({
    {"dealer", &Deal::dealer_dice},
    {"wall", &Deal::wall_dice},
    {"wall_again", &Deal::second_wall_dice},
    {"jing", &Deal::jing_dice},
});

Status ReadDice(const Json& json, Deal& deal) {
  JsonFields fields(json);
  for (const auto& [name, roll] : kRolls) {
    if (!fields.Has(name)) continue;
    const Json& dice = fields.List(name);
    for (int i = 0; i < 2; ++i) {
      const auto pips = dice.size() == 2 ? AsInteger(dice[i]).value_or(0) : 0;
      if (pips < 1 || pips > 6) fields.Fail(name, "must be two dice, 1 to 6");
      (deal.*roll).dice[i] = pips;
    }
  }
  return fields.status();
}

std::string Turn(const Table& table) {
  return Cat("seat ", table.seat_to_act(),
             " may: ", ActionsText(table.legal()));
}

Json WinToJson(const Table& table, Seat seat) {
  const Win win = table.WinOf(seat);
  Json entry = {{"seat", seat},
                {"from", table.wins(seat).from},
                {"hand", TilesText(win.hand)},
                {"tile", TileText(win.tile)}};
  entry.update(ScoreToJson(win, ScoreWin(table.room(), win)));
  entry.erase("wins");
  return entry;
}

}  // namespace

StatusOr<Deal> DealFromJson(const Room& room, const Json& json) {
  JsonFields fields(json);
  fields.Required("wall");
  const std::vector<Tile> wall = ReadTiles(fields, "wall");
  const Dealership dealership = {
      static_cast<Seat>(fields.Int("dealer", 0, room.players() - 1, 0)),
      fields.Int("streak", 1, kMaxStreak, 1)};
  const int jing_roll = room.rules().jing ? fields.Int("jing_roll", 2, 12) : 0;
  const int exchange_to = room.rules().exchange
                              ? fields.Int("exchange_to", 1, room.players() - 1)
                              : 0;
  const int round_wind =
      room.rules().round_winds ? ReadWind(fields, "round_wind").value_or(0) : 0;
  ZIMO_RETURN_IF_ERROR(fields.status());
  ZIMO_ASSIGN_OR_RETURN(Deal deal, MakeDeal(room, wall, dealership, jing_roll,
                                            exchange_to, round_wind));
  if (const Json* dice = fields.Find("dice")) {
    ZIMO_RETURN_IF_ERROR(ReadDice(*dice, deal).In("dice"));
  }
  // A break is counted round four sides.
  if (room.players() < kMaxPlayers) deal.wall_dice = deal.second_wall_dice = {};
  return deal;
}

StatusOr<Record> RecordFromJson(const Room& room, const Json& json) {
  ZIMO_RETURN_IF_ERROR(CheckFormatVersion(json, kRecordFormatVersion));
  JsonFields fields(json);
  fields.Required("actions");
  const std::vector<std::string> texts = fields.Strings("actions");
  const bool stops_early = fields.Has("complete") && !fields.Flag("complete");
  ZIMO_RETURN_IF_ERROR(fields.status());
  Record record;
  ZIMO_ASSIGN_OR_RETURN(record.deal, DealFromJson(room, json));

  Table table(room, record.deal);
  for (const std::string& text : texts) {
    const std::size_t played = record.actions.size();
    if (table.done()) {
      return BadInput("actions: too many; the hand ended after ", played,
                      " of ", texts.size());
    }
    const StatusOr<Action> action = ParseAction(text);
    if (!action.ok() || !table.legal().Has(*action)) {
      return BadInput("action ", played + 1, ": ",
                      action.ok() ? Quoted(text) + " is illegal"
                                  : action.status().message(),
                      "; ", Turn(table));
    }
    table.Apply(*action);
    record.actions.push_back(*action);
  }
  if (!table.done() && !stops_early) {
    return BadInput("actions: too few; at action ", texts.size() + 1, " ",
                    Turn(table));
  }
  return record;
}

Json DealToJson(const Room& room, const Deal& deal) {
  Json json = {{"format_version", kRecordFormatVersion},
               {"rules", RulesToShortJson(room.rules())},
               {"dealer", deal.dealership.dealer},
               {"streak", deal.dealership.streak}};
  if (room.rules().jing) json["jing_roll"] = deal.jing_roll;
  if (room.rules().exchange) json["exchange_to"] = deal.exchange_to;
  if (room.rules().round_winds) json["round_wind"] = WindText(deal.round_wind);
  for (const auto& [name, roll] : kRolls) {
    if ((deal.*roll).made()) json["dice"][name] = (deal.*roll).dice;
  }
  if (deal.wall_dice.made()) {
    const WallBreak at = BreakOf(room, deal);
    json["break"] = {{"side", at.side},
                     {"stacks_left_standing", at.stacks_left_standing}};
  }
  json["wall"] = TilesText(std::span(deal.wall).first(room.wall_size()));
  return json;
}

Json RecordToJson(const Room& room, const Record& record) {
  Json json = DealToJson(room, record.deal);
  json["actions"] = Json::array();
  for (const Action action : record.actions) {
    json["actions"].push_back(ActionText(action));
  }
  json.update(ResultToJson(room, record));
  return json;
}

Json ResultToJson(const Room& room, const Record& record) {
  std::vector<Payment> log;
  Table table(room, record.deal, &log);
  Json wins = Json::array();
  std::array<int, kMaxPlayers> listed = {};
  for (const Action action : record.actions) {
    table.Apply(action);
    for (Seat seat = 0; seat < room.players(); ++seat) {
      if (table.wins(seat).count == listed[seat]) continue;
      ++listed[seat];
      wins.push_back(WinToJson(table, seat));
    }
  }
  const Outcome& outcome = table.outcome();
  Json payments = Json::array();
  for (const Payment& payment : log) {
    payments.push_back({{"from", payment.from},
                        {"to", payment.to},
                        {"points", payment.points},
                        {"for", PaidForName(payment.reason)},
                        {"working", WorkingToJson(payment.working)}});
  }
  const auto scores = std::span(table.scores()).first(room.players());
  if (!table.done()) {
    return {{"complete", false},
            {"scores", std::vector(scores.begin(), scores.end())},
            {"wins", wins},
            {"payments", payments}};
  }
  return {{"scores", std::vector(scores.begin(), scores.end())},
          {"next_dealer", outcome.next.dealer},
          {"next_streak", outcome.next.streak},
          {"wins", wins},
          {"payments", payments},
          {"bonus_tiles", TilesText(table.bonus_tiles())}};
}

Json DecisionToJson(const Table& table) {
  return {{"seat", table.seat_to_act()},
          {"legal", ActionsToJson(table.legal())}};
}

StatusOr<Json> AnswerReplay(const Json& request) {
  // A line from `audit --records` has the record inside it.
  const JsonFields fields(request);
  if (const Json* inner = fields.Find("record"); inner && !fields.Has("wall")) {
    ZIMO_ASSIGN_OR_RETURN(const Json answer, AnswerReplay(*inner));
    return WithIdOf(request, answer);
  }
  ZIMO_ASSIGN_OR_RETURN(const Room room, ReadRoom(request));
  ZIMO_ASSIGN_OR_RETURN(const Record record, RecordFromJson(room, request));
  Json steps = Json::array();
  Table table(room, record.deal);
  for (const Action action : record.actions) {
    steps.push_back(DecisionToJson(table));
    table.Apply(action);
  }
  Json answer = {{"steps", steps}};
  answer.update(ResultToJson(room, record));
  return AnswerToRecord(request, answer);
}

}  // namespace zimo
