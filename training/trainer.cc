#include "training/trainer.h"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "training/config.h"
#include "training/cpu/cpu_learner.h"
#include "training/device/device_learner.h"
#include "training/networks/value_network.h"

namespace zimo {
namespace {

constexpr float kHeadStartShaping = 0.3F;
// A short run must still leave the policy time to learn.
constexpr double kLongestWarmupShare = 0.25;

double AnchorPriceOf(const proto::Checkpoint& state) {
  return state.has_anchor_price() ? state.anchor_price() : kFirstAnchorPrice;
}

bool LearnsValuesAt(const TrainConfig& config, double progress) {
  const double share = config.values().share();
  return share > 0 && progress >= 1 - share;
}

Schedule ScheduleAt(const TrainConfig& config, std::int64_t updates,
                    double progress) {
  const proto::PpoConfig& ppo = config.ppo();
  const double value_share = config.values().share();
  if (LearnsValuesAt(config, progress)) {
    return {.learning_rate = ppo.learning_rate() * (1 - progress) / value_share,
            .policy_loss = PolicyLoss::kNone};
  }
  progress /= 1 - value_share;
  Schedule schedule = {.learning_rate = ppo.learning_rate() * (1 - progress),
                       .entropy = ppo.entropy() * (1 - progress),
                       .log_barrier = ppo.log_barrier() * (1 - progress)};
  const bool taught = !config.teacher().agent().empty();
  if (!config.logs().files().empty() ||
      (taught && progress < config.teacher().share())) {
    schedule.policy_loss = PolicyLoss::kImitation;
  } else if (config.init().empty()) {
    if (updates < ppo.head_start_updates()) {
      schedule.reward_shaping = kHeadStartShaping;
    }
  } else if (updates < ppo.critic_warmup_updates() &&
             progress < kLongestWarmupShare) {
    schedule.policy_loss = PolicyLoss::kNone;
  }
  return schedule;
}

}  // namespace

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
  // Both hold references into the state that is about to be replaced.
  learner_.reset();
  workers_.ClearActors();
  state_ = std::move(checkpoint);
  state_.set_processes(group_.size());

  const TrainConfig& config = state_.config();
  ZIMO_ASSIGN_OR_RETURN(const LoadedNetworks networks, LoadNetworks(state_));
  ZIMO_ASSIGN_OR_RETURN(learner_, make_learner_({config, state_.learner(),
                                                 networks, workers_, group_}));
  ZIMO_ASSIGN_OR_RETURN(opponents_, OpponentPool::Load(family_.base(), state_));
  if (!state_.teacher().name().empty()) {
    ZIMO_ASSIGN_OR_RETURN(teacher_,
                          LoadAgent(family_.base(), state_.teacher()));
  }
  if (!state_.anchor().name().empty()) {
    ZIMO_ASSIGN_OR_RETURN(anchor_, LoadAgent(family_.base(), state_.anchor()));
  }
  rota_ = RoomRota(family_, config.base_room_share());
  ZIMO_RETURN_IF_ERROR(LoadLogs());
  const Minibatch kept = learner_->EmptyMinibatch();
  for (int worker = 0; worker < threads(); ++worker) {
    const auto [begin, end] = workers_.Share(worker, config.tables());
    ZIMO_ASSIGN_OR_RETURN(
        std::unique_ptr<Actor> actor,
        Actor::Create(state_, networks, kept, rota_, logs(),
                      group_.rank() * config.tables() + begin, end - begin));
    workers_.AddActor(std::move(actor));
  }
  return Ok();
}

Status Trainer::LoadLogs() {
  if (logs_ || state_.config().logs().files().empty()) return Ok();
  ZIMO_ASSIGN_OR_RETURN(LoggedHands logs,
                        LoggedHands::Load(state_.config(), rota_));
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

// Returns the distance that the rollout kept.
StatusOr<double> Trainer::RepriceAnchor() {
  double own = 0;
  for (int worker = 0; worker < threads(); ++worker) {
    own += workers_.actor(worker).anchor_distance();
  }
  ZIMO_ASSIGN_OR_RETURN(const std::vector<std::string> ranks,
                        group_.Gather(absl::StrCat(own / threads())));
  double distance = 0;
  for (const std::string& text : ranks) {
    distance += std::strtod(text.c_str(), nullptr) / group_.size();
  }
  state_.set_anchor_price(NextAnchorPrice(AnchorPriceOf(state_), distance,
                                          state_.config().anchor().distance()));
  return distance;
}

// A finished run that is given a larger budget goes back to its policy, and its
// values no longer hold.
Status Trainer::SetLearningValues(bool wanted) {
  if (wanted == state_.learner().has_values()) return Ok();
  ZIMO_ASSIGN_OR_RETURN(proto::Checkpoint checkpoint, Save());
  proto::LearnerState& learner = *checkpoint.mutable_learner();
  learner.clear_values();
  if (wanted) {
    ZIMO_ASSIGN_OR_RETURN(Network policy, NetworkIn(learner.policy()));
    *learner.mutable_values() = FirstState(ValueNetworkFrom(std::move(policy)));
  }
  return Load(std::move(checkpoint));
}

StatusOr<UpdateReport> Trainer::Update(double progress) {
  ZIMO_RETURN_IF_ERROR(
      SetLearningValues(LearnsValuesAt(state_.config(), progress)));
  const TrainConfig& config = state_.config();
  const Schedule schedule = ScheduleAt(config, state_.updates(), progress);
  const bool taught = schedule.policy_loss == PolicyLoss::kImitation;
  const Anchor anchor = {
      schedule.policy_loss == PolicyLoss::kPpo ? anchor_.get() : nullptr,
      static_cast<float>(AnchorPriceOf(state_))};
  const Clock::time_point start = Clock::now();
  for (int worker = 0; worker < threads(); ++worker) {
    workers_.actor(worker).StartRollout(opponents_,
                                        taught ? teacher_.get() : nullptr,
                                        anchor, state_.updates());
  }
  ZIMO_RETURN_IF_ERROR(learner_->Play(taught));
  const Clock::time_point played = Clock::now();

  UpdateReport report;
  ZIMO_ASSIGN_OR_RETURN(report.losses, learner_->Learn(schedule));
  report.learning = Clock::now() - played;
  for (int worker = 0; worker < threads(); ++worker) {
    report.stepping += workers_.actor(worker).stepping_time() / threads();
  }
  report.inference = played - start - report.stepping;
  report.parallel = workers_.TakeParallelTime();

  if (anchor.agent != nullptr) {
    ZIMO_ASSIGN_OR_RETURN(report.anchor_distance, RepriceAnchor());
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
  bot.rooms = family_;
  auto& past = *state_.mutable_past_versions();
  proto::Opponent& version = *past.Add();
  version.set_name(absl::StrCat("update ", state_.updates()));
  version.set_bot(SerializeBotFile(bot));
  while (past.size() > config.past_versions()) past.erase(past.begin());
  ZIMO_ASSIGN_OR_RETURN(opponents_, OpponentPool::Load(family_.base(), state_));
  return Ok();
}

StatusOr<proto::Checkpoint> Trainer::Save() {
  proto::TableHistories own;
  for (int worker = 0; worker < threads(); ++worker) {
    workers_.actor(worker).SaveTables(own);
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
  for (int place = 0; place < std::ssize(rota_); ++place) {
    if (!places.contains(place)) continue;
    state_.add_rooms_played(place);
    played.push_back(rota_[place]);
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
