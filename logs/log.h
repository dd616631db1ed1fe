// One hand as a game server logs it: the tiles that were dealt and drawn, and
// what the seats did. Unlike a record it has no wall, it may leave out passes,
// and it may stop anywhere. docs/logs.md lists the fields.

#ifndef ZIMO_LOGS_LOG_H_
#define ZIMO_LOGS_LOG_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"
#include "base/status.h"
#include "env/action.h"
#include "env/query/tile_codes.h"
#include "env/room.h"
#include "env/table/deal.h"
#include "env/table/ledger.h"

namespace zimo {

inline constexpr int kLogFormatVersion = 1;

struct LogEvent {
  bool is_draw() const { return drawn != kNoTile; }

  Seat seat = 0;
  Tile drawn = kNoTile;
  Action action = {};     // Unless it is a draw.
  Tile won_on = kNoTile;  // If a win names its tile.
};

// Reading checks the form alone. Whether the rules allow it is for the referee.
struct Log {
  static constexpr int kNotAWind = -1;

  Dealership dealership;
  std::vector<std::vector<Tile>> hands;  // By seat, as dealt.
  std::vector<LogEvent> events;
  Tile indicator = kNoTile;

  // A server may leave these out.
  std::vector<std::string> players;
  std::vector<Points> scores;
  std::optional<std::vector<Tile>> bonus_tiles;
  Tile lower_indicator = kNoTile;
  int jing_roll = 0;
  int exchange_to = 0;
  int round_wind = 0;
  // If so, a seat that logged no claim surely passed.
  bool lists_outbid_claims = false;
};

// A log's JSON, read in one pass. Its events are most of it, so they are never
// built into a tree.
struct LogText {
  Json fields;  // All but `events`.
  std::optional<std::vector<LogEvent>> events;
  // Of the first event that could not be read. `events` stops before it.
  Status bad_event;
  // Protobuf's JSON leaves out a seat of 0, but not every seat.
  bool names_a_seat = false;
};

// Fails only for text that is not JSON.
StatusOr<LogText> ParseLogText(std::string_view text, const TileCodes& codes);
StatusOr<Log> ReadLog(const LogText& text, const TileCodes& codes);

// A log's or a record's `scores`: none, or one for each seat.
StatusOr<std::vector<Points>> ReadScores(const Json& entry, int seats);

// A whole number, which may be in quotes.
std::optional<std::int64_t> ReadLogNumber(const Json& number);

// A tile as text or as one of the host's numbers.
StatusOr<Tile> ReadLogTile(const Json& tile, const TileCodes& codes);

// The host's 34 numbers in the C library's order, separated by commas or
// spaces. Empty gives 0 to 33.
StatusOr<TileCodes> ParseTileCodes(std::string_view list);

}  // namespace zimo

#endif  // ZIMO_LOGS_LOG_H_
