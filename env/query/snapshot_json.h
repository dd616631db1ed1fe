// Snapshots as JSON. docs/formats.md lists the fields.

#ifndef ZIMO_ENV_QUERY_SNAPSHOT_JSON_H_
#define ZIMO_ENV_QUERY_SNAPSHOT_JSON_H_

#include "base/json_fwd.h"
#include "base/status.h"
#include "env/query/position.h"
#include "env/query/request.h"
#include "env/query/snapshot.h"
#include "env/rules/rules.h"

namespace zimo {

// Reads everything but `rules`. Position::From then checks the result. The
// `rules`, where the caller has them, help to tell a zero from a field not set.
StatusOr<Snapshot> SnapshotFromJson(const Json& json,
                                    const Rules* rules = nullptr);

// Both steps. `room` stands for the `rules`, and must outlive the position.
StatusOr<Position> PositionFromJson(const Room& room, const Json& json);
StatusOr<Position> PositionFromRequest(const Room& room,
                                       const Request& request);

Json SnapshotToJson(const Rules& rules, const Snapshot& snapshot);

// For a snapshot inside a checkpoint or a saved table, which has a version so
// that it keeps the meaning that it was stored with.
Json SnapshotToStoredJson(const Rules& rules, const Snapshot& snapshot);
StatusOr<Snapshot> SnapshotFromStoredJson(const Json& json);

}  // namespace zimo

#endif  // ZIMO_ENV_QUERY_SNAPSHOT_JSON_H_
