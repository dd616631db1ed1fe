// The loop that `replay`, `score` and `hint` share: one answer for each entry.

#ifndef ZIMO_CLI_ANSWER_FILE_H_
#define ZIMO_CLI_ANSWER_FILE_H_

#include <string>

#include "base/json.h"
#include "base/status.h"

namespace zimo {

struct Answerer {
  StatusOr<Json> (*answer)(const Json& request);
  // The answer for a person. Null prints JSON.
  std::string (*describe)(const Json& request, const Json& answer) = nullptr;
  // Given to entries that name no rules, unless empty.
  std::string default_rules;
};

// A bad entry gets an error in its place, and makes the result bad input.
Status AnswerFile(const std::string& path, const Answerer& answerer);

}  // namespace zimo

#endif  // ZIMO_CLI_ANSWER_FILE_H_
