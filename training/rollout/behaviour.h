// How a stage of a run plays its tables: who holds each seat, and how the
// learner's choices are made. Every actor shares one behaviour.

#ifndef ZIMO_TRAINING_ROLLOUT_BEHAVIOUR_H_
#define ZIMO_TRAINING_ROLLOUT_BEHAVIOUR_H_

#include <array>
#include <memory>
#include <optional>
#include <span>

#include "base/random.h"
#include "base/status.h"
#include "env/table/match.h"
#include "env/table/table.h"
#include "training/rollout/logged_hands.h"
#include "training/rollout/opponent_pool.h"
#include "training/rollout/shortlist.h"

namespace zimo {

struct Situation {
  const Table& table;
  HandAddress hand;
  const ScriptedHand::Step* logged;  // Null unless the table follows a log.
  // The logits of the behaviour's adviser, if a device has worked them out.
  std::span<const float> advice = {};
};

// Whose decision it is.
struct Control {
  // One of these is set if it is not the learner's.
  std::optional<Action> action = {};
  const Adviser* opponent = nullptr;
  bool against_opponents = false;
};

struct Choice {
  Shortlist shortlist = {};
  int chosen = 0;  // A place in the shortlist.
  bool learnt_from = true;
  // By slot: what to take from its scaled advantage.
  std::array<float, Features::kSlots> penalties = {};
  std::optional<float> anchor_distance = {};
};

class Behaviour {
 public:
  struct Traits {
    bool asks_policy = true;
    bool follows_logs = false;
    bool has_style = true;  // The config's style adds to the rewards.
    // A seat with one legal action has a value too, if the values are to ship.
    bool values_forced_moves = false;
  };

  virtual ~Behaviour() = default;

  virtual Traits traits() const = 0;
  // The teacher or anchor whom it asks at each choice, or null.
  virtual const Adviser* adviser() const { return nullptr; }
  virtual Control ControlOf(const Situation& situation) const = 0;
  // `logits` has one for each legal action, if it asks the policy.
  virtual Choice Choose(const Situation& situation,
                        std::span<const float> logits,
                        Random& random) const = 0;
};

// For the checkpoint's current stage. Both arguments must outlive it, and it
// follows their changes.
StatusOr<std::unique_ptr<Behaviour>> MakeBehaviour(
    const proto::Checkpoint& checkpoint, const OpponentPool& opponents);

}  // namespace zimo

#endif  // ZIMO_TRAINING_ROLLOUT_BEHAVIOUR_H_
