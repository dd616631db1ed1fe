#include "env/query/recent_rooms.h"

#include <algorithm>
#include <list>
#include <mutex>
#include <utility>

namespace zimo {

StatusOr<Room> RecentRoom(Rules rules) {
  static auto* const kMutex = new std::mutex;
  static auto* const kLatestFirst = new std::list<Room>;
  std::list<Room>& rooms = *kLatestFirst;
  {
    const std::scoped_lock lock(*kMutex);
    const auto found = std::ranges::find(rooms, rules, &Room::rules);
    if (found != rooms.end()) {
      rooms.splice(rooms.begin(), rooms, found);
      return rooms.front();
    }
  }
  // Unlocked, so that one slow room holds up no other request.
  ZIMO_ASSIGN_OR_RETURN(Room room, Room::Create(std::move(rules)));
  const std::scoped_lock lock(*kMutex);
  rooms.push_front(room);
  if (rooms.size() > kRecentRooms) rooms.pop_back();
  return room;
}

}  // namespace zimo
