// A table's history as JSON text: records for users, and whole saved tables.

#ifndef ZIMO_ENV_VECTOR_HISTORY_JSON_H_
#define ZIMO_ENV_VECTOR_HISTORY_JSON_H_

#include <span>
#include <string>
#include <string_view>

#include "base/status.h"
#include "env/room.h"
#include "env/vector/history.h"

namespace zimo {

inline constexpr int kSavedTableFormatVersion = 2;

// A finished hand gives the record that `simulate` would. An unfinished one has
// "complete": false in place of a result.
StatusOr<std::string> RecordText(const Room& room, const History& history,
                                 WhichHand which);

// Referees such an unfinished record: each decision's seat and legal actions,
// the scores so far, and the decision that comes next.
StatusOr<std::string> ReplayUnfinished(std::string_view record);

struct SavedTable {
  TableInPlay play;
  History history;
};

std::string SaveTable(const TableInPlay& play, const History& history);
// The table's rules must be those of one of `rooms`, which it then points to.
StatusOr<SavedTable> LoadTable(std::span<const Room> rooms,
                               std::string_view text);

// From each seat's tiles as text.
StatusOr<HiddenHands> ParseHiddenHands(std::span<const std::string> texts);

}  // namespace zimo

#endif  // ZIMO_ENV_VECTOR_HISTORY_JSON_H_
