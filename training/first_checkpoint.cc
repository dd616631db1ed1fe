#include "training/first_checkpoint.h"

#include "agents/bot/bot_file.h"
#include "agents/roster.h"
#include "env/room.h"
#include "training/config.h"
#include "training/networks/architecture.h"
#include "training/networks/calibration.h"
#include "training/networks/choices.h"
#include "training/networks/stored_network.h"
#include "training/rollout/critic_inputs.h"
#include "training/rollout/hand_plan.h"
#include "training/rollout/opponent_pool.h"

namespace zimo {
namespace {

StatusOr<BotFile> NewPolicy(const proto::NetworkConfig& config,
                            const Rules& rules, Random& random) {
  ZIMO_ASSIGN_OR_RETURN(const Architecture architecture,
                        FindArchitecture(config.architecture()));
  BotFile bot;
  ZIMO_ASSIGN_OR_RETURN(bot.encoder, FindEncoder(architecture.encoder));
  ZIMO_ASSIGN_OR_RETURN(
      bot.network,
      architecture.make({config, *bot.encoder, ActionCount(rules), random}));
  return bot;
}

// It is better to learn now that no bot file could hold the result.
Status CheckTrainable(const BotFile& policy) {
  ZIMO_RETURN_IF_ERROR(ParseBotFile(SerializeBotFile(policy)).status());
  if (CountTrainedWeights(policy.network) > 0) return Ok();
  return BadInput("it has no weights to train");
}

}  // namespace

StatusOr<proto::Checkpoint> FirstCheckpoint(const TrainConfig& config) {
  ZIMO_ASSIGN_OR_RETURN(const RoomFamily family, FamilyOf(config));
  Random random(StreamSeed(config.seed()));
  const bool fresh = config.init().empty();
  const char* source = fresh ? "network" : "init";
  ZIMO_ASSIGN_OR_RETURN(
      BotFile policy,
      (fresh ? NewPolicy(config.network(), family.base(), random)
             : FindBotFile(config.init(), family.base()))
          .In(source));
  policy.rooms = family;
  ZIMO_RETURN_IF_ERROR(CheckTrainable(policy).In(source));
  Network critic = ChoicesNetwork(CriticRow::Inputs(config.network()),
                                  CriticWidths(config.network()), random);
  ZIMO_ASSIGN_OR_RETURN(
      const double reward_unit,
      Calibrate(RoomRota(family, config.base_room_share()), *policy.encoder,
                fresh ? &policy.network : nullptr, config.network(), critic));

  proto::Checkpoint checkpoint;
  *checkpoint.mutable_config() = config;
  proto::LearnerState& learner = *checkpoint.mutable_learner();
  *learner.mutable_policy() = FirstState(policy.network);
  *learner.mutable_critic() = FirstState(critic);
  learner.set_reward_unit(reward_unit);
  learner.set_encoder(policy.encoder->name);
  learner.set_encoder_version(policy.encoder->version);
  ZIMO_RETURN_IF_ERROR(StoreAgents(family.base(), checkpoint));
  ZIMO_RETURN_IF_ERROR(StorePositions(family, checkpoint));
  return checkpoint;
}

}  // namespace zimo
