// What every JSON answer says about its request: the `id`, and the fields that
// nothing read.

#ifndef ZIMO_ENV_QUERY_ANSWER_H_
#define ZIMO_ENV_QUERY_ANSWER_H_

#include "base/json_fwd.h"
#include "base/status.h"

namespace zimo {

// Puts the request's `id` first in the answer.
Json WithIdOf(const Json& request, const Json& answer);

// Puts `id` first unless it is null, and `ignored` last unless it is empty.
Json Tagged(const Json& answer, const Json& id, const Json& ignored);

// Does both for a replay's answer. A misspelt field of the record is an error.
StatusOr<Json> AnswerToRecord(const Json& record, const Json& answer);

// For --strict: an error if the answer has `ignored_fields`.
Status CheckNothingIgnored(const Json& answer);

}  // namespace zimo

#endif  // ZIMO_ENV_QUERY_ANSWER_H_
