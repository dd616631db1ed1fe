// How like the logs a bot plays, on the hands that were held out.

#ifndef ZIMO_TRAINING_RUN_LIKENESS_H_
#define ZIMO_TRAINING_RUN_LIKENESS_H_

#include <cstddef>
#include <span>

#include "agents/agent.h"
#include "base/json_fwd.h"
#include "base/status.h"
#include "training/rollout/logged_hands.h"

namespace zimo {

// The share of taught decisions at which the bot's favourite is the logged
// action: `all`, and each kind of decision that came up. It is empty if no hand
// was held out. At most `most_hands` are played.
StatusOr<Json> Agreement(const Agent& bot, const LoggedHands& logs,
                         std::span<const Rules> room_list,
                         std::size_t most_hands);

// The call, deal-in and win rates, under `logs`, and under `bot` for the same
// seats on the same walls with the bot in every seat.
StatusOr<Json> RatesBesideLogs(const Agent& bot, const LoggedHands& logs,
                               std::span<const Rules> room_list);

}  // namespace zimo

#endif  // ZIMO_TRAINING_RUN_LIKENESS_H_
