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
Status StoreAgent(const std::string& name, const RoomFamily& family,
                  Coverage coverage, proto::Opponent& stored) {
  if (stored.name() == name) return Ok();
  stored.Clear();
  if (name.empty()) return Ok();
  ZIMO_ASSIGN_OR_RETURN(const AgentName parsed, ParseAgentName(name));
  stored.set_name(name);
  if (IsBuiltInAgent(parsed.agent) && !IsShippedAgent(parsed.agent)) {
    return Ok();
  }
  ZIMO_ASSIGN_OR_RETURN(const BotFile file,
                        FindBotFile(parsed.agent, family.base(), coverage));
  ZIMO_ASSIGN_OR_RETURN(const Bot bot, Bot::Create(file));
  for (const Rules& room : family.Rooms()) {
    const Status covered =
        coverage == Coverage::kWaived ? Ok() : bot.Covers(room);
    if (covered.ok()) continue;
    return BadInput(covered.message(), "; insist with --any-rules");
  }
  stored.set_bot(SerializeBotFile(file));
  stored.set_endings(name.substr(parsed.agent.size()));
  return Ok();
}

}  // namespace

Status StoreAgents(const RoomFamily& family, proto::Checkpoint& checkpoint) {
  const proto::TrainConfig& config = checkpoint.config();
  const Coverage coverage = CoverageFor(config.any_rules());
  const auto known = std::exchange(*checkpoint.mutable_fixed_opponents(), {});
  for (const std::string& name : config.opponents().agents()) {
    if (name.empty()) return BadInput("opponents: an agent has no name");
    proto::Opponent& opponent = *checkpoint.add_fixed_opponents();
    const auto stored = std::ranges::find(known, name, &proto::Opponent::name);
    if (stored != known.end()) opponent = *stored;
    ZIMO_RETURN_IF_ERROR(
        StoreAgent(name, family, coverage, opponent).In("opponents"));
  }
  // A bot that is being adapted to other rules may be its own anchor.
  const std::string& anchor = config.anchor().bot();
  ZIMO_RETURN_IF_ERROR(
      StoreAgent(anchor, family,
                 anchor == config.init() ? Coverage::kWaived : coverage,
                 *checkpoint.mutable_anchor())
          .In("anchor"));
  return StoreAgent(config.teacher().agent(), family, coverage,
                    *checkpoint.mutable_teacher())
      .In("teacher");
}

StatusOr<OpponentPool> OpponentPool::Load(const Rules& rules,
                                          const proto::Checkpoint& checkpoint) {
  OpponentPool pool;
  pool.share_ = checkpoint.config().opponents().share();
  for (const auto* list :
       {&checkpoint.fixed_opponents(), &checkpoint.past_versions()}) {
    for (const proto::Opponent& opponent : *list) {
      ZIMO_ASSIGN_OR_RETURN(pool.members_.emplace_back(),
                            Adviser::Load(rules, opponent));
    }
  }
  return pool;
}

Lineup OpponentPool::LineupFor(HandAddress hand, int players) const {
  if (members_.empty()) return {};
  Random random(StreamSeed(hand.seed, hand.table, hand.hand, kLineupStream));
  if (random.Uniform() >= share_) return {};
  const auto learner = static_cast<Seat>(random.Below(players));
  return {&members_[random.Below(static_cast<int>(members_.size()))], learner};
}

}  // namespace zimo
