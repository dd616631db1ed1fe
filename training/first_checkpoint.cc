#include "training/first_checkpoint.h"

#include <optional>
#include <vector>

#include "agents/bot/bot_file.h"
#include "base/file.h"
#include "env/room.h"
#include "env/scoring/playable.h"
#include "training/config.h"
#include "training/networks/architecture.h"
#include "training/networks/calibration.h"
#include "training/networks/choices.h"
#include "training/networks/critic_file.h"
#include "training/networks/stored_network.h"
#include "training/networks/value_network.h"
#include "training/rollout/critic_inputs.h"
#include "training/rollout/hand_plan.h"
#include "training/rollout/opponent_pool.h"
#include "training/room_list.h"
#include "training/stages.h"
#include "training/starting_point.h"

namespace zimo {
namespace {

StatusOr<BotFile> NewPolicy(const proto::NetworkConfig& config,
                            const Rules& rules, Random& random) {
  ZIMO_ASSIGN_OR_RETURN(const Architecture architecture,
                        FindArchitecture(config.architecture()));
  BotFile bot;
  ZIMO_ASSIGN_OR_RETURN(bot.encoder, FindEncoder(config.has_observation()
                                                     ? config.observation()
                                                     : architecture.encoder));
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

// The bot that a run must better. It is also the run's result if the run fails
// to, so it must be one that plays the run's rules.
BotFile BotToBetter(const StartingPoint& start, const TrainConfig& config,
                    const Rules& rules) {
  BotFile bot = start.bot;
  const bool same_game =
      start.Covers(rules) && bot.value_scale == ValueScaleOf(config);
  if (!same_game || !TrainsForPoints(config)) bot.values.reset();
  if (same_game) return bot;
  bot.rooms = RoomFamily(rules);
  bot.value_scale = ValueScaleOf(config);
  return bot;
}

// Gives the policy.
StatusOr<BotFile> TakeOver(const RoomFamily& family,
                           const std::vector<Rules>& room_list,
                           proto::Checkpoint& checkpoint) {
  const TrainConfig& config = checkpoint.config();
  ZIMO_ASSIGN_OR_RETURN(const StartingPoint start,
                        StartingPoint::Find(config.init(), family.base()));
  BotFile bot = BotToBetter(start, config, family.base());
  checkpoint.set_start_bot(SerializeBotFile(bot));
  for (int place = 0; place < std::ssize(room_list); ++place) {
    if (start.Covers(room_list[place])) checkpoint.add_rooms_played(place);
  }
  proto::LearnerState& learner = *checkpoint.mutable_learner();
  if (start.HasCriticFor(config, family.base())) {
    const proto::LearnerState& earlier = start.run->learner();
    *learner.mutable_critic() = earlier.critic();
    learner.set_critic_encoder(earlier.critic_encoder());
    learner.set_look_ahead(earlier.look_ahead());
    *learner.mutable_statistics() = earlier.statistics();
    learner.set_reward_unit(earlier.reward_unit());
  } else if (const std::optional<TrainedValues> values = TrainedValuesOf(bot)) {
    learner.set_reward_unit(values->reward_unit);
  }
  bot.values.reset();
  return bot;
}

Status StoreOwnCritic(const std::string& path, const Rules& rules,
                      proto::LearnerState& learner) {
  ZIMO_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path, kMaxBotBytes));
  ZIMO_ASSIGN_OR_RETURN(const CriticFile critic,
                        ParseCriticFile(bytes, ActionCount(rules)).In(path));
  *learner.mutable_critic() = FirstState(critic.network);
  learner.set_critic_encoder(NameWithVersion(*critic.encoder));
  return Ok();
}

}  // namespace

