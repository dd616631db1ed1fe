// The loop of the commands that give one answer for each entry of a file.

#ifndef ZIMO_CLI_ANSWER_FILE_H_
#define ZIMO_CLI_ANSWER_FILE_H_

#include <functional>
#include <string>

#include "base/json_fwd.h"
#include "base/status.h"

namespace zimo {

struct Answerer {
  std::function<StatusOr<Json>(const Json& request)> answer;
  // The answer for a person. Null prints JSON.
  std::string (*describe)(const Json& request, const Json& answer) = nullptr;
  // Given to entries that name no rules, unless empty.
  std::string default_rules;
  bool strict = false;          // Whether an unknown field is an error.
  std::string tile_codes = {};  // The text of --tile-codes.
};

// A bad entry gets an error in its place, and makes the result bad input.
Status AnswerFile(const std::string& path, const std::string& encoding,
                  const Answerer& answerer);

}  // namespace zimo

#endif  // ZIMO_CLI_ANSWER_FILE_H_
