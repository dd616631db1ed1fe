// `zimo eval`'s results for a person, from their JSON.

#ifndef ZIMO_CLI_EVAL_TEXT_H_
#define ZIMO_CLI_EVAL_TEXT_H_

#include <string>

#include "base/json_fwd.h"

namespace zimo {

// From one agent's result, or from {"results": [...]}.
std::string DescribeEvaluation(const Json& answer);

}  // namespace zimo

#endif  // ZIMO_CLI_EVAL_TEXT_H_
