#include "training/trainer.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "env/scoring/stake.h"
#include "training/config.h"
#include "training/cpu/cpu_learner.h"
#include "training/device/device_learner.h"
#include "training/gather.h"
#include "training/networks/value_network.h"
#include "training/rollout/anchor.h"
#include "training/room_list.h"
#include "training/running_statistics.h"
#include "training/stages.h"
#include "training/starting_point.h"

namespace zimo {

StatusOr<std::unique_ptr<Trainer>> Trainer::Create(proto::Checkpoint checkpoint,
                                                   ProcessGroup& group,
                                                   LearnerMaker make_learner) {
  const TrainConfig& config = checkpoint.config();
  ZIMO_ASSIGN_OR_RETURN(RoomFamily family, FamilyOf(config));
  if (make_learner == nullptr) {
    make_learner =
        config.device() == "cpu" ? MakeCpuLearner : MakeDeviceLearner;
  }
  std::unique_ptr<Trainer> trainer(new Trainer(
      std::move(family), std::min(ThreadsOf(config), config.tables()), group,
      make_learner));
  if (!checkpoint.start_bot().empty()) {
    ZIMO_ASSIGN_OR_RETURN(trainer->start_bot_,
                          ParseBotFile(checkpoint.start_bot()));
  }
  ZIMO_RETURN_IF_ERROR(trainer->Load(std::move(checkpoint)));
  return trainer;
}

Trainer::Trainer(RoomFamily family, int threads, ProcessGroup& group,
                 LearnerMaker make_learner)
    : family_(std::move(family)),
      group_(group),
      make_learner_(make_learner),
      workers_(threads) {}

Status Trainer::Load(proto::Checkpoint checkpoint) {
  // These hold references into the state that is about to be replaced.
  learner_.reset();
  workers_.ClearActors();
  behaviour_.reset();
  state_ = std::move(checkpoint);
  state_.set_processes(group_.size());
  ZIMO_RETURN_IF_ERROR(PrepareValues());

  const TrainConfig& config = state_.config();
  ZIMO_ASSIGN_OR_RETURN(const LoadedNetworks networks, LoadNetworks(state_));
  ZIMO_ASSIGN_OR_RETURN(learner_, make_learner_({config, state_.learner(),
                                                 networks, workers_, group_}));
  ZIMO_ASSIGN_OR_RETURN(behaviour_, MakeBehaviour(state_, opponents_));
  ZIMO_RETURN_IF_ERROR(LoadAdvisers());
  ZIMO_ASSIGN_OR_RETURN(room_list_, RoomListOf(state_));
  ZIMO_ASSIGN_OR_RETURN(const Room base, Room::Create(family_.base()));
  points_per_unit_ = static_cast<float>(state_.learner().reward_unit()) *
                     StakeOf(base, networks.counts_plain_wins);
  ZIMO_RETURN_IF_ERROR(LoadLogs());
  const Minibatch kept = learner_->EmptyMinibatch();
  const int actors =
      std::min(threads() * learner_->actors_per_thread(), config.tables());
  for (int index = 0; index < actors; ++index) {
    const int begin = config.tables() * index / actors;
    const int end = config.tables() * (index + 1) / actors;
    ZIMO_ASSIGN_OR_RETURN(
        std::unique_ptr<Actor> actor,
        Actor::Create({state_, networks, *behaviour_, kept, room_list_, logs()},
                      group_.rank() * config.tables() + begin, end - begin));
    workers_.AddActor(std::move(actor));
  }
  return Ok();
}

Status Trainer::LoadAdvisers() {
  ZIMO_ASSIGN_OR_RETURN(opponents_, OpponentPool::Load(family_.base(), state_));
  std::vector<const Adviser*> advisers;
  for (const Adviser& opponent : opponents_.members()) {
    advisers.push_back(&opponent);
  }
  if (const Adviser* own = behaviour_->adviser()) advisers.push_back(own);
  ZIMO_ASSIGN_OR_RETURN(batched_advisers_, learner_->TakeOn(advisers));
  return Ok();
}

Status Trainer::LoadLogs() {
  if (logs_ || state_.config().logs().files().empty()) return Ok();
  ZIMO_ASSIGN_OR_RETURN(LoggedHands logs,
                        LoggedHands::Load(state_.config(), room_list_));
  if (state_.has_logs_checksum()) {
    state_.clear_logs_checksum();
    state_.clear_tables();
  }
  if (state_.has_logged_hands_checksum() &&
      state_.logged_hands_checksum() != logs.checksum) {
    return BadInput("cannot resume, as the logs are not those that the run ",
                    "began with; start a new run, perhaps with --init");
  }
  state_.set_logged_hands_checksum(logs.checksum);
  logs_ = std::move(logs);
  return Ok();
}

// The state has a value network during its stage, and at no other time.
Status Trainer::PrepareValues() {
  proto::LearnerState& learner = *state_.mutable_learner();
  if (CurrentStage(state_) != Stage::VALUES) {
    learner.clear_values();
    return Ok();
  }
  std::optional<TrainedValues> kept;
  if (start_bot_) kept = TrainedValuesOf(*start_bot_);
  values_are_kept_ =
      kept && kept->reward_unit == static_cast<float>(learner.reward_unit());
  if (learner.has_values()) return Ok();
  ZIMO_ASSIGN_OR_RETURN(const Network policy, NetworkIn(learner.policy()));
  *learner.mutable_values() =
      FirstState(values_are_kept_ ? kept->network : ValueNetworkFrom(policy));
  learner.set_plays_for_points(TrainsForPoints(state_.config()));
  return Ok();
}

void Trainer::DropValuesIfTooFewSteps(double progress) {
  const TrainConfig& config = state_.config();
  const double share = ValuesShare(state_);
  // A budget of time is counted in updates only once the pace is known.
  const bool is_known = progress >= (config.has_steps() ? 0 : 0.5);
  if (share == 0 || share == 1 || CurrentStage(state_) == Stage::VALUES ||
      !is_known || state_.updates() == 0) {
    return;
  }
  const double updates =
      std::floor(share * static_cast<double>(state_.updates()) / progress);
  if (updates * MinibatchesPerEpoch(config) * config.ppo().epochs() <
      LeastValueSteps(config.ppo().minibatch())) {
    DropValuesStage(state_);
  }
}

StatusOr<RolloutSums> Trainer::Play(UpdateReport& report) {
  const Clock::time_point start = Clock::now();
  const LuckWeights luck_multiples =
      LuckMultiples(state_.learner().statistics());
  for (int index = 0; index < workers_.actors(); ++index) {
    workers_.actor(index).StartRollout(state_.updates(), luck_multiples,
                                       batched_advisers_);
  }
  ZIMO_RETURN_IF_ERROR(PlayRollout(*learner_, state_.config().rollout_steps()));
  RolloutSums own;
  for (int index = 0; index < workers_.actors(); ++index) {
    own += workers_.actor(index).sums();
    report.stepping += workers_.actor(index).stepping_time() / threads();
  }
  report.inference = Clock::now() - start - report.stepping;
  return SumOverGroup<RolloutSums>(group_, own);
}

StatusOr<UpdateReport> Trainer::Update(double progress) {
  if (StageIsOver(state_, progress)) {
    ZIMO_ASSIGN_OR_RETURN(proto::Checkpoint checkpoint, Save());
    AdvanceStage(progress, checkpoint);
    ZIMO_RETURN_IF_ERROR(Load(std::move(checkpoint)));
  }
  const TrainConfig& config = state_.config();
  UpdateReport report;
  report.stage = CurrentStage(state_);
  ZIMO_ASSIGN_OR_RETURN(report.rollout, Play(report));
  const RolloutSums& rollout = report.rollout;

  const Clock::time_point start = Clock::now();
  proto::RunningStatistics& statistics =
      *state_.mutable_learner()->mutable_statistics();
  report.objective = ObjectiveAt(state_, progress, values_are_kept_);
  report.objective.points_per_unit = points_per_unit_;
  report.objective.advantage_scale = AdvantageScale(statistics, rollout);
  ZIMO_ASSIGN_OR_RETURN(
      report.losses,
      LearnFromRollout(*learner_, workers_, config, report.objective));
  report.learning = Clock::now() - start;
  report.parallel = workers_.TakeParallelTime();

  // The statistics are the critic's, which rests while the values are learnt.
  if (report.stage != Stage::VALUES) Remember(rollout, statistics);
  if (rollout.anchored > 0) {
    UpdateAnchorMultiplier(rollout.anchor_distance / rollout.anchored, state_);
  }
  state_.set_updates(state_.updates() + 1);
  state_.set_steps(steps() + std::int64_t{group_.size()} * config.tables() *
                                 config.rollout_steps());
  ZIMO_RETURN_IF_ERROR(KeepPastVersion());
  return report;
}

Status Trainer::KeepPastVersion() {
  const proto::OpponentConfig& config = state_.config().opponents();
  if (config.past_versions() == 0 ||
      state_.updates() % config.updates_between_versions() != 0) {
    return Ok();
  }
  ZIMO_ASSIGN_OR_RETURN(BotFile bot, CurrentBot());
  // It is seated in every room, whichever had been played by the last save.
  if (!bot.rooms.is_general()) bot.rooms = family_;
  auto& past = *state_.mutable_past_versions();
  proto::Opponent& version = *past.Add();
  version.set_name(absl::StrCat("update ", state_.updates()));
  version.set_bot(SerializeBotFile(bot));
  while (past.size() > config.past_versions()) past.erase(past.begin());
  return LoadAdvisers();
}

StatusOr<proto::Checkpoint> Trainer::Save() {
  proto::TableHistories own;
  for (int index = 0; index < workers_.actors(); ++index) {
    workers_.actor(index).SaveTables(own);
  }
  ZIMO_ASSIGN_OR_RETURN(const std::vector<std::string> ranks,
                        group_.Gather(own.SerializeAsString()));
  // Joining serialized messages joins their lists.
  proto::TableHistories all;
  if (!all.ParseFromString(absl::StrJoin(ranks, ""))) {
    return Failure("a process sent bad tables");
  }
  NoteRoomsPlayed(all);
  proto::Checkpoint checkpoint = state_;
  *checkpoint.mutable_tables() = all.tables();
  learner_->Save(*checkpoint.mutable_learner());
  return checkpoint;
}

void Trainer::NoteRoomsPlayed(const proto::TableHistories& tables) {
  std::set<int> places(state_.rooms_played().begin(),
                       state_.rooms_played().end());
  places.insert(tables.rooms_played().begin(), tables.rooms_played().end());
  state_.clear_rooms_played();
  std::vector<Rules> played;
  for (int place = 0; place < std::ssize(room_list_); ++place) {
    if (!places.contains(place)) continue;
    state_.add_rooms_played(place);
    played.push_back(room_list_[place]);
  }
  const std::vector<std::string> unplayed = UnplayedOptions(family_, played);
  state_.mutable_unplayed_options()->Assign(unplayed.begin(), unplayed.end());
}

StatusOr<BotFile> Trainer::CurrentBot() const {
  proto::Checkpoint now = state_;
  learner_->Save(*now.mutable_learner());
  return BotIn(now);
}

}  // namespace zimo
