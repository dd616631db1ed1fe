// The hands that an imitation run learns from, kept small enough that millions
// fit in memory. Its tables replay them, with the log in the teacher's place.

#ifndef ZIMO_TRAINING_ROLLOUT_LOGGED_HANDS_H_
#define ZIMO_TRAINING_ROLLOUT_LOGGED_HANDS_H_

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <vector>

#include "base/status.h"
#include "env/action.h"
#include "env/rules/rules.h"
#include "env/table/deal.h"
#include "proto/training.pb.h"

namespace zimo {

struct ScriptedHand {
  struct Step {
    Action action;
    // Not if it had no choice, is an unknown pass, or is another player's.
    bool taught;
  };

  Deal deal;
  std::uint8_t seats = 0;  // A bit for each chosen player.
  int room = 0;            // A place in the room list.
  std::vector<Step> steps = {};
};

struct LoggedHands {
  // Hands in rooms outside the room list are skipped.
  static StatusOr<LoggedHands> Load(const proto::TrainConfig& config,
                                    std::span<const Rules> room_list);

  std::deque<ScriptedHand> training;
  std::deque<ScriptedHand> held_out;
  std::int64_t hands = 0;  // Read and sound, including any that did not fit.
  std::int64_t skipped = 0;
  std::int64_t unknown_passes = 0;
  std::string first_skipped;  // Where, and why.
  std::string damage;         // Of files that could be read only in part.
  std::uint64_t checksum = 0;
};

// The rules of the logs' first sound hand.
StatusOr<Rules> RulesOfLogs(const proto::TrainConfig& config);

}  // namespace zimo

#endif  // ZIMO_TRAINING_ROLLOUT_LOGGED_HANDS_H_
