#include "tests/support/rooms.h"

#include <array>
#include <deque>
#include <string>

#include "base/json.h"
#include "env/rules/presets.h"
#include "env/rules/room_family.h"
#include "env/rules/rule_fields.h"
#include "env/rules/rules_json.h"
#include "tests/support/must.h"

namespace zimo {
namespace {

const Room& Keep(const Room& room) {
  static auto* const kRooms = new std::deque<Room>;
  for (const Room& kept : *kRooms) {
    if (kept.rules() == room.rules()) return kept;
  }
  return kRooms->emplace_back(room);
}

}  // namespace

const Room& RoomOf(std::string_view rules) {
  return Keep(Must(Room::Parse(rules)));
}

std::vector<const Room*> RoomsOfPreset(std::string_view preset) {
  const RoomFamily family =
      Must(RoomFamily::AllRooms(Must(ParsePreset(preset))));
  std::vector<const Room*> rooms;
  for (const Rules& rules : family.Rooms()) {
    rooms.push_back(&Keep(Must(Room::Create(rules))));
  }
  return rooms;
}

std::vector<const Room*> CustomRooms() {
  return {
      &RoomOf(R"({"preset": "ningdu", "chow": true, "discard_wins": true})"),
      &RoomOf(R"({"preset": "xian", "tiles": "2345678m 2345678p 2345678s",
                  "lower_jing": true, "dice": "twice", "base_points": 7})"),
      &RoomOf(R"({"preset": "ningdu", "jing": true, "lower_jing": true,
                  "bonus_tiles": 3, "last_tile": true})"),
      &RoomOf(R"({"preset": "xian", "rob_kongs": true, "multiple_winners": true,
                  "kong_payments": {"direct": 3, "concealed": 2, "added": 1}})"),
      &RoomOf(R"({"preset": "ningdu", "tiles": "123456789p 123456789s C",
                  "players": 2, "chow": true, "seven_pairs": false})"),
      &RoomOf(R"({"preset": "hefei", "tiles": "123456789m 123456789p",
                  "pung": true, "added_kong": true, "min_suit_tiles": 11})"),
      &RoomOf(R"({"preset": "xian", "players": 3, "dice": "none",
                  "sea_zone": 3, "hands_per_match": 2})"),
      &RoomOf(
          "ningdu:hidden_kongs=true,must_win=true,cap=10,bonus_tiles=8,"
          "bonus_effect=double,kong_feeder_pays_all=true,robbed_pays_all=true"),
      &RoomOf("xian:hidden_kongs=true,passed_win=until_draw,chow_twins=true,"
              "two_pair_single_wait=true,more_than_ten=true,dealer_extra=3"),
      &RoomOf("hefei:min_value=22,passed_win=by_value,self_draw_multiplier=2"),
      &RoomOf(
          R"({"preset": "sichuan", "chow": true, "hidden_kongs": true, "wild_tiles": "5s",
                  "rob_direct_kongs": true, "multiple_winners": false, "exchange": true})"),
      &RoomOf(
          R"({"preset": "hongzhong", "after_win": "locked", "bonus_from": "aside",
                  "discard_wins": true, "rob_kongs": true, "pair_258": true})"),
      &RoomOf(
          R"({"preset": "shaanxi", "thirteen_orphans": true, "jing": true, "jing_wild": "second",
                  "ready_check": true, "min_claim_value": 2, "chow": true})"),
      &RoomOf(kPrivateWallsRoom),
      &RoomOf(
          R"({"preset": "shanxi", "hidden_kongs": true, "ready_at_deal": true, "wild_tiles": "P",
                  "ready_kongs": "same_waits", "turn_after_win": true, "kong_after_call": true})"),
      &RoomOf(
          R"({"preset": "xueliu", "purse": 6, "chow": true, "ready_call": "any_turn",
                  "most_chows": 1, "marked_tiles": "5s", "any_fourteen": "258m 258p", "void_suit": false, "void_first": true})"),
      &RoomOf(R"({"preset": "hefei", "honour_order": "ring", "all_pay": true,
                  "conditions": [{"name": "big", "when": "self_draw or value >= 18"}],
                  "payments": [{"name": "feeder", "when": "payer.fed", "times": 2, "most": 50}]})"),
  };
}

