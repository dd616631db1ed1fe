// A seat's notes as fields of its entry in a snapshot, by the list in
// seat_notes.h.

#ifndef ZIMO_ENV_QUERY_SEAT_NOTES_JSON_H_
#define ZIMO_ENV_QUERY_SEAT_NOTES_JSON_H_

#include <array>
#include <string_view>

#include "base/json_fwd.h"
#include "env/view/seat_notes.h"

namespace zimo {

// In the order of Declared.
inline constexpr std::array<std::string_view, 5> kDeclaredWords = {
    "no", "declaring", "at_deal", "first_turn", "in_play"};

SeatNotes ReadSeatNotes(JsonFields& fields);
// Adds those that are set.
void WriteSeatNotes(const SeatNotes& notes, Json& json);

}  // namespace zimo

#endif  // ZIMO_ENV_QUERY_SEAT_NOTES_JSON_H_
