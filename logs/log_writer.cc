#include "logs/log_writer.h"

#include <utility>
#include <vector>

#include "base/json.h"
#include "env/notation.h"
#include "env/rules/rules_json.h"
#include "env/table/table.h"
#include "env/table/wall_places.h"
#include "logs/claims.h"
#include "logs/draws.h"

namespace zimo {
namespace {

Json EventToJson(const LogEvent& event) {
  Json json = Json::object();
  json["seat"] = event.seat;
  if (event.is_draw()) {
    json["draw"] = TileText(event.drawn);
  } else {
    json["action"] = ActionText(event.action);
  }
  return json;
}

Json DealToLog(const Room& room, const Deal& deal, const PublicState& shown) {
  Json log = {{"format_version", kLogFormatVersion},
              {"rules", RulesToShortJson(room.rules())},
              {"dealer", deal.dealership.dealer},
              {"streak", deal.dealership.streak}};
  if (room.rules().jing) {
    log["indicator"] = TileText(shown.indicator);
    log["jing_roll"] = deal.jing_roll;
  }
  if (room.rules().lower_jing) {
    log["lower_indicator"] = TileText(shown.lower_indicator);
  }
  if (room.rules().exchange) log["exchange_to"] = deal.exchange_to;
  if (room.rules().round_winds) log["round_wind"] = WindText(deal.round_wind);
  for (Seat seat = 0; seat < room.players(); ++seat) {
    const int steps = room.StepsBetween(deal.dealership.dealer, seat);
    TileBag hand;
    for (int nth = 0; nth < kDealtTiles; ++nth) {
      hand.Add(deal.wall[PlaceInWall(room.players(), steps, nth)]);
    }
    log["hands"].push_back(TilesText(hand));
  }
  return log;
}

}  // namespace

Json RecordToLog(const Room& room, const Record& record,
                 std::span<const std::string> players) {
  Table table(room, record.deal);
  Json log = DealToLog(room, record.deal, table.public_state());
  if (!players.empty()) log["players"] = players;

  Json events = Json::array();
  events.push_back(EventToJson(
      {record.deal.dealership.dealer,
       record.deal.wall[PlaceInWall(room.players(), 0, kDealtTiles)]}));
  std::vector<LogEvent> answers;  // To the open offer.
  for (const Action action : record.actions) {
    const Offer offer = table.public_state().offer;
    answers.push_back({table.seat_to_act(), kNoTile, action});
    const Draws draws = ApplyAndSeeDraws(table, action);
    if (StillOpen(offer, table)) continue;
    for (const LogEvent& answer : answers) {
      if (answer.action != Action::Pass() && !Outbid(room, answer, answers)) {
        events.push_back(EventToJson(answer));
      }
    }
    answers.clear();
    for (const LogEvent& draw : draws) events.push_back(EventToJson(draw));
  }
  log["events"] = std::move(events);
  if (!table.done()) return log;
  log["scores"] = std::span(table.scores()).first(room.players());
  if (TilesTurnedOver(room.rules()) > 0 && !table.outcome().drawn()) {
    log["bonus_tiles"] = TilesText(table.bonus_tiles());
  }
  return log;
}

}  // namespace zimo
