// The `score` and `hint` queries as JSON. docs/formats.md lists the fields.

#ifndef ZIMO_ENV_QUERY_HAND_QUERY_JSON_H_
#define ZIMO_ENV_QUERY_HAND_QUERY_JSON_H_

#include "base/json_fwd.h"
#include "base/status.h"
#include "env/query/answer.h"
#include "env/query/hand_query.h"
#include "env/scoring/win.h"

namespace zimo {

// The request is a hand, or a snapshot.
StatusOr<Json> AnswerScore(const Json& request);
StatusOr<Json> AnswerHint(const Json& request);

Json ScoreToJson(const Win& win, const Score& score);
Json HintToJson(const Hint& hint);

}  // namespace zimo

#endif  // ZIMO_ENV_QUERY_HAND_QUERY_JSON_H_