std::vector<const Room*> EveryRoom() {
  std::vector<const Room*> rooms;
  for (const Preset& preset : Presets()) {
    for (const Room* room : RoomsOfPreset(preset.name)) rooms.push_back(room);
  }
  for (const Room* room : CustomRooms()) rooms.push_back(room);
  return rooms;
}

namespace {

// One use of each sort of row and test, to be mixed into random rooms.
constexpr auto kRandomRows = std::to_array<std::string_view>({
    R"({"conditions": [{"name": "eyes", "when": "pair_258 or all_pungs or not sets or self_draw"}]})",
    R"({"conditions": [{"name": "dear", "when": "self_draw or not single_wait or above_least_wait"}]})",
    R"({"payments": [{"name": "open", "per": "payer.open_melds", "times": 2, "most": 99},
                     {"name": "streak", "when": "dealer", "per": "streak", "plus": 3}]})",
    R"({"payments": [{"name": "flat", "when": "not self_draw and not payer.fed", "times": 0},
                     {"name": "all", "plus": 8}], "all_pay": true})",
    R"({"liable": [{"name": "fed_two", "when": "payer.fed_melds >= 2 or payer.took_melds >= 2"}]})",
    R"({"settlements": [{"name": "tiles", "to": "ready", "per": "tile, first_discard, first_claim", "tiles": "5m"},
                        {"name": "kongs", "at": "win", "per": "concealed_kong, added_kong, fed_kong",
                         "by_rank": true, "prompt": true, "liable": "fed"},
                        {"name": "idle", "at": "wall_end", "from": "not ready", "to": "ready", "per": "best_wait"}]})",
    R"({"settlements": [{"name": "passed", "at": "win", "from": "fed", "to": "wins", "per": "last_kong_money"},
                        {"name": "back", "at": "draw", "per": "kong_refund"}]})",
    R"({"turn_after_win": true, "settlements": [{"name": "turned", "at": "win", "per": "shown_tile",
                         "role": "turned", "of": "payer"}]})",
    R"({"ready_call": "any_turn", "ready_face_down": true, "ready_kongs": "any", "ready_when": "live"})",
    R"({"ready_call": "first_turn", "ready_at_deal": true, "ready_pass_bars": true})",
    R"({"ready_call": "before_draw", "ready_kongs": "newest", "must_win_when": "declared"})",
    R"({"dead_tiles": 6, "dead_stacks": true})",
    R"({"bonus_tiles": 4, "bonus_when": "self_draw or payer.hits", "seat_bonus_kinds": {"dealer": "25m", "third": "3p"}})",
    R"({"any_fourteen": "258m 258p 258s"})",
    R"({"purse": 5})",
});

}  // namespace

Room RandomRoom(Random& random) {
  Room room =
      Must(Room::Create(Presets()[random.Below(Presets().size())].rules));
  for (int change = 0; change < 40; ++change) {
    Rules rules = room.rules();
    const std::vector<RuleField> fields = OptionFieldsOf(rules);
    const RuleField& field = fields[random.Below(fields.size())];
    std::vector<std::string> values = field.Values();
    if (values.empty()) values = {"1", "2", "4", "C", "5s"};
    if (!field.Set(values[random.Below(values.size())]).ok()) continue;
    if (random.Below(12) == 0) {
      rules = room.rules();
      Must(SetRuleFields(
          Must(ParseJson(kRandomRows[random.Below(kRandomRows.size())])),
          rules));
    }
    if (const StatusOr<Room> changed = Room::Create(rules); changed.ok()) {
      room = *changed;
    }
  }
  return room;
}

}  // namespace zimo
