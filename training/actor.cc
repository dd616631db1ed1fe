#include "training/actor.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>

#include "eval/arena.h"
#include "training/inputs.h"

namespace zimo {
namespace {

using Clock = std::chrono::steady_clock;

// Keeps these streams apart from the walls'.
constexpr int kSamplingStream = 2;
// No table plays this many hands in one rollout.
constexpr std::uint64_t kHandsReservedPerUpdate = 1 << 16;

void SampleSlot(std::span<const float> logits, Random& random,
                Transition& out) {
  const float highest = std::ranges::max(logits);
  std::array<float, Features::kSlots> running = {};
  float total = 0;
  for (std::size_t slot = 0; slot < logits.size(); ++slot) {
    running[slot] = total += std::exp(logits[slot] - highest);
  }
  const float point = random.Uniform() * total;
  out.slot = 0;
  while (out.slot + 1 < std::ssize(logits) && running[out.slot] <= point) {
    ++out.slot;
  }
  out.log_probability = logits[out.slot] - highest - std::log(total);
}

}  // namespace

StatusOr<std::unique_ptr<Actor>> Actor::Create(
    const proto::Checkpoint& checkpoint, std::vector<Rules> rooms,
    int first_table, int tables) {
  const VectorEnvOptions options = {
      .rooms = std::move(rooms),
      .tables = tables,
      .seed = WallSeed(WallsFor::kTraining, checkpoint.config().seed()),
      .observation = Observation::kFeatures,
      .dealing = Dealing::kSampled,
      .first_table = static_cast<std::uint64_t>(first_table)};
  ZIMO_ASSIGN_OR_RETURN(auto env, VectorEnv::Create(options));
  std::unique_ptr<Actor> actor(new Actor(checkpoint, options, std::move(env)));
  ZIMO_RETURN_IF_ERROR(actor->LoadTables(checkpoint));
  return actor;
}

Actor::Actor(const proto::Checkpoint& checkpoint,
             const VectorEnvOptions& options, std::unique_ptr<VectorEnv> env)
    : config_(checkpoint.config()),
      reward_unit_(static_cast<float>(checkpoint.learner().reward_unit())),
      wall_seed_(options.seed),
      first_table_(options.first_table),
      env_(std::move(env)),
      storage_(*env_, {.critic = config_.network().critic_sees_hands(),
                       .random_actions = false}),
      buffers_(storage_.buffers()),
      histories_(options.tables),
      lineups_(options.tables),
      actions_(options.tables),
      transitions_(options.tables) {}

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
    std::vector<Action> actions;
    for (const unsigned char id : history.actions()) actions.emplace_back(id);
    ZIMO_RETURN_IF_ERROR(
        env_->ReplayTable(index, history.hand_number(), actions));
  }
  return env_->Observe(buffers_);
}

void Actor::SaveTables(proto::TableHistories& out) const {
  out.mutable_tables()->Add(histories_.begin(), histories_.end());
}

StatusOr<Actor::Timing> Actor::Play(const Learner& learner,
                                    const OpponentPool& opponents,
                                    std::int64_t update) {
  Random random(StreamSeed(wall_seed_, first_table_, update, kSamplingStream));
  const Clock::time_point start = Clock::now();
  Seconds stepping(0);
  experience_.Clear();
  for (int step = 0; step < config_.rollout_steps(); ++step) {
    PackDecisions(opponents, /*with_choices=*/true);
    ZIMO_RETURN_IF_ERROR(learner.Predict(batch_, predictions_));
    ChooseActions(random);
    const Clock::time_point before = Clock::now();
    ZIMO_RETURN_IF_ERROR(env_->Step(actions_, buffers_));
    stepping += Clock::now() - before;
    NoteResults();
    experience_.AddStep(batch_, transitions_);
  }

  // The critic's values stand in for the rest of each unfinished hand.
  PackDecisions(opponents, /*with_choices=*/false);
  ZIMO_RETURN_IF_ERROR(learner.Predict(batch_, predictions_));
  for (int index = 0; index < env_->size(); ++index) {
    const Table& table = env_->table(index);
    SeatValues& values = predictions_.values[index];
    values =
        ByAbsoluteSeat(values, table.seat_to_act(), table.room().players());
  }
  experience_.ComputeTargets(predictions_.values,
                             static_cast<float>(config_.ppo().lambda()));
  return Timing{stepping, Clock::now() - start - stepping};
}

const Features& Actor::FeaturesAt(int index) const {
  return reinterpret_cast<const Features*>(buffers_.observations.data())[index];
}

void Actor::PackDecisions(const OpponentPool& opponents, bool with_choices) {
  const auto* hidden =
      reinterpret_cast<const CriticInputs*>(buffers_.critic.data());
  batch_.Clear();
  for (int index = 0; index < env_->size(); ++index) {
    const Table& table = env_->table(index);
    const Room& room = table.room();
    const Lineup lineup = lineups_[index] = opponents.LineupFor(
        {wall_seed_, first_table_ + index, histories_[index].hand_number()},
        room.players());
    StateInputs state = StateOf(
        FeaturesAt(index), buffers_.critic.empty() ? nullptr : hidden + index);
    for (int steps = 0; steps < room.players(); ++steps) {
      state.played_by_opponent[steps] =
          !lineup.LearnerPlays(room.SeatAfter(table.seat_to_act(), steps));
    }
    const bool learner_chooses = with_choices &&
                                 state.played_by_opponent[0] == 0 &&
                                 table.legal().size() > 1;
    batch_.Add(state, learner_chooses ? ChoicesOf(FeaturesAt(index))
                                      : std::span<const ChoiceFeatures>());
  }
}

void Actor::ChooseActions(Random& random) {
  std::span<const float> logits = predictions_.logits;
  for (int index = 0; index < env_->size(); ++index) {
    const Table& table = env_->table(index);
    const Seat seat = table.seat_to_act();
    const int players = table.room().players();
    Transition& transition = transitions_[index];
    transition = {
        .seat = seat,
        .players = static_cast<std::uint8_t>(players),
        .values = ByAbsoluteSeat(predictions_.values[index], seat, players)};
    if (!lineups_[index].LearnerPlays(seat)) {
      actions_[index] =
          lineups_[index].opponent->Decide(table.view(), random).id();
      continue;
    }
    if (const int choices = table.legal().size(); choices > 1) {
      SampleSlot(logits.first(choices), random, transition);
      logits = logits.subspan(choices);
    }
    actions_[index] = FeaturesAt(index).actions[transition.slot];
  }
}

void Actor::NoteResults() {
  for (int index = 0; index < env_->size(); ++index) {
    Transition& transition = transitions_[index];
    const float unit =
        reward_unit_ * StakeOf(env_->table(index).room().rules());
    for (int seat = 0; seat < kMaxPlayers; ++seat) {
      transition.rewards[seat] =
          buffers_.rewards[index * kMaxPlayers + seat] / unit;
    }
    transition.hand_ended = buffers_.dones[index] != 0;
    proto::TableHistory& history = histories_[index];
    if (transition.hand_ended) {
      history.set_hand_number(history.hand_number() + 1);
      history.clear_actions();
    } else {
      history.mutable_actions()->push_back(static_cast<char>(actions_[index]));
      if (config_.ppo().remove_draw_luck()) {
        transition.luck =
            LuckOfDraw(env_->table(index), transition.values, unit);
      }
    }
  }
}

}  // namespace zimo
