#include "training/rollout/adviser.h"

#include <array>
#include <cstdint>
#include <utility>

namespace zimo {
namespace {

// The bot, at a position whose logits may be known already.
class InformedBot final : public Agent {
 public:
  InformedBot(const Bot& bot, std::span<const float> logits)
      : bot_(bot), logits_(logits) {}

  Action Decide(const SeatView& view, Random& random) const override {
    return Rank(view, random)[0].action;
  }
  Ranking Rank(const SeatView& view, Random& random) const override {
    return logits_.empty() ? bot_.Rank(view, random)
                           : bot_.RankFrom(view, logits_);
  }
  void AddPoints(const SeatView& view, Ranking& ranking) const override {
    bot_.AddPoints(view, ranking);
  }

 private:
  const Bot& bot_;
  const std::span<const float> logits_;
};

}  // namespace

StatusOr<BatchableBot> BatchableBot::Create(const BotFile& file) {
  ZIMO_ASSIGN_OR_RETURN(Bot bot, Bot::Create(file));
  ZIMO_ASSIGN_OR_RETURN(CheckedGraph checked,
                        CheckGraph(file.network, file.encoder->inputs));
  return BatchableBot(std::move(bot), file.network, std::move(checked));
}

BatchableBot::BatchableBot(Bot bot, Network network, CheckedGraph checked)
    : bot_(std::move(bot)),
      network_(std::move(network)),
      checked_(std::move(checked)) {}

void BatchableBot::AddTo(Batch& batch, const SeatView& view) const {
  std::array<std::uint8_t, kMaxRowBytes> row;
  bot_.Encode(view, row.data());
  batch.AddDecision(row.data());
  batch.AddChoices(row.data(), view.legal());
}

StatusOr<Adviser> Adviser::Load(const Rules& rules,
                                const proto::Opponent& stored) {
  Adviser adviser;
  if (stored.bot().empty()) {
    ZIMO_ASSIGN_OR_RETURN(adviser.agent_,
                          MakeAgent(stored.name(), rules, Coverage::kWaived));
    return adviser;
  }
  ZIMO_ASSIGN_OR_RETURN(const BotFile file, ParseBotFile(stored.bot()));
  ZIMO_ASSIGN_OR_RETURN(BatchableBot bot, BatchableBot::Create(file));
  adviser.bot_ = std::make_unique<BatchableBot>(std::move(bot));
  if (!stored.endings().empty()) {
    ZIMO_ASSIGN_OR_RETURN(adviser.endings_, ParseAgentName(stored.endings()));
  }
  adviser.agent_ = adviser.BotWith({});
  return adviser;
}

std::unique_ptr<Agent> Adviser::BotWith(std::span<const float> logits) const {
  return WithEndings(std::make_unique<InformedBot>(bot_->bot(), logits),
                     endings_);
}

Action Adviser::Decide(const SeatView& view, std::span<const float> logits,
                       Random& random) const {
  if (logits.empty()) return agent_->Decide(view, random);
  return BotWith(logits)->Decide(view, random);
}

Ranking Adviser::Rank(const SeatView& view, std::span<const float> logits,
                      Random& random) const {
  if (logits.empty()) return agent_->Rank(view, random);
  return BotWith(logits)->Rank(view, random);
}

}  // namespace zimo
