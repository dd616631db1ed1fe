// A finished hand laid open, with an agent's opinion of each decision.

#ifndef ZIMO_WEB_REVIEW_H_
#define ZIMO_WEB_REVIEW_H_

#include "agents/agent.h"
#include "base/json_fwd.h"
#include "logs/log_reader.h"

namespace zimo {

// `steps` has one entry for each decision, and `end` is the last frame. The
// agent judges from the view of the seat that decides, as in play. If the hand
// was rebuilt from a log, nothing is shown or saved that the log lacks.
Json ReviewHand(const LoggedHand& hand, const Agent& agent);

}  // namespace zimo

#endif  // ZIMO_WEB_REVIEW_H_
