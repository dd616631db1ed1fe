#include "training/rollout/opponent_pool.h"

#include <algorithm>
#include <string>
#include <utility>

#include "agents/bot/bot.h"
#include "agents/roster.h"
#include "training/rollout/streams.h"

namespace zimo {
namespace {

// Leaves `stored` as it is if it has that name already.
Status StoreAgent(const std::string& name, const Rules& rules,
                  proto::Opponent& stored) {
  if (stored.name() == name) return Ok();
  stored.Clear();
  if (name.empty()) return Ok();
  ZIMO_ASSIGN_OR_RETURN(const auto agent,
                        MakeAgent(name, rules, Coverage::kWaived));
  stored.set_name(name);
  if (dynamic_cast<const Bot*>(agent.get()) != nullptr) {
    ZIMO_ASSIGN_OR_RETURN(const BotFile file, FindBotFile(name, rules));
    stored.set_bot(SerializeBotFile(file));
  }
  return Ok();
}

}  // namespace

Status StoreAgents(const Rules& rules, proto::Checkpoint& checkpoint) {
  const auto known = std::exchange(*checkpoint.mutable_fixed_opponents(), {});
  for (const std::string& name : checkpoint.config().opponents().agents()) {
    if (name.empty()) return BadInput("opponents: an agent has no name");
    proto::Opponent& opponent = *checkpoint.add_fixed_opponents();
    const auto stored = std::ranges::find(known, name, &proto::Opponent::name);
    if (stored != known.end()) opponent = *stored;
    ZIMO_RETURN_IF_ERROR(StoreAgent(name, rules, opponent).In("opponents"));
  }
  ZIMO_RETURN_IF_ERROR(StoreAgent(checkpoint.config().anchor().bot(), rules,
                                  *checkpoint.mutable_anchor())
                           .In("anchor"));
  return StoreAgent(checkpoint.config().teacher().agent(), rules,
                    *checkpoint.mutable_teacher())
      .In("teacher");
}

StatusOr<std::unique_ptr<Agent>> LoadAgent(const Rules& rules,
                                           const proto::Opponent& stored) {
  if (stored.bot().empty()) {
    return MakeAgent(stored.name(), rules, Coverage::kWaived);
  }
  ZIMO_ASSIGN_OR_RETURN(const BotFile file, ParseBotFile(stored.bot()));
  ZIMO_ASSIGN_OR_RETURN(Bot bot, Bot::Create(file));
  return std::make_unique<Bot>(std::move(bot));
}

StatusOr<OpponentPool> OpponentPool::Load(const Rules& rules,
                                          const proto::Checkpoint& checkpoint) {
  OpponentPool pool;
  pool.share_ = checkpoint.config().opponents().share();
  for (const auto* list :
       {&checkpoint.fixed_opponents(), &checkpoint.past_versions()}) {
    for (const proto::Opponent& opponent : *list) {
      ZIMO_ASSIGN_OR_RETURN(pool.agents_.emplace_back(),
                            LoadAgent(rules, opponent));
    }
  }
  return pool;
}

Lineup OpponentPool::LineupFor(HandAddress hand, int players) const {
  if (agents_.empty()) return {};
  Random random(StreamSeed(hand.seed, hand.table, hand.hand, kLineupStream));
  if (random.Uniform() >= share_) return {};
  const auto learner = static_cast<Seat>(random.Below(players));
  return {agents_[random.Below(static_cast<int>(agents_.size()))].get(),
          learner};
}

}  // namespace zimo
