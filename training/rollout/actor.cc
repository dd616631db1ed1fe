#include "training/rollout/actor.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "env/scoring/stake.h"
#include "eval/arena.h"
#include "training/rollout/critic_inputs.h"
#include "training/rollout/streams.h"
#include "training/rollout/style.h"
#include "training/rollout/teacher.h"

namespace zimo {
namespace {

// No table plays this many hands in one rollout.
constexpr std::uint64_t kHandsReservedPerUpdate = 1 << 16;
// A seat nearly always has its next decision within this many steps.
constexpr int kStepsToSettle = 6;

// While values are learnt, one seat in half of the hands sometimes plays at
// random, to find out what other actions lead to.
constexpr float kExploration = 0.25F;

// Against a logged action's 0, this leaves the others no probability to speak
// of.
constexpr float kUnloggedLogit = -40;

bool IsPartWayThrough(const ScriptedHand& script, const std::string& actions) {
  return actions.size() < script.steps.size() &&
         std::equal(
             actions.begin(), actions.end(), script.steps.begin(),
             [](unsigned char id, const ScriptedHand::Step& step) {
               return id == step.action.id();
             });
}

}  // namespace

StatusOr<std::unique_ptr<Actor>> Actor::Create(
    const proto::Checkpoint& checkpoint, const LoadedNetworks& networks,
    const Minibatch& kept, std::vector<Rules> rooms, const LoggedHands* logs,
    int first_table, int tables) {
  const VectorEnvOptions options = {
      .rooms = std::move(rooms),
      .tables = tables,
      .seed = WallSeed(WallsFor::kTraining, checkpoint.config().seed()),
      .observation = Observation::kFeatures,
      .dealing = Dealing::kSampled,
      .first_table = static_cast<std::uint64_t>(first_table)};
  ZIMO_ASSIGN_OR_RETURN(auto env, VectorEnv::Create(options));
  std::unique_ptr<Actor> actor(
      new Actor(checkpoint, networks, kept, options, std::move(env)));
  ZIMO_ASSIGN_OR_RETURN(
      actor->planner_,
      HandPlanner::Create(checkpoint, actor->env_->rooms(), logs));
  actor->follows_logs_ = logs != nullptr && !actor->learns_values_;
  ZIMO_RETURN_IF_ERROR(actor->LoadTables(checkpoint));
  return actor;
}

Actor::Actor(const proto::Checkpoint& checkpoint,
             const LoadedNetworks& networks, const Minibatch& kept,
             const VectorEnvOptions& options, std::unique_ptr<VectorEnv> env)
    : config_(checkpoint.config()),
      encoder_(*networks.encoder),
      reads_features_(ObservationOf(encoder_) == options.observation),
      learns_values_(checkpoint.learner().has_values()),
      reward_unit_(static_cast<float>(checkpoint.learner().reward_unit())),
      wall_seed_(options.seed),
      first_table_(options.first_table),
      env_(std::move(env)),
      storage_(*env_, {.critic = false, .random_actions = false}),
      buffers_(storage_.buffers()),
      histories_(options.tables),
      prospects_(options.tables),
      rooms_(options.tables),
      scripts_(options.tables),
      policy_batch_(EmptyBatch(networks.policy)),
      critic_batch_(EmptyBatch(networks.critic)),
      actions_(options.tables),
      style_rewards_(
          HasStyle(config_.style()) && !learns_values_ ? options.tables : 0),
      experience_(kept.policy, kept.critic) {}

Status Actor::LoadTables(const proto::Checkpoint& checkpoint) {
  for (int index = 0; index < env_->size(); ++index) {
    proto::TableHistory& history = histories_[index];
    const int stored = static_cast<int>(first_table_) + index;
    if (stored < checkpoint.tables_size()) {
      history = checkpoint.tables(stored);
    } else {
      // A table added on resuming skips any walls that it once had.
      history.set_hand_number(checkpoint.updates() * kHandsReservedPerUpdate);
    }
    if (follows_logs_) history.set_planned(true);
    ZIMO_RETURN_IF_ERROR(SetUpTable(index, /*new_hand=*/false));
  }
  return env_->Observe(buffers_);
}

HandAddress Actor::AddressOf(int index) const {
  return {wall_seed_, first_table_ + index, histories_[index].hand_number()};
}

// Brings a table to where its history says, or starts a history.
Status Actor::SetUpTable(int index, bool new_hand) {
  proto::TableHistory& history = histories_[index];
  const HandAddress address = AddressOf(index);
  HandPlan plan = {static_cast<int>(address.table % env_->rooms().size())};
  if (history.planned()) plan = planner_.PlanFor(address);
  if (new_hand) {
    for (const Action action : plan.played) {
      history.mutable_actions()->push_back(static_cast<char>(action.id()));
    }
  }
  scripts_[index] = follows_logs_ ? plan.script : nullptr;
  // While values were learnt, play left the log.
  if (follows_logs_ && !IsPartWayThrough(*plan.script, history.actions())) {
    history.clear_actions();
  }
  std::vector<Action> actions;
  for (const unsigned char id : history.actions()) actions.emplace_back(id);
  rooms_[index] = plan.room;
  return env_->ReplayTable(index, address.hand, env_->rooms()[plan.room],
                           plan.start, actions);
}

void Actor::SaveTables(proto::TableHistories& out) const {
  out.mutable_tables()->Add(histories_.begin(), histories_.end());
  out.mutable_rooms_played()->Add(rooms_played_.begin(), rooms_played_.end());
}

void Actor::StartRollout(const OpponentPool& opponents, const Agent* teacher,
                         Anchor anchor, std::int64_t update) {
  opponents_ = &opponents;
  teacher_ = teacher;
  anchor_ = anchor;
  distances_ = anchored_ = 0;
  random_ =
      Random(StreamSeed(wall_seed_, first_table_, update, kSamplingStream));
  steps_left_ = config_.rollout_steps();
  stepping_time_ = {};
  experience_.Start(env_->size());
}

const Features& Actor::FeaturesAt(int index) const {
  return reinterpret_cast<const Features*>(buffers_.observations.data())[index];
}

// Null unless the table follows a log.
const ScriptedHand::Step* Actor::LoggedStepAt(int index) const {
  if (scripts_[index] == nullptr) return nullptr;
  return &scripts_[index]->steps[histories_[index].actions().size()];
}

void Actor::FindTurns() {
  turns_.clear();
  policy_batch_.Clear();
  teacher_logits_.clear();
  for (int index = 0; index < env_->size(); ++index) {
    const Table& table = env_->table(index);
    const Lineup lineup =
        learns_values_
            ? Lineup{}
            : opponents_->LineupFor(AddressOf(index), table.room().players());
    const ScriptedHand::Step* logged = LoggedStepAt(index);
    if (logged != nullptr && !logged->taught) {
      actions_[index] = logged->action.id();
    } else if (!lineup.LearnerPlays(table.seat_to_act())) {
      actions_[index] = lineup.opponent->Decide(table.view(), random_).id();
    } else if (table.legal().size() == 1 && !learns_values_) {
      actions_[index] = (*table.legal().begin()).id();
    } else {
      turns_.push_back(
          {index, table.seat_to_act(), lineup.opponent != nullptr});
      AddToPolicyBatch(index);
    }
  }
}

void Actor::AddToPolicyBatch(int index) {
  const SeatView view = env_->table(index).view();
  // The tables write `features` in any case, for the critic.
  const auto* row = reinterpret_cast<const std::uint8_t*>(&FeaturesAt(index));
  std::array<std::uint8_t, kMaxRowBytes> own_row;
  if (!reads_features_) {
    encoder_.encode(view, own_row.data());
    row = own_row.data();
  }
  policy_batch_.AddDecision(row);
  policy_batch_.AddChoices(row, view.legal());
  if (const ScriptedHand::Step* logged = LoggedStepAt(index)) {
    for (const Action action : view.legal()) {
      teacher_logits_.push_back(action == logged->action ? 0 : kUnloggedLogit);
    }
  } else if (teacher_ != nullptr) {
    AddTeacherLogits(*teacher_, config_.teacher(), view, random_,
                     teacher_logits_);
  }
}

void Actor::Choose(std::span<const float> logits) {
  if (teacher_ != nullptr || follows_logs_) logits = teacher_logits_;
  critic_batch_.Clear();
  for (int row = 0; row < std::ssize(turns_); ++row) {
    Turn& turn = turns_[row];
    const std::span<const float> own = logits.subspan(
        policy_batch_.FirstChoice(row), env_->table(turn.table).legal().size());
    learns_values_ ? ChooseForValues(own, row, turn)
                   : ChooseForCritic(own, turn);
    actions_[turn.table] =
        FeaturesAt(turn.table).actions[turn.shortlist[turn.chosen].slot];
  }
}

void Actor::ChooseForCritic(std::span<const float> logits, Turn& turn) {
  // No choice is dropped where there is something to learn from an unlikely
  // one: that the teacher rules it out, or that the log barrier must lift it.
  const bool taught = teacher_ != nullptr || follows_logs_;
  const ActionSet& legal = env_->table(turn.table).legal();
  const bool has_barrier = config_.ppo().log_barrier() > 0 &&
                           legal != ActionSet::Discards(legal.discards());
  turn.shortlist =
      ShortlistOf(logits, taught || has_barrier
                              ? 0
                              : static_cast<float>(config_.ppo().least_odds()));
  turn.chosen =
      follows_logs_
          ? static_cast<int>(std::ranges::max_element(logits) - logits.begin())
          : SampleFrom(turn.shortlist, random_);

  const Features& features = FeaturesAt(turn.table);
  if (anchor_.agent != nullptr) {
    distances_ +=
        ChargeForDistance(anchor_, env_->table(turn.table).view(),
                          features.actions, turn.shortlist, turn.penalties);
    ++anchored_;
  }
  CriticRow row(config_.network(), env_->table(turn.table), features,
                prospects_[turn.table], turn.against_opponents);
  critic_batch_.AddDecision(row.bytes());
  for (const Candidate& candidate : turn.shortlist) {
    const int slot = candidate.slot;
    row.EncodeChoice(slot);
    critic_batch_.AddChoice(row.bytes(), slot, Action(features.actions[slot]));
    turn.tiles_behind[slot] = features.choices[slot].missing_behind[0];
  }
}

// The values are those of the bot as it ships, which plays its favourite. So a
// random choice has probability 0 here, and changes no earlier target. The
// other seats in an explorer's hand teach nothing, since they have it too easy.
void Actor::ChooseForValues(std::span<const float> logits, std::int64_t row,
                            Turn& turn) {
  const auto favourite =
      static_cast<int>(std::ranges::max_element(logits) - logits.begin());
  turn.shortlist.push_back({favourite, 1});

  const HandAddress hand = AddressOf(turn.table);
  const int players = env_->table(turn.table).room().players();
  const int explorer =
      Random(StreamSeed(hand.seed, hand.table, hand.hand, kExplorerStream))
          .Below(2 * players);
  turn.learnt_from = explorer >= players || explorer == turn.seat;
  if (explorer == turn.seat && random_.Uniform() < kExploration) {
    const int slot = random_.Below(static_cast<int>(logits.size()));
    if (slot != favourite) turn.shortlist.push_back({slot, 0});
  }
  turn.chosen = turn.shortlist.size() - 1;

  // The value network has the policy's graph, and so the same columns.
  critic_batch_.CopyDecision(policy_batch_, row);
  for (const Candidate& candidate : turn.shortlist) {
    critic_batch_.CopyChoice(policy_batch_,
                             policy_batch_.FirstChoice(row) + candidate.slot);
  }
}

Status Actor::StepTables() {
  for (int index = 0; index < std::ssize(style_rewards_); ++index) {
    style_rewards_[index] = StyleRewards(config_.style(), env_->table(index),
                                         Action(actions_[index]));
  }
  const Clock::time_point start = Clock::now();
  Status status = env_->Step(actions_, buffers_);
  stepping_time_ += Clock::now() - start;
  return status;
}

Status Actor::Record(std::span<const float> values) {
  if (steps_left_-- <= std::min(kStepsToSettle, config_.rollout_steps() / 4)) {
    experience_.StopLearning();
  }
  for (int row = 0; row < std::ssize(turns_); ++row) {
    const Turn& turn = turns_[row];
    if (!turn.learnt_from) continue;
    experience_.Add(
        turn.table, turn.seat,
        {turn.shortlist, turn.chosen, turn.tiles_behind, policy_batch_,
         critic_batch_, row,
         values.subspan(critic_batch_.FirstChoice(row), turn.shortlist.size()),
         turn.penalties});
  }
  return NoteResults();
}

Status Actor::FinishRollout() {
  if (teacher_ != nullptr) {
    ZIMO_RETURN_IF_ERROR(teacher_->status().In("teacher"));
  }
  // A winner who is out has been paid, though the hand goes on without it.
  for (int index = 0; index < env_->size(); ++index) {
    const Table& table = env_->table(index);
    for (Seat seat = 0; seat < table.room().players(); ++seat) {
      if (table.public_state().IsOut(seat)) experience_.EndSeat(index, seat);
    }
  }
  experience_.ComputeTargets(static_cast<float>(config_.ppo().lambda()));
  return Ok();
}

// The environment has dealt an ordinary hand, which a plan may replace.
Status Actor::StartNextHand(int index) {
  experience_.EndHand(index);
  proto::TableHistory& history = histories_[index];
  history.set_hand_number(history.hand_number() + 1);
  history.clear_actions();
  rooms_played_.insert(rooms_[index]);
  if (!planner_.varies()) return Ok();
  history.set_planned(true);
  ZIMO_RETURN_IF_ERROR(SetUpTable(index, /*new_hand=*/true));
  EncodeObservation(Observation::kFeatures, env_->table(index).view(),
                    &buffers_.observations[index * sizeof(Features)]);
  return Ok();
}

Status Actor::NoteResults() {
  for (int index = 0; index < env_->size(); ++index) {
    const Table& table = env_->table(index);
    const float unit = reward_unit_ * StakeOf(table.room().rules());
    SeatValues rewards;
    for (int seat = 0; seat < kMaxPlayers; ++seat) {
      rewards[seat] = buffers_.rewards[index * kMaxPlayers + seat] / unit;
    }
    experience_.Pay(index, rewards);
    if (!style_rewards_.empty()) experience_.Pay(index, style_rewards_[index]);
    proto::TableHistory& history = histories_[index];
    const bool log_ends =
        follows_logs_ && LoggedStepAt(index) == &scripts_[index]->steps.back();
    if (buffers_.dones[index] != 0 || log_ends) {
      ZIMO_RETURN_IF_ERROR(StartNextHand(index));
      continue;
    }
    history.mutable_actions()->push_back(static_cast<char>(actions_[index]));
    if (config_.ppo().remove_draw_luck()) {
      experience_.AddLuck(index,
                          LuckOfDraw(table, prospects_[index],
                                     experience_.ExpectedAt(index), unit));
    }
  }
  return Ok();
}

}  // namespace zimo
