#include "env/vector/vector_env.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <memory>
#include <string_view>
#include <utility>

#include "base/wide_code.h"
#include "env/action_check.h"
#include "env/critic/hidden_inputs.h"
#include "env/vector/batch_check.h"

namespace zimo {
namespace {

// Play is full of branches that cannot be predicted, and describing has few. So
// this many tables are played, and then their rows are written, while they are
// still in the second-level cache.
constexpr int kTablesInBlock = 128;
// Half of a small second-level cache.
constexpr std::size_t kBytesInCache = std::size_t{1} << 18;

bool IsLegal(const ActionSet& legal, std::int32_t action) {
  return action >= 0 && action < kMaxActions && legal.Has(Action(action));
}

template <typename T>
T* Row(std::span<T> buffer, std::size_t index, std::size_t width) {
  return buffer.data() + index * width;
}

}  // namespace

int ActionCount(const VectorEnvOptions& options) {
  int actions = 0;
  for (const Rules& rules : options.rooms) {
    actions = std::max(actions, ActionCount(rules));
  }
  return actions;
}

int CriticBytes(int critic_version) {
  return critic_version == HiddenInputs::kVersion
             ? sizeof(HiddenInputs)
             : sizeof(HiddenInputsAndTiles);
}

StatusOr<std::unique_ptr<VectorEnv>> VectorEnv::Create(
    const VectorEnvOptions& options) {
  ZIMO_RETURN_IF_ERROR(CheckOptions(options));
  std::vector<Room> rooms;
  for (const Rules& rules : options.rooms) {
    ZIMO_ASSIGN_OR_RETURN(Room room, Room::Create(rules));
    rooms.push_back(std::move(room));
  }
  return std::unique_ptr<VectorEnv>(new VectorEnv(options, std::move(rooms)));
}

VectorEnv::VectorEnv(const VectorEnvOptions& options, std::vector<Room> rooms)
    : rooms_(std::move(rooms)),
      observation_(options.observation),
      more_observations_(options.more_observations),
      skip_forced_(options.skip_forced),
      dealing_(options.dealing),
      first_table_(options.first_table),
      actions_(ActionCount(options)),
      critic_version_(options.critic_version),
      states_(options.tables,
              {Table(rooms_[0], DealHand(rooms_[0], dealing_, {})), {}}),
      histories_(options.keep_history ? options.tables : 0),
      prospects_(critic_version_ == HiddenInputs::kVersion ? options.tables
                                                           : 0),
      views_(options.tables, table(0).view()),
      pool_(std::min(options.threads, options.tables)) {
  Reset(options.seed);
  if (!options.halves) return;
  for (int half = 0; half < kHalves; ++half) {
    sent_[half].actions.resize(TablesOf(half).end - TablesOf(half).begin);
  }
  halves_.emplace([this](int half) {
    StepTables(TablesOf(half), sent_[half].actions, sent_[half].out);
  });
}

Status VectorEnv::CheckNoHalfIsAway() const {
  if (!halves_ || !halves_->AnyIsAway()) return Ok();
  return BadInput("half ", halves_->IsAway(0) ? 0 : 1,
                  " has been sent; receive it first");
}

Status VectorEnv::Observe(const StepBuffers& out) {
  ZIMO_RETURN_IF_ERROR(CheckNoHalfIsAway());
  ZIMO_RETURN_IF_ERROR(CheckSizes(out));
  std::ranges::fill(out.rewards, 0);
  std::ranges::fill(out.dones, 0);
  pool_.Run([&](int worker) {
    const auto [begin, end] = pool_.Share(worker, size());
    Describe(begin, end, out);
  });
  return Ok();
}

Status VectorEnv::Step(std::span<const std::int32_t> actions,
                       const StepBuffers& out) {
  ZIMO_RETURN_IF_ERROR(CheckNoHalfIsAway());
  ZIMO_RETURN_IF_ERROR(CheckSizes(out));
  ZIMO_RETURN_IF_ERROR(CheckActions(actions));
  StepTables({0, size()}, actions, out);
  return Ok();
}

Status VectorEnv::Send(int half, std::span<const std::int32_t> actions,
                       const StepBuffers& out) {
  if (!halves_) return BadInput("this environment was made without halves");
  if (half < 0 || half >= kHalves) {
    return BadInput("a half is 0 or 1, not ", half);
  }
  if (halves_->IsAway(half)) {
    return BadInput("half ", half, " has been sent already; receive it first");
  }
  ZIMO_RETURN_IF_ERROR(CheckSizes(out));
  // On this thread, as the pool may be at work on the other half.
  ZIMO_RETURN_IF_ERROR(CheckEachAction(TablesOf(half), actions));
  std::ranges::copy(actions, sent_[half].actions.begin());
  sent_[half].out = out;
  halves_->Send(half);
  return Ok();
}

StatusOr<int> VectorEnv::Receive() {
  if (halves_ && halves_->AnyIsAway()) return halves_->Receive();
  return BadInput("no half has been sent");
}

void VectorEnv::StepTables(ThreadPool::Range tables,
                           std::span<const std::int32_t> actions,
                           const StepBuffers& out) {
  pool_.Run([&](int worker) {
    const ThreadPool::Range share =
        pool_.Share(worker, tables.end - tables.begin);
    const int begin = tables.begin + share.begin;
    const int end = tables.begin + share.end;
    const std::size_t bytes = (end - begin) * sizeof(TableInPlay);
    for (int first = begin; first < end; first += kTablesInBlock) {
      const int last = std::min(first + kTablesInBlock, end);
      const auto played = actions.subspan(first - tables.begin, last - first);
      AnswerEach(std::span(states_).subspan(first, end - first), played,
                 /*prefetch=*/bytes > kBytesInCache);
      if (skip_forced_ || !histories_.empty()) {
        for (int index = first; index < last; ++index) {
          FollowUp(index, Action(played[index - first]));
        }
      }
      Report(first, last, out);
      Describe(first, last, out);
    }
  });
}

// Notes the action that was played, and plays any forced ones.
void VectorEnv::FollowUp(int index, Action action) {
  Table& table = states_[index].table;
  while (true) {
    if (!histories_.empty()) histories_[index].current().Add(action);
    if (!skip_forced_ || table.legal().size() != 1) return;
    action = *table.legal().begin();
    table.Apply(action);
  }
}

// Most steps pay nothing and end nothing.
inline void VectorEnv::Report(int begin, int end, const StepBuffers& out) {
  if (!out.rewards.empty()) {
    std::fill(Row(out.rewards, begin, kMaxPlayers),
              Row(out.rewards, end, kMaxPlayers), 0);
  }
  if (!out.dones.empty()) {
    std::fill(Row(out.dones, begin, 1), Row(out.dones, end, 1), 0);
  }
  const TableInPlay* const states = states_.data();
  for (int index = begin; index < end; ++index) {
    const Table& table = states[index].table;
    // Payments at the deal are thus reported with the hand's first step.
    if (table.scores() != states[index].reported || table.done()) [[unlikely]] {
      ReportResult(index, out);
    }
  }
}

[[gnu::noinline]] void VectorEnv::ReportResult(int index,
                                               const StepBuffers& out) {
  TableInPlay& state = states_[index];
  const Table& table = state.table;
  for (Seat seat = 0; seat < kMaxPlayers && !out.rewards.empty(); ++seat) {
    Row(out.rewards, index, kMaxPlayers)[seat] =
        static_cast<float>(table.scores()[seat] - state.reported[seat]);
  }
  state.reported = table.scores();
  if (!table.done()) return;
  if (!out.dones.empty()) out.dones[index] = 1;
  if (!out.endings.empty()) out.endings[index] = EndingOf(table);
  DealNextHand(index);
}

void VectorEnv::DealNextHand(int index) {
  TableInPlay& state = states_[index];
  ++state.address.hand;
  const Room& room = state.table.room();
  const Deal deal =
      DealHand(room, dealing_, state.address, state.table.outcome().next);
  state.StartHand(room, deal);
  if (histories_.empty()) return;
  histories_[index].EndHand();
  histories_[index].current().Restart(deal);
}

void VectorEnv::Describe(int begin, int end, const StepBuffers& out) {
  // The copies spare the compiler from loading these again after each store.
  RunWidestBytes([begin, end, states = states_.data(), views = views_.data(),
                  seats = out.seats, masks = out.masks, width = actions_,
                  random_actions = out.random_actions]<int kLanes>() {
    for (int index = begin; index < end; ++index) {
      const Table& table = states[index].table;
      const ActionSet legal = table.legal();
      std::construct_at(&views[index], table.view());
      if (!seats.empty()) [[likely]] {
        seats[index] = table.seat_to_act();
      }
      if (!random_actions.empty()) [[likely]] {
        random_actions[index] = legal.Sample(states[index].random).id();
      }
      if (!masks.empty()) [[likely]] {
        legal.WriteMask<kLanes>(Row(masks, index, width), width);
      }
    }
  });
  const auto observe = [&](Observation kind, std::span<std::uint8_t> rows) {
    if (rows.empty()) return;
    const Encoder& encoder = *EncoderOf(kind);
    encoder.EncodeEach(std::span(views_).subspan(begin, end - begin),
                       Row(rows, begin, encoder.bytes));
  };
  observe(observation_, out.observations);
  for (std::size_t i = 0; i < more_observations_.size(); ++i) {
    observe(more_observations_[i], out.more_observations[i]);
  }
  for (int index = begin; index < end && !out.critic.empty(); ++index) {
    DescribeToCritic(index, Row(out.critic, index, critic_bytes()));
  }
}

[[gnu::noinline]] void VectorEnv::DescribeToCritic(int index,
                                                   std::uint8_t* row) {
  if (critic_version_ == HiddenInputsAndTiles::kVersion) {
    Prospects fresh;
    EncodeHiddenInputs(table(index), fresh,
                       *reinterpret_cast<HiddenInputsAndTiles*>(row));
  } else {
    EncodeHiddenInputs(table(index), prospects_[index],
                       *reinterpret_cast<HiddenInputs*>(row));
  }
}

Status VectorEnv::CheckActions(std::span<const std::int32_t> actions) {
  ZIMO_RETURN_IF_ERROR(CheckActionCount(actions.size(), size()));
  std::atomic<bool> refused = false;
  pool_.Run([&](int worker) {
    const auto [begin, end] = pool_.Share(worker, size());
    bool legal = true;
    for (int i = begin; i < end; ++i) {
      legal &= IsLegal(views_[i].legal(), actions[i]);
    }
    if (!legal) refused = true;
  });
  return refused ? CheckEachAction({0, size()}, actions) : Ok();
}

Status VectorEnv::CheckEachAction(ThreadPool::Range tables,
                                  std::span<const std::int32_t> actions) const {
  ZIMO_RETURN_IF_ERROR(
      CheckActionCount(actions.size(), tables.end - tables.begin));
  for (int index = tables.begin; index < tables.end; ++index) {
    const std::int32_t action = actions[index - tables.begin];
    if (IsLegal(views_[index].legal(), action)) continue;
    return AtTable(index, CheckLegal(action, views_[index].legal(), actions_));
  }
  return Ok();
}

Status VectorEnv::CheckSizes(const StepBuffers& out) const {
  const auto check = [this](std::string_view name, auto buffer,
                            std::size_t width) {
    if (buffer.empty() || buffer.size() == width * states_.size()) return Ok();
    return BadInput("the ", name, " buffer holds ", buffer.size(),
                    " values, not ", size(), " x ", width);
  };
  ZIMO_RETURN_IF_ERROR(
      check("observations", out.observations, ObservationBytes(observation_)));
  ZIMO_RETURN_IF_ERROR(check("masks", out.masks, actions_));
  ZIMO_RETURN_IF_ERROR(check("seats", out.seats, 1));
  ZIMO_RETURN_IF_ERROR(check("rewards", out.rewards, kMaxPlayers));
  ZIMO_RETURN_IF_ERROR(check("dones", out.dones, 1));
  ZIMO_RETURN_IF_ERROR(check("critic", out.critic, critic_bytes()));
  ZIMO_RETURN_IF_ERROR(check("endings", out.endings, 1));
  for (std::size_t i = 0; i < out.more_observations.size(); ++i) {
    const Observation kind = i < more_observations_.size()
                                 ? more_observations_[i]
                                 : Observation::kNone;
    ZIMO_RETURN_IF_ERROR(check("more_observations", out.more_observations[i],
                               ObservationBytes(kind)));
  }
  return check("random_actions", out.random_actions, 1);
}

StepStorage::StepStorage(const VectorEnv& env, Extras extras) {
  const std::size_t tables = env.size();
  observations_.resize(tables * ObservationBytes(env.observation()));
  masks_.resize(tables * env.actions());
  seats_.resize(tables);
  rewards_.resize(tables * kMaxPlayers);
  dones_.resize(tables);
  endings_.resize(tables);
  if (extras.critic) critic_.resize(tables * env.critic_bytes());
  if (extras.random_actions) random_actions_.resize(tables);
  for (const Observation kind : env.more_observations()) {
    more_observations_.emplace_back(tables * ObservationBytes(kind));
  }
}

StepBuffers StepStorage::buffers() {
  StepBuffers buffers = {observations_, masks_,  seats_,          rewards_,
                         dones_,        critic_, random_actions_, endings_};
  std::ranges::copy(more_observations_, buffers.more_observations.begin());
  return buffers;
}

}  // namespace zimo
