// The rooms that a run plays. Each hand takes one place of the list at random.

#ifndef ZIMO_TRAINING_ROOM_LIST_H_
#define ZIMO_TRAINING_ROOM_LIST_H_

#include <span>
#include <string>
#include <vector>

#include "base/status.h"
#include "env/rules/room_family.h"
#include "proto/checkpoint.pb.h"

namespace zimo {

// The list from which each hand's room is drawn: every room of the family, with
// the base room repeated until it is `base_share` of the list.
std::vector<Rules> RoomList(const RoomFamily& family, double base_share);
// The options to leave out, so that each room that the others allow was played.
std::vector<std::string> UnplayedOptions(const RoomFamily& family,
                                         std::span<const Rules> played);

// The root mean square of a hand's results, in stakes, in a usual random room.
inline constexpr double kUsualSpread = 4;

// Makes up the config's `random_rooms`, if it has any. They are stored, so that
// a later release resumes with the same ones.
Status StoreRandomRooms(proto::Checkpoint& checkpoint);

StatusOr<std::vector<Rules>> RoomListOf(const proto::Checkpoint& checkpoint);

}  // namespace zimo

#endif  // ZIMO_TRAINING_ROOM_LIST_H_
