#include "training/rollout/actor.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <variant>

#include "env/notation.h"
#include "env/scoring/stake.h"
#include "env/vector/advantages.h"
#include "env/vector/history_json.h"
#include "eval/arena.h"
#include "training/rollout/streams.h"
#include "training/rollout/style.h"

namespace zimo {
namespace {

// No table plays this many hands in one rollout.
constexpr std::uint64_t kHandsReservedPerUpdate = 1 << 16;

// The values must come out in stakes, whatever the room.
std::vector<float> RoomSpreadsIn(const proto::Checkpoint& checkpoint) {
  std::vector<float> spreads;
  if (checkpoint.learner().has_values()) return spreads;
  for (const proto::RandomRoom& room : checkpoint.random_rooms()) {
    spreads.push_back(room.spread());
  }
  return spreads;
}

bool IsPartWayThrough(const ScriptedHand& script, const std::string& actions) {
  return actions.size() < script.steps.size() &&
         std::equal(
             actions.begin(), actions.end(), script.steps.begin(),
             [](unsigned char id, const ScriptedHand::Step& step) {
               return id == step.action.id();
             });
}

// A new hand gets likely ones, which its history then keeps.
Status SetHiddenHands(const Room& room, bool new_hand,
                      proto::TableHistory& history, SampledStart& start) {
  if (!new_hand) {
    const std::vector texts(history.hands().begin(), history.hands().end());
    ZIMO_ASSIGN_OR_RETURN(start.hands, ParseHiddenHands(texts));
    return Ok();
  }
  ZIMO_ASSIGN_OR_RETURN(start,
                        SampledStart::From(room, start.snapshot, start.seed));
  for (const TileBag& hand : start.hands) history.add_hands(TilesText(hand));
  return Ok();
}

}  // namespace

StatusOr<std::unique_ptr<Actor>> Actor::Create(const ActorSetup& setup,
                                               int first_table, int tables) {
  const VectorEnvOptions options = {
      .rooms = setup.room_list,
      .tables = tables,
      .seed = WallSeed(WallsFor::kTraining, setup.checkpoint.config().seed()),
      // FindTurns encodes only the decisions that are the learner's.
      .observation = Observation::kNone,
      .dealing = Dealing::kSampled,
      .first_table = static_cast<std::uint64_t>(first_table)};
  ZIMO_ASSIGN_OR_RETURN(auto env, VectorEnv::Create(options));
  std::unique_ptr<Actor> actor(new Actor(setup, options, std::move(env)));
  ZIMO_ASSIGN_OR_RETURN(
      actor->starts_,
      HandStarts::Create(setup.checkpoint, actor->env_->rooms(), setup.logs));
  ZIMO_RETURN_IF_ERROR(actor->LoadTables(setup.checkpoint));
  return actor;
}

Actor::Actor(const ActorSetup& setup, const VectorEnvOptions& options,
             std::unique_ptr<VectorEnv> env)
    : config_(setup.checkpoint.config()),
      behaviour_(setup.behaviour),
      traits_(behaviour_.traits()),
      policy_observer_(setup.networks.policy.observer),
      critic_observer_(setup.networks.critic.observer),
      look_ahead_(setup.networks.look_ahead),
      counts_plain_wins_(setup.networks.counts_plain_wins),
      value_scale_(ValueScaleOf(config_)),
      reward_unit_(
          static_cast<float>(setup.checkpoint.learner().reward_unit())),
      room_spreads_(RoomSpreadsIn(setup.checkpoint)),
      wall_seed_(options.seed),
      first_table_(options.first_table),
      env_(std::move(env)),
      histories_(options.tables),
      prospects_(options.tables),
      rooms_(options.tables),
      scripts_(options.tables),
      actions_(options.tables),
      rewards_(options.tables * kMaxPlayers),
      dones_(options.tables),
      endings_(options.tables),
      style_rewards_(
          traits_.has_style && HasStyle(config_.style()) ? options.tables : 0),
      experience_(setup.kept.policy, setup.kept.critic,
                  setup.networks.policy.checked.head_sizes()),
      look_aheads_(static_cast<std::size_t>(options.tables) *
                   look_ahead_.encoder->bytes),
      wins_(options.tables),
      players_{{EmptyBatch(setup.networks.policy), traits_.asks_policy}},
      critic_{EmptyBatch(setup.networks.critic)} {}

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
    if (traits_.follows_logs) history.set_planned(true);
    ZIMO_RETURN_IF_ERROR(SetUpTable(index, /*new_hand=*/false));
  }
  return env_->Observe({});
}

