#include "env/vector/vector_env.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <string_view>
#include <utility>

#include "base/wide_code.h"
#include "env/action_check.h"
#include "env/critic/hidden_inputs.h"
#include "env/vector/batch_check.h"
#include "env/vector/history_json.h"

namespace zimo {
namespace {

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

Status NoHistory() { return BadInput("this environment keeps no history"); }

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

StatusOr<std::string> TableState::Save() const {
  if (!history_) return NoHistory();
  return SaveTable(play_, *history_);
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
}

bool VectorEnv::Owns(const Room& room) const {
  return !std::less()(&room, &rooms_.front()) &&
         !std::less()(&rooms_.back(), &room);
}

void VectorEnv::StartAfresh(int index, std::uint64_t seed) {
  const HandAddress address = {seed, first_table_ + index, 0};
  const Room& room = rooms_[address.table % rooms_.size()];
  const Deal deal = DealHand(room, dealing_, address);
  Put(index, {Table(room, deal), address});
  if (histories_.empty()) return;
  histories_[index] = {};
  histories_[index].current().Restart(deal);
}

Status VectorEnv::Observe(const StepBuffers& out) {
  ZIMO_RETURN_IF_ERROR(CheckSizes(out));
  std::ranges::fill(out.rewards, 0);
  std::ranges::fill(out.dones, 0);
  pool_.Run([&](int worker) {
    const auto [begin, end] = pool_.Share(worker, size());
    for (int index = begin; index < end; ++index) Describe(index, out);
  });
  return Ok();
}

Status VectorEnv::Step(std::span<const std::int32_t> actions,
                       const StepBuffers& out) {
  ZIMO_RETURN_IF_ERROR(CheckSizes(out));
  ZIMO_RETURN_IF_ERROR(CheckActions(actions));
  pool_.Run([&](int worker) {
    const auto [begin, end] = pool_.Share(worker, size());
    const std::size_t width =
        out.observations.empty() ? 0 : ObservationBytes(observation_);
    const std::size_t bytes = (end - begin) * (sizeof(TableInPlay) + width);
    const int prefetch_end = bytes > kTableBytesInCache ? end : 0;
    const std::size_t row_bytes = bytes > kBytesInCache ? width : 0;
    RunWidest([&, first = begin, last = end] {
      for (int index = first; index < last; ++index) {
        if (const int ahead = index + kPrefetchTables; ahead < prefetch_end) {
          Prefetch(&states_[ahead], sizeof(TableInPlay) - Table::kColdBytes);
          Prefetch(Row(out.observations, ahead, width), row_bytes);
        }
        StepTable(index, Action(actions[index]), out);
        Describe(index, out);
      }
    });
  });
  return Ok();
}

inline void VectorEnv::StepTable(int index, Action action,
                                 const StepBuffers& out) {
  TableInPlay& state = states_[index];
  Table& table = state.table;
  table.Apply(action);
  if (!histories_.empty()) histories_[index].current().Add(action);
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

void VectorEnv::DealNextHand(int index) {
  TableInPlay& state = states_[index];
  ++state.address.hand;
  state.reported = {};
  const Room& room = state.table.room();
  const Deal deal =
      DealHand(room, dealing_, state.address, state.table.outcome().next);
  state.table = Table(room, deal);
  if (histories_.empty()) return;
  histories_[index].EndHand();
  histories_[index].current().Restart(deal);
}

inline void VectorEnv::Describe(int index, const StepBuffers& out) {
  TableInPlay& state = states_[index];
  const Table& table = state.table;
  const ActionSet& legal = table.legal();
  if (!out.random_actions.empty()) {
    out.random_actions[index] = legal.Sample(state.random).id();
  }
  if (!out.observations.empty()) {
    EncodeObservation(
        observation_, table.view(),
        Row(out.observations, index, ObservationBytes(observation_)));
  }
  legal_[index] = legal;
  if (!out.masks.empty()) {
    legal.WriteMask(Row(out.masks, index, actions_), actions_);
  }
  if (!out.seats.empty()) out.seats[index] = table.seat_to_act();
  if (!out.critic.empty()) {
    std::uint8_t* row = Row(out.critic, index, critic_bytes());
    if (critic_version_ == HiddenInputsAndTiles::kVersion) {
      Prospects fresh;
      EncodeHiddenInputs(table, fresh,
                         *reinterpret_cast<HiddenInputsAndTiles*>(row));
    } else {
      EncodeHiddenInputs(table, prospects_[index],
                         *reinterpret_cast<HiddenInputs*>(row));
    }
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
  for (int index = 0; refused && index < size(); ++index) {
    ZIMO_RETURN_IF_ERROR(
        AtTable(index, CheckLegal(actions[index], legal_[index], actions_)));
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
  return check("random_actions", out.random_actions, 1);
}

void VectorEnv::Put(int index, const TableInPlay& play) {
  states_[index] = play;
  legal_[index] = play.table.legal();
}

void VectorEnv::Reset(std::uint64_t seed) {
  for (int index = 0; index < size(); ++index) StartAfresh(index, seed);
}

Status VectorEnv::ResetTo(int index, const HandStart& start) {
  ZIMO_ASSIGN_OR_RETURN(const Table started,
                        StartTable(table(index).room(), start));
  Put(index, {started, states_[index].address});
  if (!histories_.empty()) histories_[index].current().Restart(start);
  return Ok();
}

Status VectorEnv::ResetTable(int index, const Deal& deal) {
  ZIMO_RETURN_IF_ERROR(CheckTableIndex(index, size()));
  const Room& room = table(index).room();
  ZIMO_ASSIGN_OR_RETURN(
      const Deal checked,
      MakeDeal(room, std::span(deal.wall).first(room.wall_size()),
               deal.dealership, deal.jing_roll, deal.exchange_to,
               deal.round_wind));
  return ResetTo(index, checked);
}

Status VectorEnv::ResetFromSnapshot(int index, const Snapshot& snapshot,
                                    std::uint64_t seed) {
  ZIMO_RETURN_IF_ERROR(CheckTableIndex(index, size()));
  return ResetTo(index, SampledStart{snapshot, seed});
}

Status VectorEnv::ReplayTable(int index, std::uint64_t hand_number,
                              std::span<const Action> actions) {
  ZIMO_RETURN_IF_ERROR(CheckTableIndex(index, size()));
  return ReplayTable(index, hand_number, table(index).room(), {}, actions);
}

Status VectorEnv::ReplayTable(int index, std::uint64_t hand_number,
                              const Room& room,
                              const std::optional<HandStart>& start,
                              std::span<const Action> actions) {
  ZIMO_RETURN_IF_ERROR(CheckTableIndex(index, size()));
  if (!Owns(room)) {
    return BadInput("that room is not one of this environment's");
  }
  HandAddress address = states_[index].address;
  address.hand = hand_number;
  const HandStart from = start ? *start : DealHand(room, dealing_, address);
  ZIMO_ASSIGN_OR_RETURN(const Table started, StartTable(room, from));
  TableInPlay state(started, address);
  for (const Action action : actions) {
    ZIMO_RETURN_IF_ERROR(
        AtTable(index, CheckLegal(action.id(), state.table.legal(), actions_)));
    state.table.Apply(action);
    state.reported = state.table.scores();
  }
  if (state.table.done()) {
    return BadInput("table ", index, ": the actions finish the hand");
  }
  Put(index, state);
  if (histories_.empty()) return Ok();
  HandLog& log = histories_[index].current();
  log.Restart(from);
  for (const Action action : actions) log.Add(action);
  return Ok();
}

StatusOr<TableState> VectorEnv::Clone(int index) const {
  ZIMO_RETURN_IF_ERROR(CheckTableIndex(index, size()));
  TableState state(states_[index]);
  if (!histories_.empty()) state.history_ = histories_[index];
  return state;
}

Status VectorEnv::Restore(int index, const TableState& state) {
  ZIMO_RETURN_IF_ERROR(CheckTableIndex(index, size()));
  if (!Owns(state.table().room())) {
    return BadInput("that state was cloned from another environment");
  }
  Put(index, state.play_);
  if (!histories_.empty()) histories_[index] = *state.history_;
  return Ok();
}

StatusOr<TableState> VectorEnv::Load(std::string_view saved) const {
  ZIMO_ASSIGN_OR_RETURN(const SavedTable loaded, LoadTable(rooms_, saved));
  if (loaded.play.table.done()) return BadInput("the saved hand is over");
  TableState state(loaded.play);
  state.history_ = loaded.history;
  return state;
}

StatusOr<std::string> VectorEnv::RecordOf(int index, WhichHand which) const {
  ZIMO_RETURN_IF_ERROR(CheckTableIndex(index, size()));
  if (histories_.empty()) return NoHistory();
  return RecordText(table(index).room(), histories_[index], which);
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
}

}  // namespace zimo
