// Everything that the page can ask, as JSON in and JSON out, with no sockets.
// The calls are private to the page, and change with it.
//
//   call     request                      answer
//   setup    {table?}                     the presets, and if `table` is open
//   open     {rules?, level?}             a new table
//   table    {table}                      its state
//   play     {table, move, action}        its state after the person's action
//   next     {table, move}                its next hand
//   review   a record, or {file, hand}    its steps, with the agent's opinions
//   rate     {file}                       its players' ratings, a slice further
//
// A file comes as bytes, through Upload.

#ifndef ZIMO_WEB_GAME_SERVICE_H_
#define ZIMO_WEB_GAME_SERVICE_H_

#include <array>
#include <chrono>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "agents/roster.h"
#include "base/json_fwd.h"
#include "base/status.h"
#include "env/rules/rules.h"
#include "logs/log_reader.h"
#include "web/game.h"
#include "web/uploads.h"

namespace zimo {

// Thread-safe.
class GameService {
 public:
  struct Options {
    Rules rules;  // For a table that names none.
    std::string agent;
    std::uint64_t seed = 0;
    // One more closes the table that has gone unused the longest.
    int max_tables = 32;
    // If set, it makes the agent, and `agent` is only a label.
    AgentMaker make_agent = {};
    LogOptions logs = {};  // For the files that the page opens.
    std::chrono::milliseconds rating_slice{300};
  };

  static constexpr auto kCalls = std::to_array<std::string_view>(
      {"setup", "open", "table", "play", "next", "review", "rate"});

  explicit GameService(Options options);

  StatusOr<Json> Answer(std::string_view call, const Json& request);
  StatusOr<Json> Upload(std::string_view bytes);

 private:
  struct OpenTable {
    std::string id;
    bool trained_for_rules = true;
    std::unique_ptr<Game> game;
  };

  StatusOr<Json> Setup(const Json& request) const;
  StatusOr<Json> Open(const Json& request);
  StatusOr<Json> AtTable(std::string_view call, const Json& request);
  StatusOr<LoggedHand> HandToReview(const Json& request);
  StatusOr<Json> Review(const Json& request);
  StatusOr<Json> Rate(const Json& request);
  static StatusOr<Json> StateOf(const OpenTable& table);

  const Options options_;
  Uploads uploads_;
  std::mutex mutex_;             // For the tables.
  std::list<OpenTable> tables_;  // Last used first.
  std::uint64_t tables_opened_ = 0;
};

}  // namespace zimo

#endif  // ZIMO_WEB_GAME_SERVICE_H_
