#ifndef ZIMO_TESTS_AGENTS_SERVICE_OF_H_
#define ZIMO_TESTS_AGENTS_SERVICE_OF_H_

#include <memory>
#include <string>

#include "serve/decide_service.h"

namespace zimo {

inline StatusOr<std::unique_ptr<DecideService>> ServiceOf(
    const std::string& agent) {
  return DecideService::Create({.agents = {{agent, agent}}});
}

}  // namespace zimo

#endif  // ZIMO_TESTS_AGENTS_SERVICE_OF_H_
