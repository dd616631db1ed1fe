// The refusals that every environment of many tables shares.

#ifndef ZIMO_ENV_VECTOR_BATCH_CHECK_H_
#define ZIMO_ENV_VECTOR_BATCH_CHECK_H_

#include <cstddef>
#include <cstdint>
#include <utility>

#include "base/status.h"
#include "base/thread_pool.h"
#include "env/critic/hidden_inputs.h"
#include "env/vector/vector_env.h"

namespace zimo {

inline Status CheckOptions(const VectorEnvOptions& options) {
  if (options.tables < 1 || options.tables > kMaxTables) {
    return BadInput("tables must be from 1 to ", kMaxTables);
  }
  ZIMO_RETURN_IF_ERROR(CheckThreads(options.threads));
  ZIMO_RETURN_IF_ERROR(CheckCriticVersion(options.critic_version));
  if (options.more_observations.size() > kMostMoreObservations) {
    return BadInput("there can be at most ", kMostMoreObservations,
                    " more observations");
  }
  if (options.halves && options.tables < kHalves) {
    return BadInput("halves need at least ", kHalves, " tables");
  }
  return options.rooms.empty() ? BadInput("no rules were given") : Ok();
}

inline Status CheckTableIndex(int index, int tables) {
  if (index >= 0 && index < tables) return Ok();
  return BadInput("there is no table ", index, "; tables are 0 to ",
                  tables - 1);
}

inline Status CheckActionCount(std::size_t actions, int tables) {
  if (std::cmp_equal(actions, tables)) return Ok();
  return BadInput("got ", actions, " actions for ", tables, " tables");
}

// Names the table in an error. Success allocates nothing.
inline Status AtTable(std::int64_t index, const Status& status) {
  return status.ok() ? Ok() : status.In(Cat("table ", index));
}

}  // namespace zimo

#endif  // ZIMO_ENV_VECTOR_BATCH_CHECK_H_
