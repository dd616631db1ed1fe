#include "tests/support/rooms.h"

#include <deque>
#include <string>

#include "env/rules/presets.h"
#include "env/rules/room_family.h"
#include "env/rules/rule_fields.h"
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

Room RandomRoom(Random& random) {
  Room room =
      Must(Room::Create(Presets()[random.Below(Presets().size())].rules));
  for (int change = 0; change < 30; ++change) {
    Rules rules = room.rules();
    const std::vector<RuleField> fields = OptionFieldsOf(rules);
    const RuleField& field = fields[random.Below(fields.size())];
    std::vector<std::string> values = field.Values();
    if (values.empty()) values = {"1", "2", "4", "C", "5s"};
    if (!field.Set(values[random.Below(values.size())]).ok()) continue;
    if (const StatusOr<Room> changed = Room::Create(rules); changed.ok()) {
      room = *changed;
    }
  }
  return room;
}

}  // namespace zimo