// Brings a table to where its history says, or starts a history.
Status Actor::SetUpTable(int index, bool new_hand) {
  proto::TableHistory& history = histories_[index];
  const HandAddress address = AddressOf(index);
  HandPlan plan = {static_cast<int>(address.table % env_->rooms().size())};
  if (history.planned()) plan = starts_.PlanFor(address);
  if (new_hand) {
    for (const Action action : plan.played) {
      history.mutable_actions()->push_back(static_cast<char>(action.id()));
    }
  }
  const Room& room = env_->rooms()[plan.room];
  if (auto* start =
          plan.start ? std::get_if<SampledStart>(&*plan.start) : nullptr) {
    ZIMO_RETURN_IF_ERROR(SetHiddenHands(room, new_hand, history, *start));
  }
  if (traits_.follows_logs) {
    scripts_[index] = plan.script;
    // While values were learnt, play left the log.
    if (!IsPartWayThrough(*plan.script, history.actions())) {
      history.clear_actions();
    }
  }
  std::vector<Action> actions;
  for (const unsigned char id : history.actions()) actions.emplace_back(id);
  rooms_[index] = plan.room;
  return env_->ReplayTable(index, address.hand, room, plan.start, actions);
}

void Actor::SaveTables(proto::TableHistories& out) const {
  out.mutable_tables()->Add(histories_.begin(), histories_.end());
  out.mutable_rooms_played()->Add(rooms_played_.begin(), rooms_played_.end());
}

HandAddress Actor::AddressOf(int index) const {
  return {wall_seed_, first_table_ + index, histories_[index].hand_number()};
}

Situation Actor::SituationAt(int index) const {
  const ScriptedHand* script = scripts_[index];
  return {env_->table(index), AddressOf(index),
          script == nullptr
              ? nullptr
              : &script->steps[histories_[index].actions().size()]};
}

LookAheadRow Actor::LookAheadAt(int row) const {
  return {
      look_ahead_,
      &look_aheads_[static_cast<std::size_t>(row) * look_ahead_.encoder->bytes],
      look_ahead_.is_routes() ? &wins_[row] : nullptr};
}

Observed Actor::ObservedAt(int row) {
  const Turn& turn = turns_[row];
  return {env_->table(turn.table), LookAheadAt(row), prospects_[turn.table],
          turn.against_opponents};
}

void Actor::StartRollout(std::int64_t update, const LuckWeights& luck_multiples,
                         std::span<const Adviser* const> batched) {
  batched_ = batched;
  players_.resize(1);
  for (const Adviser* adviser : batched) {
    players_.push_back({adviser->bot()->EmptyBatch()});
  }
  random_ =
      Random(StreamSeed(wall_seed_, first_table_, update, kSamplingStream));
  luck_multiples_ = luck_multiples;
  steps_left_ = config_.rollout_steps();
  stepping_time_ = {};
  sums_ = {};
  experience_.Start(env_->size());
}

// A forced move is as a rule skipped, since the policy has nothing to learn
// from it. But what a seat is paid reaches its last decision only once another
// has a value. That must happen before the rollout ends, and a locked seat may
// have no choice for many rounds.
bool Actor::NeedsValue(const Table& table) const {
  return table.legal().size() > 1 || traits_.values_forced_moves ||
         !experience_.is_learning() || table.view().hand_is_fixed();
}

Actor::Advice Actor::Ask(const Adviser* adviser, const Table& table) {
  const auto found = std::ranges::find(batched_, adviser);
  if (found == batched_.end()) return {};
  Query& query = players_[1 + (found - batched_.begin())];
  adviser->bot()->AddTo(query.batch, table.view());
  return {&query, query.batch.decisions() - 1};
}

void Actor::FindTurns() {
  const Clock::time_point start = Clock::now();
  if (steps_left_-- == StepsThatOnlyBootstrap(config_.rollout_steps())) {
    experience_.StopLearning();
  }
  turns_.clear();
  opponents_turns_.clear();
  for (Query& query : players_) query.batch.Clear();
  for (int index = 0; index < env_->size(); ++index) {
    const Table& table = env_->table(index);
    const Control control = behaviour_.ControlOf(SituationAt(index));
    if (control.opponent != nullptr) {
      opponents_turns_.push_back(
          {index, control.opponent, Ask(control.opponent, table)});
      continue;
    }
    if (control.action || !NeedsValue(table)) {
      actions_[index] = control.action.value_or(*table.legal().begin()).id();
      continue;
    }
    const auto row = static_cast<int>(turns_.size());
    turns_.push_back({index, table.seat_to_act(), control.against_opponents,
                      Ask(behaviour_.adviser(), table)});
    std::uint8_t* const bytes = &look_aheads_[static_cast<std::size_t>(row) *
                                              look_ahead_.encoder->bytes];
    if (look_ahead_.is_routes()) {
      EncodeRoutesAndWins(table.view(), *reinterpret_cast<Routes*>(bytes),
                          wins_[row]);
    } else {
      look_ahead_.encoder->EncodeInUnits(table.view(), value_scale_, bytes);
    }
    policy_observer_->Add(ObservedAt(row), nullptr, players_[0].batch);
  }
  stepping_time_ += Clock::now() - start;
}

