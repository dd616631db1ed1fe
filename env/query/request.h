// Turns a request, as a game server writes it, into one plain spelling for the
// readers of snapshots and hands. docs/formats.md lists what a server may do.
//
//   {"tilesLeft": 40, "drawn": 17, "legal": [], "level": 0, "table": 7, ...}
//
// gives the fields {"tiles_left": 40, "drawn": "9p", ...}, and ignores `table`.

#ifndef ZIMO_ENV_QUERY_REQUEST_H_
#define ZIMO_ENV_QUERY_REQUEST_H_

#include "base/json.h"
#include "base/status.h"
#include "env/query/position.h"
#include "env/rules/rules.h"

namespace zimo {

// Of the snapshots that Zimo stores: in decision logs, checkpoints and saved
// tables. Format 1, which names no version, had no `barred` or `after_call`.
inline constexpr int kSnapshotFormatVersion = 2;

struct Request {
  // Adds the `id` first, and any `ignored_fields` last.
  Json Answer(const Json& answer) const;

  Question question = Question::kAction;
  // Those that are set, but for `id` and `rules`. Their values are unchecked.
  Json fields;
  Json id;
  Json ignored = Json::array();
  int format_version = kSnapshotFormatVersion;
};

// A request for a hint or a score is a snapshot only if it has `seats`. The
// `rules`, if given, tell an indicator numbered 0 from one that is not set.
StatusOr<Request> ReadRequest(const Json& json, Question question,
                              const Rules* rules);

// Whether it is a line of a decision log, in format 1.
bool IsLoggedInFormat1(const Json& json);

}  // namespace zimo

#endif  // ZIMO_ENV_QUERY_REQUEST_H_
