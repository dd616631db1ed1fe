#include "training/rollout/hand_plan.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/json.h"
#include "base/json_reader.h"
#include "env/query/field_names.h"
#include "env/query/json_fields.h"
#include "env/query/snapshot_json.h"
#include "env/rules/presets.h"
#include "training/rollout/rare_hands.h"
#include "training/rollout/streams.h"

namespace zimo {
namespace {

// Each thread holds them all, at about a kilobyte each.
constexpr int kMaxPositions = 100'000;

// The snapshot as it is stored: under the run's own rules for that room.
StatusOr<std::string> CheckPosition(const RoomFamily& family,
                                    std::span<const Rules> rooms,
                                    const StatusOr<Json>& json) {
  ZIMO_RETURN_IF_ERROR(json.status());
  Rules rules = family.base();
  if (FindFilled(*json, "rules") != nullptr) {
    ZIMO_ASSIGN_OR_RETURN(rules, ReadRules(*json));
  }
  const auto same = std::ranges::find_if(rooms, [&](const Rules& room) {
    return RoomFamily(room).Covers(rules).ok();
  });
  if (same == rooms.end()) {
    return BadInput("the run does not train on ", RulesName(rules));
  }
  ZIMO_ASSIGN_OR_RETURN(const Room room, Room::Create(*same));
  ZIMO_ASSIGN_OR_RETURN(const Snapshot snapshot,
                        SnapshotFromJson(*json, &*same));
  ZIMO_RETURN_IF_ERROR(StartTable(room, SampledStart{snapshot}).status());
  return PrintJson(SnapshotToStoredJson(*same, snapshot));
}

}  // namespace

Status StorePositions(const RoomFamily& family, proto::Checkpoint& checkpoint) {
  const std::string& path = checkpoint.config().starts().positions_file();
  if (path.empty()) return Ok();
  const std::vector<Rules> rooms = family.Rooms();
  ZIMO_ASSIGN_OR_RETURN(Stream file, OpenFile(path));
  JsonReader reader(std::move(file), checkpoint.config().encoding());
  while (const auto entry = reader.Next()) {
    if (checkpoint.start_positions_size() == kMaxPositions) {
      return BadInput(path, " has more than ", kMaxPositions, " positions");
    }
    ZIMO_ASSIGN_OR_RETURN(*checkpoint.add_start_positions(),
                          CheckPosition(family, rooms, ParseJson(entry->text))
                              .In(absl::StrCat(path, ", line ", entry->line)));
  }
  ZIMO_RETURN_IF_ERROR(reader.status());
  if (checkpoint.start_positions().empty()) {
    return BadInput(path, " has no positions");
  }
  return Ok();
}

StatusOr<HandStarts> HandStarts::Create(const proto::Checkpoint& checkpoint,
                                        std::span<const Room> room_list,
                                        const LoggedHands* logs) {
  HandStarts planner;
  planner.shares_ = checkpoint.config().starts();
  planner.room_list_ = room_list;
  planner.logs_ = logs;
  for (const std::string& text : checkpoint.start_positions()) {
    ZIMO_ASSIGN_OR_RETURN(const Json json, ParseJson(text));
    ZIMO_ASSIGN_OR_RETURN(const Rules rules, ReadRules(json));
    ZIMO_ASSIGN_OR_RETURN(const Snapshot snapshot,
                          SnapshotFromStoredJson(json));
    const auto room = std::ranges::find(room_list, rules, &Room::rules);
    if (room == room_list.end()) {
      return BadInput("a start position has no room");
    }
    planner.positions_.push_back(
        {static_cast<int>(room - room_list.begin()), snapshot});
  }
  return planner;
}

bool HandStarts::varies() const {
  return room_list_.size() > 1 || logs_ != nullptr || !positions_.empty() ||
         shares_.big_hands() + shares_.last_tiles() + shares_.late_kongs() > 0;
}

HandPlan HandStarts::PlanFor(HandAddress hand) const {
  Random random(StreamSeed(hand.seed, hand.table, hand.hand, kPlanStream));
  if (logs_ != nullptr) {
    const ScriptedHand& script =
        logs_->training[random.Below(static_cast<int>(logs_->training.size()))];
    return {script.room, script.deal, {}, &script};
  }
  double lot = random.Uniform();
  const auto falls_to = [&](double share) { return (lot -= share) < 0; };
  if (!positions_.empty() && falls_to(shares_.positions())) {
    const auto& [room, snapshot] =
        positions_[random.Below(static_cast<int>(positions_.size()))];
    return {room, SampledStart{snapshot, random.Next()}};
  }
  HandPlan plan = {
      static_cast<int>(random.Below(static_cast<int>(room_list_.size())))};
  const Room& room = room_list_[plan.room];
  if (falls_to(shares_.big_hands())) {
    Deal deal = DealHand(room, Dealing::kSampled, hand);
    DealBigHand(room, random, deal);
    plan.start = deal;
  } else if (falls_to(shares_.last_tiles())) {
    plan.played = ActionsToLastTiles(
        Table(room, DealHand(room, Dealing::kSampled, hand)), random);
  } else if (falls_to(shares_.late_kongs())) {
    Deal deal = DealHand(room, Dealing::kSampled, hand);
    plan.played = DealLateKong(room, random, deal);
    plan.start = deal;
  }
  return plan;
}

}  // namespace zimo