Status Actor::Play() {
  Choose();
  return StepTables();
}

void Actor::Choose() {
  for (const auto& [table, opponent, advice] : opponents_turns_) {
    actions_[table] =
        opponent->Decide(env_->table(table).view(), advice.logits(), random_)
            .id();
  }
  critic_.batch.Clear();
  for (int row = 0; row < std::ssize(turns_); ++row) {
    Turn& turn = turns_[row];
    Situation situation = SituationAt(turn.table);
    situation.advice = turn.advice.logits();
    const Choice& choice = turn.choice =
        behaviour_.Choose(situation, players_[0].OutputsOf(row), random_);
    actions_[turn.table] =
        LookAheadAt(row).ActionIn(choice.shortlist[choice.chosen].slot).id();
    critic_observer_->Add(ObservedAt(row), &choice.shortlist, critic_.batch);
    if (experience_.has_heads()) {
      turn.hidden_hands =
          HiddenHandsAt(situation.table, prospects_[turn.table]);
    }
    sums_.anchored += choice.anchor_distance.has_value();
    sums_.anchor_distance += choice.anchor_distance.value_or(0);
  }
}

Status Actor::StepTables() {
  for (int index = 0; index < std::ssize(style_rewards_); ++index) {
    style_rewards_[index] = StyleRewards(config_.style(), env_->table(index),
                                         Action(actions_[index]));
  }
  StepBuffers results = {};
  results.rewards = rewards_;
  results.dones = dones_;
  results.endings = endings_;
  const Clock::time_point start = Clock::now();
  Status status = env_->Step(actions_, results);
  stepping_time_ += Clock::now() - start;
  return status;
}

Status Actor::Record() {
  for (int row = 0; row < std::ssize(turns_); ++row) {
    const Turn& turn = turns_[row];
    const Choice& choice = turn.choice;
    if (!choice.learnt_from) continue;
    std::array<std::uint8_t, Features::kSlots> tiles_behind = {};
    for (const auto [slot, probability] : choice.shortlist) {
      tiles_behind[slot] = LookAheadAt(row).ChoiceIn(slot).missing_behind[0];
    }
    experience_.Add(
        turn.table, turn.seat,
        {choice.shortlist, choice.chosen, tiles_behind, players_[0].batch,
         critic_.batch, row, critic_.OutputsOf(row), choice.penalties,
         &turn.hidden_hands});
  }
  for (int index = 0; index < env_->size(); ++index) {
    ZIMO_RETURN_IF_ERROR(NoteResults(index));
  }
  return Ok();
}

Status Actor::NoteResults(int index) {
  const Table& table = env_->table(index);
  // By now a table whose hand has ended has dealt another in the same room.
  float unit = reward_unit_ * StakeOf(table.room(), counts_plain_wins_);
  if (!room_spreads_.empty()) unit *= room_spreads_[rooms_[index]];
  SeatValues rewards;
  for (int seat = 0; seat < kMaxPlayers; ++seat) {
    rewards[seat] = rewards_[index * kMaxPlayers + seat] / unit;
  }
  experience_.Pay(index, rewards);
  if (!style_rewards_.empty()) experience_.Pay(index, style_rewards_[index]);
  if (dones_[index] != 0) {
    ++sums_.hands;
    sums_.drawn_hands += endings_[index].drawn;
  }
  const bool log_ends =
      traits_.follows_logs &&
      SituationAt(index).logged == &scripts_[index]->steps.back();
  if (dones_[index] != 0 || log_ends) return StartNextHand(index);

  histories_[index].mutable_actions()->push_back(
      static_cast<char>(actions_[index]));
  if (config_.ppo().remove_draw_luck()) {
    experience_.AddLuck(index, LuckOfDraw(table, prospects_[index],
                                          experience_.ExpectedAt(index), unit));
  }
  return Ok();
}

// The environment has dealt an ordinary hand, which a plan may replace.
Status Actor::StartNextHand(int index) {
  experience_.EndHand(index);
  proto::TableHistory& history = histories_[index];
  history.set_hand_number(history.hand_number() + 1);
  history.clear_actions();
  history.clear_hands();
  rooms_played_.insert(rooms_[index]);
  if (!starts_.varies()) return Ok();
  history.set_planned(true);
  return SetUpTable(index, /*new_hand=*/true);
}

void Actor::FinishRollout() {
  // A winner who is out has been paid, though the hand goes on without it.
  for (int index = 0; index < env_->size(); ++index) {
    const Table& table = env_->table(index);
    for (Seat seat = 0; seat < table.room().players(); ++seat) {
      if (table.public_state().IsOut(seat)) experience_.EndSeat(index, seat);
    }
  }
  sums_ += experience_.ComputeTargets(
      static_cast<float>(config_.ppo().lambda()), luck_multiples_);
}

}  // namespace zimo
