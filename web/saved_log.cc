#include "web/saved_log.h"

#include <utility>
#include <vector>

#include "base/json.h"
#include "env/notation.h"
#include "env/rules/rules_json.h"

namespace zimo {

Json SavedLogToJson(const Rules& rules, const Log& log) {
  Json json = {{"format_version", kLogFormatVersion},
               {"rules", RulesToShortJson(rules)},
               {"dealer", log.dealership.dealer},
               {"streak", log.dealership.streak}};
  if (log.indicator != kNoTile) json["indicator"] = TileText(log.indicator);
  if (log.jing_roll != 0) json["jing_roll"] = log.jing_roll;
  if (log.lower_indicator != kNoTile) {
    json["lower_indicator"] = TileText(log.lower_indicator);
  }
  if (log.exchange_to != 0) json["exchange_to"] = log.exchange_to;
  if (rules.round_winds && log.round_wind != Log::kNotAWind) {
    json["round_wind"] = WindText(log.round_wind);
  }
  for (const std::vector<Tile>& hand : log.hands) {
    json["hands"].push_back(TilesText(hand));
  }
  if (!log.players.empty()) json["players"] = log.players;
  json["events"] = Json::array();
  for (const LogEvent& event : log.events) {
    Json entry = {{"seat", event.seat}};
    if (event.is_draw()) {
      entry["draw"] = TileText(event.drawn);
    } else {
      entry["action"] = ActionText(event.action);
    }
    json["events"].push_back(std::move(entry));
  }
  if (!log.scores.empty()) json["scores"] = log.scores;
  if (log.bonus_tiles) json["bonus_tiles"] = TilesText(*log.bonus_tiles);
  return json;
}

}  // namespace zimo
