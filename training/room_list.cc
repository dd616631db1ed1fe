#include "training/room_list.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "agents/checkpoint/checkpoint_file.h"
#include "agents/greedy.h"
#include "base/json.h"
#include "env/rules/rules_json.h"
#include "env/scoring/stake.h"
#include "env/table/match.h"
#include "env/table/table.h"
#include "eval/random_rooms.h"

namespace zimo {
namespace {

float SpreadOf(const Room& room) {
  constexpr std::uint64_t kHandsMeasured = 40;
  const GreedyAgent greedy;
  Random random;
  // One usual hand is counted in, for a room where `greedy` never wins.
  double squares = kUsualSpread * kUsualSpread * room.players();
  for (std::uint64_t hand = 0; hand < kHandsMeasured; ++hand) {
    Table table(room, DealHand(room, Dealing::kSampled, {.hand = hand}));
    while (!table.done()) table.Apply(greedy.Decide(table.view(), random));
    for (const Points score : table.scores()) {
      squares += std::pow(
          static_cast<double>(score) / StakeOf(room, /*in_plain_wins=*/true),
          2);
    }
  }
  const double mean = squares / (kHandsMeasured + 1) / room.players();
  return static_cast<float>(std::sqrt(mean) / kUsualSpread);
}

}  // namespace

std::vector<Rules> RoomList(const RoomFamily& family, double base_share) {
  const std::vector<Rules> rooms = family.Rooms();
  std::vector<Rules> room_list = {rooms.front()};
  std::size_t bases = 1;
  for (std::size_t other = 1; other < rooms.size(); ++other) {
    room_list.push_back(rooms[other]);
    for (; static_cast<double>(bases) <
           base_share * static_cast<double>(room_list.size());
         ++bases) {
      room_list.push_back(rooms.front());
    }
  }
  return room_list;
}

std::vector<std::string> UnplayedOptions(const RoomFamily& family,
                                         std::span<const Rules> played) {
  std::vector<std::string> kept;
  std::vector<std::string> unplayed;
  for (const std::string& option : family.options()) {
    kept.push_back(option);
    const bool all_played = std::ranges::all_of(
        RoomFamily::Varying(family.base(), kept)->Rooms(),
        [&](const Rules& room) {
          return room == family.base() || std::ranges::count(played, room) > 0;
        });
    if (all_played) continue;
    kept.pop_back();
    unplayed.push_back(option);
  }
  return unplayed;
}

Status StoreRandomRooms(proto::Checkpoint& checkpoint) {
  const proto::TrainConfig& config = checkpoint.config();
  for (int place = 0; place < config.random_rooms(); ++place) {
    ZIMO_ASSIGN_OR_RETURN(
        const Room room,
        Room::Create(RandomRules(StreamSeed(config.seed(), place))));
    proto::RandomRoom& stored = *checkpoint.add_random_rooms();
    stored.set_rules(PrintJson(RulesToJson(room.rules())));
    stored.set_spread(SpreadOf(room));
  }
  return Ok();
}

StatusOr<std::vector<Rules>> RoomListOf(const proto::Checkpoint& checkpoint) {
  if (checkpoint.random_rooms().empty()) {
    ZIMO_ASSIGN_OR_RETURN(const RoomFamily family,
                          FamilyOf(checkpoint.config()));
    return RoomList(family, checkpoint.config().base_room_share());
  }
  std::vector<Rules> rooms;
  for (const proto::RandomRoom& stored : checkpoint.random_rooms()) {
    ZIMO_ASSIGN_OR_RETURN(rooms.emplace_back(), ParseRules(stored.rules()));
  }
  return rooms;
}

}  // namespace zimo
