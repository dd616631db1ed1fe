// Reads the files of rooms/, which are built into the program. The runtime
// cannot link Protobuf, so this reads the small part of its text format that
// those files use. Users' files go through proto/rules_file.h, and a test holds
// the two to the same result.

#ifndef ZIMO_ENV_RULES_ROOM_FILES_H_
#define ZIMO_ENV_RULES_ROOM_FILES_H_

#include <vector>

#include "env/rules/presets.h"

namespace zimo {

// In the order of rooms/presets.txt.
std::vector<Preset> BuiltInRooms();

}  // namespace zimo

#endif  // ZIMO_ENV_RULES_ROOM_FILES_H_
