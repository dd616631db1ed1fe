// Fuzzes what a client may send on one HTTP connection.

#ifndef ZIMO_TESTS_FUZZ_HTTP_TARGET_H_
#define ZIMO_TESTS_FUZZ_HTTP_TARGET_H_

#include <string>
#include <string_view>
#include <vector>

#include "base/status.h"

namespace zimo {

Status FuzzHttp(std::string_view input);
std::vector<std::string> HttpSeeds();

}  // namespace zimo

#endif  // ZIMO_TESTS_FUZZ_HTTP_TARGET_H_
