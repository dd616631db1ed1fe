#include "logs/contest_log.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "base/text.h"
#include "env/query/botzone_tiles.h"

namespace zimo {
namespace {

using ContestWords = std::span<const std::string>;

// What follows the word `Player`: a seat, a verb and its tiles.
Status AddContestEvent(ContestWords words, Log& log) {
  if (words.size() < 3) {
    return BadInput("it needs a seat, an action and a tile");
  }
  ZIMO_ASSIGN_OR_RETURN(const int seat, ParseBotzoneSeat(words[0]));
  const std::string& verb = words[1];
  if (verb == "deal") {
    if (!log.hands[seat].empty()) {
      return BadInput("seat ", seat, " is dealt twice");
    }
    for (const std::string& word : words.subspan(2)) {
      ZIMO_ASSIGN_OR_RETURN(const Tile tile, ParseBotzoneTile(word));
      log.hands[seat].push_back(tile);
    }
    return Ok();
  }
  if (words.size() > 3) return BadInput("it has more than one tile");
  ZIMO_ASSIGN_OR_RETURN(const Tile tile, verb == "chi"
                                             ? ParseBotzoneChow(words[2])
                                             : ParseBotzoneTile(words[2]));
  LogEvent event = {static_cast<Seat>(seat)};
  if (verb == "draw") {
    event.drawn = tile;
  } else if (verb == "play") {
    event.action = Action::Discard(tile);
  } else if (verb == "chi") {
    event.action = Action::Chow(tile);
  } else if (verb == "peng") {
    event.action = Action::Pung(tile);
  } else if (verb == "gang" || verb == "angang" || verb == "bugang") {
    event.action = Action::Kong(tile);
  } else if (verb == "hu") {
    event.action = Action::Win();
    event.won_on = tile;
  } else {
    return BadInput(
        Quoted(verb),
        " is none of Deal, Draw, Play, Chi, Peng, Gang, AnGang, BuGang and Hu");
  }
  log.events.push_back(event);
  return Ok();
}

// A claim that stood, and then each that it outbid.
Status AddContestEvents(ContestWords words, Log& log) {
  while (true) {
    if (words.empty() || words[0] != "player") {
      return BadInput("Player must follow Ignore");
    }
    const auto size = static_cast<std::size_t>(
        std::ranges::find(words, "ignore") - words.begin());
    ZIMO_RETURN_IF_ERROR(AddContestEvent(words.subspan(1, size - 1), log));
    if (size == words.size()) return Ok();
    words = words.subspan(size + 1);
  }
}

Status ReadContestLine(ContestWords words, Log& log) {
  const std::string& first = words[0];
  if (first == "player") return AddContestEvents(words, log);
  // The scores say all that these two do.
  if (first == "fan" || first == "huang") return Ok();
  if (first == "wind" && words.size() == 2) {
    ZIMO_ASSIGN_OR_RETURN(log.round_wind, ParseBotzoneSeat(words[1]));
    return Ok();
  }
  if (first != "score" || words.size() != 1 + kMaxPlayers) {
    return BadInput(
        "it is none of Wind N, Player, Fan, Huang and Score with four numbers");
  }
  log.scores.clear();
  for (const std::string& word : words.subspan(1)) {
    const std::optional<std::int64_t> score = ParseInteger(word);
    if (!score) return BadInput(Quoted(word), " is no whole number");
    log.scores.push_back(*score);
  }
  return Ok();
}

}  // namespace

bool OpensContestLog(std::string_view line) {
  constexpr std::string_view kWord = "match";
  return absl::StartsWithIgnoreCase(line, kWord) &&
         (line.size() == kWord.size() ||
          Trim(line.substr(kWord.size(), 1)).empty());
}

StatusOr<ContestLog> ReadContestLog(std::string_view text) {
  if (text.size() > kMostContestLogBytes) {
    return BadInput(
        "it is longer than any hand; each begins with a line Match");
  }
  const std::vector<std::string_view> lines = Split(text, '\n');
  ContestLog read = {std::string(Trim(lines[0].substr(std::min(
                         lines[0].find_first_of(" \t"), lines[0].size())))),
                     {}};
  Log& log = read.log;
  log.hands.resize(kMaxPlayers);
  log.round_wind = Log::kNotAWind;
  log.lists_outbid_claims = true;
  for (const std::string_view line : std::span(lines).subspan(1)) {
    const std::vector<std::string> words = BotzoneWords(line);
    if (words.empty()) continue;
    if (const Status status = ReadContestLine(words, log); !status.ok()) {
      return status.In(Quoted(line));
    }
  }
  if (log.round_wind == Log::kNotAWind) {
    return BadInput("the line Wind is missing");
  }
  return read;
}

}  // namespace zimo
