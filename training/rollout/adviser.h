// An agent that a run consults: an opponent, a teacher or an anchor. If it is a
// bot, a device can work out its logits for many positions at once.

#ifndef ZIMO_TRAINING_ROLLOUT_ADVISER_H_
#define ZIMO_TRAINING_ROLLOUT_ADVISER_H_

#include <memory>
#include <span>

#include "agents/agent.h"
#include "agents/bot/bot.h"
#include "agents/roster.h"
#include "base/status.h"
#include "proto/checkpoint.pb.h"
#include "training/networks/batch.h"

namespace zimo {

// A bot whose network can be run on a batch.
class BatchableBot {
 public:
  static StatusOr<BatchableBot> Create(const BotFile& file);

  const Bot& bot() const { return bot_; }
  const Network& network() const { return network_; }
  const CheckedGraph& checked() const { return checked_; }

  Batch EmptyBatch() const { return {checked_, bot_.encoder().inputs}; }
  // With every legal action.
  void AddTo(Batch& batch, const SeatView& view) const;

 private:
  BatchableBot(Bot bot, Network network, CheckedGraph checked);

  Bot bot_;
  Network network_;
  CheckedGraph checked_;
};

class Adviser {
 public:
  static StatusOr<Adviser> Load(const Rules& rules,
                                const proto::Opponent& stored);

  // Null for a scripted agent.
  const BatchableBot* bot() const { return bot_.get(); }

  // `logits` are the bot's for this view, or empty to work them out here.
  Action Decide(const SeatView& view, std::span<const float> logits,
                Random& random) const;
  Ranking Rank(const SeatView& view, std::span<const float> logits,
               Random& random) const;

 private:
  std::unique_ptr<Agent> BotWith(std::span<const float> logits) const;

  std::unique_ptr<BatchableBot> bot_;
  AgentName endings_;
  std::unique_ptr<Agent> agent_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_ROLLOUT_ADVISER_H_