StatusOr<proto::Checkpoint> FirstCheckpoint(const TrainConfig& config) {
  proto::Checkpoint checkpoint;
  *checkpoint.mutable_config() = config;
  PlanStages(checkpoint);
  ZIMO_ASSIGN_OR_RETURN(const RoomFamily family, FamilyOf(config));
  ZIMO_RETURN_IF_ERROR(CheckPlayable(family.base()).In("rules"));
  ZIMO_RETURN_IF_ERROR(StoreRandomRooms(checkpoint));
  ZIMO_ASSIGN_OR_RETURN(const std::vector<Rules> room_list,
                        RoomListOf(checkpoint));
  Random random(StreamSeed(config.seed()));
  const bool fresh = config.init().empty();
  const char* source = fresh ? "network" : "init";
  ZIMO_ASSIGN_OR_RETURN(
      BotFile policy,
      (fresh ? NewPolicy(config.network(), family.base(), random)
             : TakeOver(family, room_list, checkpoint))
          .In(source));
  policy.rooms = family;
  if (config.random_rooms() > 0 && !policy.encoder->counts_plain_wins) {
    return BadInput("random_rooms needs a policy that reads routes, not ",
                    policy.encoder->name);
  }
  ZIMO_RETURN_IF_ERROR(CheckTrainable(policy).In(source));

  proto::LearnerState& learner = *checkpoint.mutable_learner();
  if (!learner.has_critic()) {
    const std::string& file = config.network().critic();
    // A policy that reads `features` has that row at hand already.
    learner.set_look_ahead(policy.encoder->name == "features" ? "features"
                                                              : "routes");
    ZIMO_ASSIGN_OR_RETURN(const LookAheadLayout look_ahead,
                          LookAheadLayout::Named(learner.look_ahead()));
    std::optional<Network> critic;
    if (file.empty()) {
      critic = ChoicesNetwork(CriticRow::Inputs(config.network(), look_ahead),
                              CriticWidths(config.network()), random);
    } else {
      ZIMO_RETURN_IF_ERROR(
          StoreOwnCritic(file, family.base(), learner).In("critic"));
    }
    ZIMO_ASSIGN_OR_RETURN(const double reward_unit,
                          Calibrate(room_list, *policy.encoder, look_ahead,
                                    fresh ? &policy.network : nullptr, config,
                                    critic ? &*critic : nullptr));
    if (critic) *learner.mutable_critic() = FirstState(*critic);
    if (learner.reward_unit() == 0) {
      learner.set_reward_unit(config.random_rooms() > 0 ? kUsualSpread
                                                        : reward_unit);
    }
  }
  *learner.mutable_policy() = FirstState(policy.network);
  learner.set_encoder(policy.encoder->name);
  learner.set_encoder_version(policy.encoder->version);
  ZIMO_RETURN_IF_ERROR(StoreAgents(family, checkpoint));
  ZIMO_RETURN_IF_ERROR(StorePositions(family, checkpoint));
  return checkpoint;
}

StatusOr<proto::Checkpoint> ResumedCheckpoint(proto::Checkpoint stored,
                                              const TrainConfig& changes,
                                              const TrainConfig& chosen) {
  // The stored config lacks only the settings that had no effect. The defaults
  // are for any of those that the changes bring into use.
  TrainConfig config = DefaultConfig();
  config.mutable_network()->set_observation(stored.learner().encoder());
  Overlay(stored.config(), config);
  ZIMO_ASSIGN_OR_RETURN(const TrainConfig before, ResolveConfig(config));
  Overlay(changes, config);
  ZIMO_ASSIGN_OR_RETURN(config, ResolveConfig(config, chosen));
  // Formats 1 and 2 worked the stage out from the budget.
  if (stored.stages().empty()) {
    PlanStages(stored);
    AdvanceStage(ShareSpent(before, stored.steps(), stored.seconds()), stored);
  }
  ZIMO_RETURN_IF_ERROR(
      CheckResumable(before, config, HasBegunSelfPlay(stored)));
  *stored.mutable_config() = config;
  ReplanStages(before, stored);
  ZIMO_ASSIGN_OR_RETURN(const RoomFamily family, FamilyOf(config));
  ZIMO_RETURN_IF_ERROR(StoreAgents(family, stored));
  return stored;
}

}  // namespace zimo
