// Snapshots as JSON. docs/formats.md lists the fields.

#ifndef ZIMO_ENV_QUERY_SNAPSHOT_JSON_H_
#define ZIMO_ENV_QUERY_SNAPSHOT_JSON_H_

#include "base/json.h"
#include "base/status.h"
#include "env/query/snapshot.h"
#include "env/rules/rules.h"

namespace zimo {

// Reads everything but `rules`. Position::From then checks the result.
StatusOr<Snapshot> SnapshotFromJson(const Json& json);

// Both steps. `room` stands for the `rules`, and must outlive the position.
StatusOr<Position> PositionFromJson(const Room& room, const Json& json);

Json SnapshotToJson(const Rules& rules, const Snapshot& snapshot);

}  // namespace zimo

#endif  // ZIMO_ENV_QUERY_SNAPSHOT_JSON_H_
