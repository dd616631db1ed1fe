// How a network sees a decision. The policy and the values see it through an
// encoder, as a bot does. The critic also sees what is hidden.

#ifndef ZIMO_TRAINING_ROLLOUT_OBSERVER_H_
#define ZIMO_TRAINING_ROLLOUT_OBSERVER_H_

#include <cstdint>
#include <memory>
#include <span>

#include "env/critic/prospects.h"
#include "env/observation/encoder.h"
#include "env/table/table.h"
#include "training/networks/batch.h"
#include "training/rollout/look_ahead_row.h"
#include "training/rollout/shortlist.h"

namespace zimo {

namespace proto {
class NetworkConfig;
}  // namespace proto

// All that a network's inputs may be made from.
struct Observed {
  const Table& table;
  LookAheadRow look_ahead;
  Prospects& prospects;
  bool against_opponents;
};

class Observer {
 public:
  virtual ~Observer() = default;

  virtual std::span<const EncoderInput> inputs() const = 0;
  // Adds the decision with those choices, or with every legal one if null.
  virtual void Add(const Observed& decision, const Shortlist* choices,
                   Batch& batch) const = 0;
};

std::unique_ptr<Observer> MakeSeatObserver(const Encoder& encoder,
                                           float value_scale);
std::unique_ptr<Observer> MakeCriticObserver(const proto::NetworkConfig& config,
                                             const LookAheadLayout& layout);
// For the critic of a CriticFile.
std::unique_ptr<Observer> MakeOwnCriticObserver(const Encoder& encoder,
                                                float value_scale);

}  // namespace zimo

#endif  // ZIMO_TRAINING_ROLLOUT_OBSERVER_H_
