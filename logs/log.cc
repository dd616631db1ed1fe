#include "logs/log.h"

#include <algorithm>
#include <cstdint>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/format_version.h"
#include "base/json.h"
#include "env/notation.h"
#include "env/view/public_state.h"

namespace zimo {
namespace {

StatusOr<std::vector<Tile>> ReadLogTiles(const Json& tiles,
                                         const TileCodes& codes) {
  if (tiles.is_string()) return ParseTiles(tiles.get_ref<const std::string&>());
  if (!tiles.is_array()) return BadInput("must be a string or a list of tiles");
  std::vector<Tile> read;
  for (const Json& tile : tiles) {
    ZIMO_ASSIGN_OR_RETURN(read.emplace_back(), ReadLogTile(tile, codes));
  }
  return read;
}

// Protobuf's JSON may write 0 for a field that is not set.
int IntOrUnset(JsonFields& fields, std::string_view name, int low, int high) {
  const Json* value = fields.Find(name);
  if (value == nullptr || ReadLogNumber(*value) == 0) return 0;
  return fields.Int(name, low, high);
}

// These faults spoil every hand of a file, so they get their remedy.
Status CheckSeats(const LogText& text, const Log& log) {
  if (log.events.empty()) return Ok();
  const auto is_discard = [](const LogEvent& event) {
    return !event.is_draw() && event.action.kind() == ActionKind::kDiscard;
  };
  if (!text.names_a_seat &&
      std::any_of(log.events.begin(), log.events.end() - 1, is_discard)) {
    return BadInput("events: none has a `seat`; give each its seat, from 0");
  }
  const auto [first, last] =
      std::ranges::minmax(log.events, {}, &LogEvent::seat);
  if (first.seat > 0 && last.seat == log.hands.size()) {
    return BadInput("the seats are numbered from 1, but Zimo numbers them ",
                    "from 0; take 1 from each `seat` and from `dealer`");
  }
  return Ok();
}

void ReadOptionalFields(JsonFields& fields, const TileCodes& codes, Log& log) {
  const auto tile = [&](std::string_view name) {
    const Json* value = fields.Find(name);
    // NOLINTNEXTLINE(readability-container-size-empty): no string is empty().
    if (value == nullptr || *value == "") return kNoTile;
    return fields.Take(name, ReadLogTile(*value, codes));
  };
  log.indicator = tile("indicator");
  log.lower_indicator = tile("lower_indicator");
  log.jing_roll = IntOrUnset(fields, "jing_roll", 2, 12);
  log.exchange_to = IntOrUnset(fields, "exchange_to", 1, kMaxPlayers - 1);
  // In a room with no winds, a host may mean something else by this field.
  if (const Json* wind = fields.Find("round_wind")) {
    const StatusOr<Tile> read = ReadLogTile(*wind, codes);
    log.round_wind = read.ok() && Contains(kWindKinds, *read) ? *read - kEast
                                                              : Log::kNotAWind;
  }
  if (const Json* tiles = fields.Find("bonus_tiles")) {
    log.bonus_tiles = fields.Take("bonus_tiles", ReadLogTiles(*tiles, codes));
  }
  for (const Json& player : fields.List("players")) {
    log.players.push_back(player.is_string() ? player.get<std::string>()
                                             : PrintJson(player));
  }
  if (!log.players.empty() && log.players.size() != log.hands.size()) {
    fields.Fail("players", Cat("has ", log.players.size(), ", for ",
                               log.hands.size(), " hands"));
  }
}

}  // namespace

StatusOr<std::vector<Points>> ReadScores(const Json& entry, int seats) {
  JsonFields fields(entry);
  std::vector<Points> scores;
  for (const Json& score : fields.List("scores")) {
    const std::optional<std::int64_t> points = ReadLogNumber(score);
    if (!points) fields.Fail("scores", "must be whole numbers");
    scores.push_back(points.value_or(0));
  }
  if (!scores.empty() && std::ssize(scores) != seats) {
    fields.Fail("scores",
                Cat("has ", scores.size(), ", for ", seats, " hands"));
  }
  ZIMO_RETURN_IF_ERROR(fields.status());
  return scores;
}

std::optional<std::int64_t> ReadLogNumber(const Json& number) {
  if (!number.is_string()) return AsInteger(number);
  std::int64_t read = 0;
  if (!absl::SimpleAtoi(number.get_ref<const std::string&>(), &read)) return {};
  return read;
}

StatusOr<Tile> ReadLogTile(const Json& tile, const TileCodes& codes) {
  const std::optional<std::int64_t> code = ReadLogNumber(tile);
  if (!code && tile.is_string()) {
    return ParseTile(tile.get_ref<const std::string&>());
  }
  if (!code) {
    return BadInput("a tile is text or a number, not ", tile.type_name());
  }
  const auto narrow = static_cast<std::int32_t>(*code);
  const Tile found = narrow == *code ? codes.Find(narrow) : kNoTile;
  if (found != kNoTile) return found;
  return BadInput("no tile has the number ", *code, "; see --tile-codes");
}

StatusOr<Log> ReadLog(const LogText& text, const TileCodes& codes) {
  ZIMO_RETURN_IF_ERROR(CheckFormatVersion(text.fields, kLogFormatVersion));
  JsonFields fields(text.fields);
  Log log;
  fields.Required("hands");
  for (const Json& hand : fields.List("hands")) {
    log.hands.push_back(fields.Take("hands", ReadLogTiles(hand, codes)));
  }
  log.dealership = {static_cast<Seat>(fields.Int("dealer", 0, kMaxPlayers, 0)),
                    std::max(1, IntOrUnset(fields, "streak", 1, kMaxStreak))};
  ReadOptionalFields(fields, codes, log);
  if (!text.events) fields.Fail("events", "must be a list");
  ZIMO_RETURN_IF_ERROR(fields.status());
  ZIMO_RETURN_IF_ERROR(text.bad_event);
  log.events = text.events.value_or(log.events);
  ZIMO_RETURN_IF_ERROR(CheckSeats(text, log));
  ZIMO_ASSIGN_OR_RETURN(
      log.scores, ReadScores(text.fields, static_cast<int>(log.hands.size())));
  return log;
}

StatusOr<TileCodes> ParseTileCodes(std::string_view list) {
  std::vector<std::int32_t> codes;
  for (const std::string_view word :
       absl::StrSplit(list, absl::ByAnyChar("[], \t\r\n"), absl::SkipEmpty())) {
    const bool read = word.starts_with("0x")
                          ? absl::SimpleHexAtoi(word, &codes.emplace_back())
                          : absl::SimpleAtoi(word, &codes.emplace_back());
    if (!read) return BadInput(Quoted(word), " is not a number");
  }
  if (codes.empty()) return TileCodes();
  if (codes.size() != kKinds) {
    return BadInput("has ", codes.size(), " numbers, not 34: 1m-9m, 1p-9p, ",
                    "1s-9s and E S W N C F P, with -1 for any not in play");
  }
  return TileCodes::Create(codes.data(), /*in_play=*/0);
}

}  // namespace zimo
