// Refuses an action that a caller gave by its number.

#ifndef ZIMO_ENV_ACTION_CHECK_H_
#define ZIMO_ENV_ACTION_CHECK_H_

#include <cstdint>

#include "base/status.h"
#include "env/action.h"
#include "env/notation.h"

namespace zimo {

inline Status CheckActionId(std::int64_t id) {
  if (id >= 0 && id < kActions) return Ok();
  return BadInput("action ", id, " is out of range; actions are 0 to ",
                  kActions - 1);
}

inline Status CheckLegal(std::int64_t id, const ActionSet& legal) {
  ZIMO_RETURN_IF_ERROR(CheckActionId(id));
  const Action action(static_cast<int>(id));
  if (legal.Has(action)) return Ok();
  return BadInput("action ", id, " (", ActionText(action),
                  ") is illegal; legal: ", ActionsText(legal));
}

}  // namespace zimo

#endif  // ZIMO_ENV_ACTION_CHECK_H_
