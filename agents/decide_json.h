// The `decide` query as JSON: a snapshot, with an optional `level`, `seed` and
// `take_wins`. docs/serve.md lists the fields.

#ifndef ZIMO_AGENTS_DECIDE_JSON_H_
#define ZIMO_AGENTS_DECIDE_JSON_H_

#include "agents/decide.h"
#include "base/json_fwd.h"
#include "base/status.h"
#include "env/room.h"

namespace zimo {

// `room` stands for the request's `rules`, which are not read. `defaults` are
// for the fields that the request leaves out.
StatusOr<Json> AnswerDecide(const Agent& agent, const Room& room,
                            const Json& request,
                            const DecideOptions& defaults = {});

// A list of {"action", "probability"}, with "points" if the agent has values.
Json RankingToJson(const Ranking& ranking);

}  // namespace zimo

#endif  // ZIMO_AGENTS_DECIDE_JSON_H_
