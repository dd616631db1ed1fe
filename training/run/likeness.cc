#include "training/run/likeness.h"

#include <map>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "base/bits.h"
#include "base/json.h"
#include "env/table/table.h"
#include "eval/play_stats.h"

namespace zimo {
namespace {

StatusOr<std::vector<Room>> RoomsOf(std::span<const Rules> room_list) {
  std::vector<Room> rooms;
  for (const Rules& rules : room_list) {
    ZIMO_ASSIGN_OR_RETURN(Room room, Room::Create(rules));
    rooms.push_back(std::move(room));
  }
  return rooms;
}

const char* KindOfDecision(const SeatView& view) {
  if (view.table().InOpening()) return "opening";
  if (view.legal().Has(Action::Win())) return "win";
  for (const Action action : view.legal()) {
    if (action.kind() == ActionKind::kKong) return "kong";
  }
  return view.offered() ? "call" : "discard";
}

Json RatesOf(const DealTally& tally) {
  const auto rate = [&](std::int64_t count) {
    return static_cast<double>(count) / static_cast<double>(tally.hands);
  };
  return {{"call_rate", rate(tally.hands_with_calls)},
          {"deal_in_rate", rate(tally.deal_ins)},
          {"win_rate", rate(tally.wins)}};
}

}  // namespace

StatusOr<Json> Agreement(const Agent& bot, const LoggedHands& logs,
                         std::span<const Rules> room_list,
                         std::size_t most_hands) {
  struct Count {
    double agreed = 0;
    double decisions = 0;
  };
  ZIMO_ASSIGN_OR_RETURN(const std::vector<Room> rooms, RoomsOf(room_list));
  std::map<std::string, Count> counts;
  Random random;
  for (const ScriptedHand& hand :
       logs.held_out | std::views::take(most_hands)) {
    Table table(rooms[hand.room], hand.deal);
    for (const auto [action, taught] : hand.steps) {
      if (taught) {
        const bool agrees = bot.Decide(table.view(), random) == action;
        for (const char* kind : {"all", KindOfDecision(table.view())}) {
          counts[kind].agreed += agrees;
          ++counts[kind].decisions;
        }
      }
      table.Apply(action);
    }
  }
  Json shares = Json::object();
  for (const auto& [kind, count] : counts) {
    shares[kind] = count.agreed / count.decisions;
  }
  return shares;
}

StatusOr<Json> RatesBesideLogs(const Agent& bot, const LoggedHands& logs,
                               std::span<const Rules> room_list) {
  ZIMO_ASSIGN_OR_RETURN(const std::vector<Room> rooms, RoomsOf(room_list));
  DealTally logged;
  DealTally played;
  Random random;
  for (const ScriptedHand& hand : logs.held_out) {
    Table theirs(rooms[hand.room], hand.deal);
    Table ours = theirs;
    for (const ScriptedHand::Step& step : hand.steps) theirs.Apply(step.action);
    if (!theirs.done()) continue;
    while (!ours.done()) ours.Apply(bot.Decide(ours.view(), random));
    for (const Seat seat : SetBits(hand.seats)) {
      if (seat >= ours.room().players()) break;
      logged.AddHand(theirs, seat);
      played.AddHand(ours, seat);
    }
  }
  if (logged.hands == 0) return Json::object();
  return Json{{"logs", RatesOf(logged)}, {"bot", RatesOf(played)}};
}

}  // namespace zimo
