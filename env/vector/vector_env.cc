#include "env/vector/vector_env.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <string_view>
#include <utility>

#include "base/wide_code.h"
#include "env/action_check.h"
#include "env/critic/hidden_inputs.h"
#include "env/vector/batch_check.h"

namespace zimo {
namespace {

// Play is full of branches that cannot be predicted, and describing has few. So
// this many tables are played, and then each buffer is written for them all,
// while they are still in the first-level cache.
constexpr int kTablesInBlock = 12;
// Far enough ahead to hide memory's delay, when tables outgrow the cache.
constexpr int kPrefetchTables = 2;
// Half of a small second-level cache. Rows are only written, so they can wait
// until they outgrow a large one.
constexpr std::size_t kTableBytesInCache = std::size_t{1} << 18;
constexpr std::size_t kBytesInCache = std::size_t{1} << 20;
constexpr std::size_t kCacheLine = 64;

bool IsLegal(const ActionSet& legal, std::int32_t action) {
  return action >= 0 && action < kMaxActions && legal.Has(Action(action));
}

template <typename T>
T* Row(std::span<T> buffer, std::size_t index, std::size_t width) {
  return buffer.data() + index * width;
}

void Prefetch(const void* start, std::size_t bytes) {
#pragma GCC unroll 32
  for (std::size_t at = 0; at < bytes; at += kCacheLine) {
    __builtin_prefetch(static_cast<const char*>(start) + at);
  }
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
      legal_(options.tables),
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
    const std::size_t width =
        out.observations.empty() ? 0 : ObservationBytes(observation_);
    const std::size_t bytes = (end - begin) * (sizeof(TableInPlay) + width);
    const int prefetch_end = bytes > kTableBytesInCache ? end : 0;
    const std::size_t row_bytes = bytes > kBytesInCache ? width : 0;
    RunWidest([&] {
      const std::int32_t* action = actions.data() + share.begin;
      for (int first = begin; first < end; first += kTablesInBlock) {
        const int last = std::min(first + kTablesInBlock, end);
        for (int index = first; index < last; ++index) {
          if (const int ahead = index + kPrefetchTables; ahead < prefetch_end) {
            Prefetch(&states_[ahead], sizeof(TableInPlay) - Table::kColdBytes);
            Prefetch(Row(out.observations, ahead, width), row_bytes);
          }
          PlayAt(index, Action(*action++));
        }
        for (int index = first; index < last; ++index) Report(index, out);
        Describe(first, last, out);
      }
    });
  });
}

[[gnu::noinline]] void VectorEnv::PlayForcedMoves(int index) {
  Table& table = states_[index].table;
  while (table.legal().size() == 1) {
    const Action only = *table.legal().begin();
    table.Apply(only);
    if (!histories_.empty()) histories_[index].current().Add(only);
  }
}

inline void VectorEnv::PlayAt(int index, Action action) {
  states_[index].Answer(action);
  if (!histories_.empty()) histories_[index].current().Add(action);
  if (skip_forced_) PlayForcedMoves(index);
}

inline void VectorEnv::Report(int index, const StepBuffers& out) {
  TableInPlay& state = states_[index];
  const Table& table = state.table;
  // Payments at the deal are thus reported with the hand's first step.
  Points differences = 0;
  for (Seat seat = 0; seat < kMaxPlayers; ++seat) {
    differences |= table.scores()[seat] ^ state.reported[seat];
  }
  const bool paid = differences != 0;
  if (!out.rewards.empty()) {
    float* rewards = Row(out.rewards, index, kMaxPlayers);
    std::fill_n(rewards, kMaxPlayers, 0);
    for (Seat seat = 0; paid && seat < kMaxPlayers; ++seat) {
      rewards[seat] =
          static_cast<float>(table.scores()[seat] - state.reported[seat]);
    }
  }
  if (paid) state.reported = table.scores();
  if (!out.dones.empty()) out.dones[index] = table.done();
  if (table.done()) {
    if (!out.endings.empty()) out.endings[index] = EndingOf(table);
    DealNextHand(index);
  }
}

[[gnu::noinline]] void VectorEnv::DealNextHand(int index) {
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

inline void VectorEnv::Describe(int begin, int end, const StepBuffers& out) {
  TableInPlay* const states = states_.data();
  ActionSet* const legal = legal_.data();
  // The copies spare the compiler from loading these again after each store.
  const auto write = [=](auto buffer, std::size_t width, auto write_row) {
    if (buffer.empty()) return;
    for (int index = begin; index < end; ++index) {
      write_row(states[index], Row(buffer, index, width));
    }
  };
  for (int index = begin; index < end; ++index) {
    legal[index] = states[index].table.legal();
  }
  write(out.random_actions, 1, [](TableInPlay& state, std::int32_t* action) {
    *action = state.table.legal().Sample(state.random).id();
  });
  write(out.masks, actions_,
        [width = actions_](const TableInPlay& state, std::uint8_t* mask) {
          state.table.legal().WriteMask(mask, width);
        });
  write(out.seats, 1, [](const TableInPlay& state, std::int32_t* seat) {
    *seat = state.table.seat_to_act();
  });
  const auto observe = [&](Observation kind, std::span<std::uint8_t> rows) {
    write(rows, ObservationBytes(kind),
          [kind](const TableInPlay& state, std::uint8_t* row) {
            EncodeObservation(kind, state.table.view(), row);
          });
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
    for (int i = begin; i < end; ++i) legal &= IsLegal(legal_[i], actions[i]);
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
    if (IsLegal(legal_[index], action)) continue;
    return AtTable(index, CheckLegal(action, legal_[index], actions_));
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
