// The rooms that tests play in. Those given by reference or pointer live as
// long as the program.

#ifndef ZIMO_TESTS_SUPPORT_ROOMS_H_
#define ZIMO_TESTS_SUPPORT_ROOMS_H_

#include <string_view>
#include <vector>

#include "base/random.h"
#include "env/room.h"

namespace zimo {

// From a preset string or a rules object's JSON.
const Room& RoomOf(std::string_view rules);

// Every mix of one preset's options that differs in play.
std::vector<const Room*> RoomsOfPreset(std::string_view preset);

// Rules that combine features as no preset does.
std::vector<const Room*> CustomRooms();

// The rooms of every preset, and then the custom ones.
std::vector<const Room*> EveryRoom();

// A preset with as many random changes as leave it playable.
Room RandomRoom(Random& random);

}  // namespace zimo

#endif  // ZIMO_TESTS_SUPPORT_ROOMS_H_
