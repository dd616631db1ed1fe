// The calls of VectorEnv that set, clone and save tables.

#include <algorithm>
#include <cstddef>
#include <functional>

#include "env/action_check.h"
#include "env/vector/batch_check.h"
#include "env/vector/history_json.h"
#include "env/vector/vector_env.h"

namespace zimo {
namespace {

Status NoHistory() { return BadInput("this environment keeps no history"); }

}  // namespace

bool VectorEnv::Owns(const Room& room) const {
  return !std::less()(&room, &rooms_.front()) &&
         !std::less()(&rooms_.back(), &room);
}

Status VectorEnv::CheckTable(int index) const {
  return CheckTables(std::span(&index, 1));
}

Status VectorEnv::CheckTables(std::span<const std::int32_t> tables) const {
  for (const int index : tables) {
    ZIMO_RETURN_IF_ERROR(CheckTableIndex(index, size()));
  }
  return CheckNoHalfIsAway();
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

StatusOr<std::string> TableState::Save() const {
  if (!history_) return NoHistory();
  return SaveTable(play_, *history_);
}

void VectorEnv::Put(int index, const TableInPlay& play) {
  states_[index] = play;
  views_[index] = table(index).view();
}

void VectorEnv::Reset(std::uint64_t seed) {
  while (halves_ && halves_->AnyIsAway()) halves_->Receive();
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
  ZIMO_RETURN_IF_ERROR(CheckTable(index));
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
  ZIMO_RETURN_IF_ERROR(CheckTable(index));
  ZIMO_ASSIGN_OR_RETURN(
      const SampledStart start,
      SampledStart::From(table(index).room(), snapshot, seed));
  return ResetTo(index, start);
}

Status VectorEnv::ReplayTable(int index, std::uint64_t hand_number,
                              std::span<const Action> actions) {
  ZIMO_RETURN_IF_ERROR(CheckTable(index));
  return ReplayTable(index, hand_number, table(index).room(), {}, actions);
}

Status VectorEnv::ReplayTable(int index, std::uint64_t hand_number,
                              const Room& room,
                              const std::optional<HandStart>& start,
                              std::span<const Action> actions) {
  ZIMO_RETURN_IF_ERROR(CheckTable(index));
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
    state.Answer(action);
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

TableState VectorEnv::StateOf(int index) const {
  TableState state(states_[index]);
  if (!histories_.empty()) state.history_ = histories_[index];
  return state;
}

StatusOr<TableState> VectorEnv::Clone(int index) const {
  ZIMO_RETURN_IF_ERROR(CheckTable(index));
  return StateOf(index);
}

Status VectorEnv::Clone(std::span<const std::int32_t> tables,
                        std::span<TableState> states) const {
  ZIMO_RETURN_IF_ERROR(CheckTables(tables));
  if (states.size() != tables.size()) {
    return BadInput("got ", states.size(), " states for ", tables.size(),
                    " tables");
  }
  for (std::size_t i = 0; i < tables.size(); ++i) {
    states[i] = StateOf(tables[i]);
  }
  return Ok();
}

Status VectorEnv::Restore(int index, const TableState& state) {
  const std::int32_t only = 0;
  return Restore({&index, 1}, {&state, 1}, {&only, 1});
}

Status VectorEnv::Restore(std::span<const std::int32_t> tables,
                          std::span<const TableState> states,
                          std::span<const std::int32_t> which) {
  ZIMO_RETURN_IF_ERROR(CheckTables(tables));
  if (which.size() != tables.size()) {
    return BadInput("got ", which.size(), " states for ", tables.size(),
                    " tables");
  }
  for (const int place : which) {
    if (place < 0 || place >= std::ssize(states)) {
      return BadInput("there is no state ", place, " among ", states.size());
    }
    if (!Owns(states[place].table().room())) {
      return BadInput("that state was cloned from another environment");
    }
  }
  for (std::size_t i = 0; i < tables.size(); ++i) {
    const TableState& state = states[which[i]];
    Put(tables[i], state.play_);
    if (!histories_.empty()) histories_[tables[i]] = *state.history_;
  }
  return Ok();
}

Status VectorEnv::Redeal(std::span<const std::int32_t> tables,
                         std::uint64_t seed, OtherHands hands) {
  ZIMO_RETURN_IF_ERROR(CheckTables(tables));
  for (const int index : tables) {
    const std::uint64_t own = StreamSeed(seed, first_table_ + index);
    const unsigned asked = states_[index].asked;
    const Snapshot snapshot = TakeSnapshot(table(index).view());
    ZIMO_RETURN_IF_ERROR(AtTable(
        index,
        hands == OtherHands::kLikely
            ? ResetFromSnapshot(index, snapshot, own)
            : ResetTo(index, SampledStart{.snapshot = snapshot, .seed = own})));
    states_[index].random = Random(own);
    states_[index].asked = asked;
  }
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
  ZIMO_RETURN_IF_ERROR(CheckTable(index));
  if (histories_.empty()) return NoHistory();
  return RecordText(table(index).room(), histories_[index], which);
}

}  // namespace zimo
