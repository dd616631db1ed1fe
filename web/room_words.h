// How the page is to speak of a room. One thing has different names in
// different games, and the rules say which is meant.

#ifndef ZIMO_WEB_ROOM_WORDS_H_
#define ZIMO_WEB_ROOM_WORDS_H_

#include <string_view>

#include "base/json_fwd.h"
#include "env/rules/rules.h"

namespace zimo {

// What a win's value is in: "zui" or "points".
std::string_view ValueUnit(const Rules& rules);

// Names that page/words.js puts into either language; `Words` in page/api.js
// lists them.
Json RoomWordsToJson(const Rules& rules);

}  // namespace zimo

#endif  // ZIMO_WEB_ROOM_WORDS_H_
